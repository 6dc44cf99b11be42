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
    diff_suppress_func: same_but_for_prefix("folders/")
