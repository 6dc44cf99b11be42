# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Sensitive Data Protection.
hooks:
  ValidateRFC3339Date: string_is_timestamp
  storedInfoTypeCustomizeDiff: replace_on_new_kind
  custom_import/dlp_import: import_by_full_name
  decoders/dlp_template_id: read_short_name("template_id")
  decoders/dlp_job_trigger: read_short_name("trigger_id")
  decoders/dlp_stored_info_type: ['read_short_name("stored_info_type_id")', unwrap_current_version]
  encoders/dlp_job_trigger: wrap_with_id("jobTrigger", "trigger_id", "triggerId")
  encoders/dlp_stored_info_type: wrap_with_id("config", "stored_info_type_id", "storedInfoTypeId")
  update_encoder/dlp_stored_info_type: move_json("", "config")
  custom_flatten/dlp_discovery_config_error_details: read_error_details

resources:
  DeidentifyTemplate:
    samples: {parent: 'projects/{{project}}'}
    hooks:
      encoders/wrap_object: move_json("", "deidentifyTemplate")
      encoders/wrap_object_with_template_id: wrap_with_id("deidentifyTemplate", "template_id", "templateId")
    mock:
      wrapped_in: [deidentifyTemplate]
  DiscoveryConfig:
    samples: {parent: 'projects/{{project}}'}
    hooks:
      encoders/wrap_object: move_json("", "discoveryConfig")
      decoders/unwrap_resource: move_json("discoveryConfig", "")
    mock:
      wrapped_in: [discoveryConfig]
  InspectTemplate:
    samples: {parent: 'projects/{{project}}'}
    hooks:
      encoders/wrap_object: move_json("", "inspectTemplate")
      encoders/wrap_object_with_template_id: wrap_with_id("inspectTemplate", "template_id", "templateId")
    mock:
      wrapped_in: [inspectTemplate]
  JobTrigger:
    samples: {parent: 'projects/{{project}}'}
    hooks:
      encoders/wrap_object: move_json("", "jobTrigger")
    mock:
      wrapped_in: [jobTrigger]
  StoredInfoType:
    samples: {parent: 'projects/{{project}}'}
    mock:
      wrapped_in: [config]
      sets:
        currentVersion:
          config:
            displayName: '{{object.displayName}}'
            description: '{{object.description}}'
            regex: '{{object.regex}}'
            dictionary: '{{object.dictionary}}'
            largeCustomDictionary: '{{object.largeCustomDictionary}}'
