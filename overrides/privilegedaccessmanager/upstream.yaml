# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_update/privileged_access_manager_entitlement: update_anyway("approval_workflow", "approvalWorkflow")
  validateDeletedPrincipals: refuse_deleted_principal
  validateEntitlementId: matches_regex("^[a-z][a-z0-9-]{3,62}$")
