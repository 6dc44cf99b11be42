# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_update/privileged_access_manager_entitlement: update_anyway("approval_workflow", "approvalWorkflow")
  validateDeletedPrincipals: refuse_deleted_principal
  validateEntitlementId: matches_regex("^[a-z][a-z0-9-]{3,62}$")
  custom_flatten/privileged_access_manager_entitlement_approval_workflow: read_approval_workflow
  custom_create/privileged_access_manager_settings: create_by_update
  pre_update/privileged_access_manager_settings: send_current_etag
resources:
  Settings:
    mock: {exists: true}
  Entitlement:
    data_source: {optional: [entitlement_id, parent, location]}
