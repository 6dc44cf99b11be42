# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  post_create/workload_identity_service_agent: keep_agents
