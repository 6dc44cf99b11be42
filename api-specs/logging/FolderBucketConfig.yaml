# yaml-language-server: $schema=../../docs/definitions.schema.json
name: FolderBucketConfig
shape: BucketConfig
arguments: {collection: folders, attribute: folder, owner: folder}
