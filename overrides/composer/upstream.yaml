# yaml-language-server: $schema=../../docs/definitions.schema.json
resources:
  UserWorkloadsConfigMap:
    data_source: true
