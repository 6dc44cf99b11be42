# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  post_create/saas_runtime_unit_operation_wait: await_completion
resources:
  UnitOperation:
    mock:
      sets: {state: UNIT_OPERATION_STATE_SUCCEEDED}
