# yaml-language-server: $schema=../../docs/definitions.schema.json
name: OrganizationBucketConfig
shape: BucketConfig
arguments: {collection: organizations, attribute: organization, owner: organization}
