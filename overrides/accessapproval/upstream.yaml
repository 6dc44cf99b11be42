# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Access Approval.
hooks:
  accessApprovalEnrolledServicesHash: enrolled_service_key
  custom_delete/clear_folder_access_approval_settings: clear_settings("folders/{{folder_id}}")
  custom_delete/clear_organization_access_approval_settings: clear_settings("organizations/{{organization_id}}")
  custom_delete/clear_project_access_approval_settings: clear_settings("projects/{{project_id}}")
  post_create/sleep_5_min: pause_after(240)
