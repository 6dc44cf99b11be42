# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Agent Identity.
hooks:
  agentIdentityAuthProviderCustomizeDiff: replace_on_new_kind
  decoders/agent_identity_auth_provider: gone_when_deleted
  # The decoder sees to this.
  post_read/agent_identity_auth_provider: []
  post_delete/sleep: pause_after(5)

resources:
  AuthProvider:
    mock:
      sets: {deleted: false}
