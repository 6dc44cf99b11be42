# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  # The import forms set the folder and the id.
  post_import/scc_v1_folder_notification_config: []
  custom_import/scc_mute_config:
    - import_by(["{{%name}}"])
    - split_attribute("name", ["{{%parent}}/muteConfigs/{{mute_config_id}}"])
  custom_import/scc_source_self_link_as_name_set_organization:
    - import_by(["{{%name}}"])
    - split_attribute("name", ["organizations/{{organization}}/{{_}}/{{_}}"])
resources:
  MuteConfig:
    samples:
      parent: organizations/123
