# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  post_create/agent_pool: await_new_pool
  post_import/agent_pool: await_pool
  pre_update/agent_pool: await_pool_to_update
resources:
  AgentPool:
    mock:
      sets: {state: CREATED}
