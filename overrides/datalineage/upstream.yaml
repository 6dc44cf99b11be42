# yaml-language-server: $schema=../../docs/definitions.schema.json
resources:
  Config:
    data_source: true
