# yaml-language-server: $schema=../../docs/definitions.schema.json
name: OrganizationSettings
shape: Settings
arguments: {collection: organizations, owner: organization}
