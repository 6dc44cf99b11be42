# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Deployment Manager.
operation_waiter: wait_for_linked_operation
hooks:
  customDiffDeploymentManagerDeployment: replace_changed_preview
  post_create_failure/delete_on_failure: delete_failed_deployment
