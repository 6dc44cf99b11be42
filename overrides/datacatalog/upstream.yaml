# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Data Catalog.
hooks:
  custom_import/data_catalog_entry:
    - import_by(["{{%name}}"])
    - split_attribute("name", ["projects/{{_}}/locations/{{_}}/entryGroups/{{_}}/entries/{{%_}}"])
    - split_attribute("name", ["{{%entry_group}}/entries/{{%entry_id}}"])
  custom_import/data_catalog_entry_group:
    - import_by(["{{%name}}"])
    - split_attribute("name", ["projects/{{project}}/locations/{{region}}/entryGroups/{{entry_group_id}}"])
  custom_import/extract_taxonomy:
    - import_by(["{{%name}}"])
    - split_attribute("name", ["projects/{{_}}/locations/{{_}}/taxonomies/{{_}}/policyTags/{{%_}}"])
    - split_attribute("name", ["{{%taxonomy}}/policyTags/{{%_}}"])
  custom_import/data_catalog_tag:
    - import_by(["{{%name}}"])
    - split_attribute("name", ["{{%parent}}/tags/{{%_}}"])
  custom_import/data_catalog_tag_template:
    - import_by(["{{%name}}"])
    - split_attribute("name", ["projects/{{project}}/locations/{{region}}/tagTemplates/{{tag_template_id}}"])
  custom_import/data_catalog_taxonomy:
    - import_by(["{{%name}}"])
    - split_attribute("name", ["projects/{{project}}/{{_}}/{{region}}/taxonomies/{{_}}"])
  # `flatten_object` converts an enum's value at any depth.
  custom_expand/data_catalog_tag: []
  custom_flatten/data_catalog_tag: []
  encoders/data_catalog_tag: send_one_value_each
  pre_update/tagtemplate_fields: update_display_name_only
  post_update/tagtemplate_fields: update_template_fields

resources:
  Entry:
    samples: {entryGroup: 'projects/{{project}}/locations/us-central1/entryGroups/shelf'}
  PolicyTag:
    samples: {taxonomy: 'projects/{{project}}/locations/us-central1/taxonomies/1'}
  Tag:
    samples:
      parent: 'projects/{{project}}/locations/us-central1/entryGroups/shelf'
      # It is sent only as a field's one value.
      fields.boolValue: []
  TagTemplate:
    mock:
      untestable: A template's fields change through a collection of their own, which the definition does not describe.
      replies:
        - {request: 'POST projects/{{project}}/locations/{{region}}/tagTemplates/{{template}}/fields', body: {}}
        - {request: 'PATCH projects/{{project}}/locations/{{region}}/tagTemplates/{{template}}/fields/{{field}}', body: {}}
        - {request: 'DELETE projects/{{project}}/locations/{{region}}/tagTemplates/{{template}}/fields/{{field}}', body: {}}
