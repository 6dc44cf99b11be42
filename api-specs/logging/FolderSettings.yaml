# yaml-language-server: $schema=../../docs/definitions.schema.json
name: FolderSettings
shape: Settings
arguments: {collection: folders, owner: folder}
