# yaml-language-server: $schema=../../docs/definitions.schema.json
name: FolderExclusion
shape: Exclusion
arguments: {parent: 'folders/{{folder}}', owner: folder}
legacy_long_form_project: true
parameters:
  - name: folder
    description: The folder's id, with or without `folders/`.
    url_param_only: true
    required: true
    immutable: true
    sample: ['123456789012', folders/210987654321]
    diff_suppress_func: same_but_for_prefix("folders/")
