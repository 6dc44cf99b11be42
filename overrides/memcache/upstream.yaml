# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_delete/memcache_instance: refuse_while("deletion_protection")
