# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  decoders/avoid_meaningless_project_update: keep_spelling_of_parent
  post_import/lien_import: qualify_parent
  pre_delete/modify_delete_url: set_url("liens/{{name}}")
resources:
  Lien:
    faulty_imports: [id]
    samples:
      parent: projects/{{project}}
    mock:
      delete: DELETE liens/{{name}}
