# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Dialogflow ES.
operation_waiter: wait_at_own_host("")
hooks:
  pre_create/dialogflow_set_endpoint: use_host_of("location", "global")
  custom_flatten/conversation_profile_context_filter_settings: read_as_block
  custom_flatten/conversation_profile_suggestion_trigger_settings: read_as_block
  custom_import/self_link_as_name_set_project_and_location:
    - import_by(["{{%name}}"])
    - split_attribute("name", ["projects/{{project}}/locations/{{location}}/{{%_}}"])
  custom_import/dialogflowcx_version: import_by(["{{%parent}}/versions/{{name}}", "{{%parent}}/{{name}}"])

resources:
  Generator:
    samples:
      # It is part of the name.
      generatorId: helper
