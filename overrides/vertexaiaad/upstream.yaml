# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  PollCheckForScopeActive: scope_is_active
  PollCheckForScopeDeleted: scope_is_gone
resources:
  AgentAnomalyDetectionScope:
    mock:
      sets: {state: ACTIVE}
