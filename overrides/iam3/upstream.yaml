# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  post_delete/sleep: pause_after(5)
