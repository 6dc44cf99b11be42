# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_flatten/modelarmor_floorsetting_multilanguage_detection: read_as_block
  custom_import/modelarmorglobal_floorsetting:
    - import_by(["{{%parent}}/locations/{{location}}/floorSetting", "{{%parent}}/{{location}}"])
    - set_id("{{parent}}/locations/{{location}}/floorSetting")
  post_create/modelarmor_floorsetting_sleep: pause_after(30)
