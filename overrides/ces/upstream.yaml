# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Customer Engagement Suite.
hooks:
  custom_create/ces_app_root_agent_association: set_root_agent
  custom_update/ces_app_root_agent_association: set_root_agent
  custom_delete/ces_app_root_agent_association: clear_root_agent
  post_read/ces_app_root_agent_association: gone_unless_root
  custom_import/ces_app_root_agent_association: import_by(["projects/{{project}}/locations/{{location}}/apps/{{app_id}}/agents/{{agent_id}}"])
