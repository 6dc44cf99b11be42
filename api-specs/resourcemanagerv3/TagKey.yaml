# yaml-language-server: $schema=../../docs/definitions.schema.json
name: TagKey
shape: Tag
arguments: {kind: key, collection: tagKeys, parent: '`organizations/ID` or `projects/ID`'}
properties:
  - name: allowedValuesRegex
    description: For a key with dynamic values, the pattern that they must match.
    output: true
