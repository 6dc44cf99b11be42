hooks:
  post_create/workload_identity_service_agent: keep_agents
