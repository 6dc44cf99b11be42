# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_delete/memcache_instance: refuse_while("deletion_protection")
resources:
  Instance:
    data_source:
      before_read: set_attribute("region", "{{region}}")
