# yaml-language-server: $schema=../../docs/definitions.schema.json
# Binds the names that Magic Modules gives to shared hooks. A Go name with no entry binds to the
# function of that name in snake case, and a template to the function named as its file.
hooks:
  ConvertSelfLinkToV1: self_link_to_v1
  custom_flatten/guard_self_link: self_link_to_v1
  custom_flatten/guard_self_link_array: self_link_to_v1
  iam/storage_bucket_diff_suppress: compare_resource_names

  # Validators
  IsRFC3339Time: string_is_timestamp
  ValidateBase64String: string_is_base64
  ValidateDuration: string_is_duration
  ValidateGCEName: validate_rfc1035_name(1, 63)
  ValidateIpAddress: string_is_ip_address
  ValidateIpCidrRange: string_is_ip_range
  ValidateRegexp: matches_regex

  # Differences and plans
  DefaultProviderProject: plan_default_if_present("project")
  DefaultProviderRegion: plan_default_if_present("region")
  DefaultProviderZone: plan_default_if_present("zone")
  # It asks for an old value of nil, which the SDK never gives it.
  EmptyOrFalseSuppressBoolean: []
  'func(v interface{}) string { s, _ := structure.NormalizeJsonString(v); return s }': normalize_json

  # Errors
  Is409SyncMutateCannotBeQueuedError: error_mentions(409, "sync mutate calls cannot be queued")
  Is429QuotaError: error_is(429)

  # Fields
  custom_expand/array_resourceref_with_validation: expand_reference("$collection", "$scope")
  custom_expand/base64: send_base64
  custom_expand/bool_to_object: send_presence
  custom_expand/deprecated_bool_to_object: send_presence
  custom_expand/duration_to_seconds: send_in_seconds
  custom_expand/json_schema: send_json_text
  custom_expand/json_value: send_json_text
  custom_expand/resourceref_with_validation: expand_reference("$collection", "$scope")
  custom_expand/shortname_to_url: send_id
  custom_flatten/full_to_relative_path: path_from_self_link
  custom_flatten/json_schema: read_json_text
  custom_flatten/object_to_bool: read_presence

  # Requests and replies
  custom_delete/only_remove_from_state: change_state_only
  decoders/treat_deleted_state_as_gone: gone_when("state", ["DELETED"])
  decoders/treat_destroyed_state_as_gone: gone_when("state", ["DESTROYED"])
  encoders/no_send_name: remove_json(["name"])
  post_create/sleep: pause_after(5)
  post_create_failure/delete_on_failure: delete_failed_object
  update_mask: mask_as_update

  # Imports
  custom_import/self_link_as_name: import_by(["{{project}} {{%name}}", "{{%name}}"])
  custom_import/self_link_as_name_set_project:
    - import_by(["{{%name}}"])
    - split_attribute("name", ["projects/{{project}}", "projects/{{project}}/{{%_}}"])
  custom_import/set_id_name_with_slashes: import_by(["{{%name}}"])
