# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Dataplex.
hooks:
  ProjectNumberValidation: starts_with_project_number("projects/", "/")
  EntryLinkProjectNumberValidation: starts_with_project_number("projects/", "/")
  AspectProjectNumberValidation: starts_with_project_number("", ".")
  IsDataplex1PEntryIngestedError: error_mentions(403, "The action is not allowed on the Dataplex managed entry group")
  IsDataplex1PEntryNotFoundError: entry_awaits_ingestion
  encoders/dataplex_entry: encode_aspects
  encoders/dataplex_entry_link: encode_aspects
  decoders/dataplex_entry: decode_aspects
  decoders/dataplex_entry_link: decode_aspects
  custom_flatten/dataplex_entry_aspects: read_in_known_order_by("aspect_key")
  custom_flatten/dataplex_entry_link_aspects: read_in_known_order_by("aspect_key")
  pre_create/dataplex_entry: create_unless_managed
  pre_read/dataplex_entry: set_query("view", "ALL")
  pre_update/dataplex_entry: [name_own_aspects, 'set_query("allow_missing", "false")']
  pre_delete/dataplex_entry: delete_unless_managed
  custom_import/dataplex_entry: >-
    import_by([
    "projects/{{project}}/locations/{{location}}/entryGroups/{{entry_group_id}}/entries/{{%entry_id}}",
    "{{project}}/{{location}}/{{entry_group_id}}/{{%entry_id}}",
    "{{location}}/{{entry_group_id}}/{{%entry_id}}"])

resources:
  Datascan:
    faulty_imports: ['{{data_scan_id}}']
  Entry:
    samples:
      entryType: projects/1/locations/global/entryTypes/table
      aspects.aspectKey: [1.global.schema, 1.global.overview]
  EntryLink:
    samples:
      aspects.aspectKey: [1.global.schema, 1.global.overview]
