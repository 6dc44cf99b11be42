# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_flatten/firebasestorage_bucket: read_bucket
