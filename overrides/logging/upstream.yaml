# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  encoders/logging_linked_dataset: locate_by("bucket")
  encoders/logging_log_scope: locate_by("name")
  encoders/logging_log_view: [locate_by("bucket"), shorten_name]
  pre_read/logging_log_view: address_view
resources:
  LogView:
    data_source: true
