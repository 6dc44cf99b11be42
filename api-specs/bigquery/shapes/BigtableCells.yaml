# yaml-language-server: $schema=../../../docs/definitions.schema.json
fields:
  - name: type
    description: 'The type to read cells as: `BYTES`, which is the default, `STRING`, `INTEGER`, `FLOAT`, `BOOLEAN` or `JSON`.'
  - name: encoding
    description: How cells that are no strings are written, `TEXT` or `BINARY`.
  - name: onlyReadLatest
    type: Boolean
    description: Whether only the newest version of each cell shows.
