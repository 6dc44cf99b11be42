# yaml-language-server: $schema=../../docs/definitions.schema.json
name: TagValue
shape: Tag
arguments: {kind: value, collection: tagValues, parent: '`tagKeys/NUMBER`'}
