# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Cloud Data Fusion.
hooks:
  instanceOptionsDiffSuppress: keep_accelerator_options
  pre_update/datafusion_instance_update: mask_switches_only
releases:
  d57784406a:
    hooks:
      pre_update/datafusion_instance_update: mask_switches_and_maintenance
