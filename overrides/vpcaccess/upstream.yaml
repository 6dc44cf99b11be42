# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  customdiff.ForceNewIfChange("max_instances", isInstanceShrinkage): replace_unless_raised("max_instances")
  customdiff.ForceNewIfChange("min_instances", isInstanceShrinkage): replace_unless_raised("min_instances")
  pre_update/vpc_access_connector_instances: send_both_limits
resources:
  Connector:
    data_source: true
