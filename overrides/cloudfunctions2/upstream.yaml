# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Cloud Run functions.
hooks:
  environmentVariablesDiffSuppress: keep_execution_id_variable
  custom_flatten/cloudfunctions2_function_source_bucket: prefer_known_source
  custom_flatten/cloudfunctions2_function_source_generation: prefer_known_source
  custom_flatten/cloudfunctions2_function_source_object: prefer_known_source
  encoders/cloudfunctions2_runtime_update_policy: send_one_update_policy

resources:
  function:
    data_source: true
    samples:
      # It excludes the other policy.
      buildConfig.automaticUpdatePolicy: []
