# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  encoders/workflow: name_from_prefix
  pre_delete/workflows_workflow: refuse_while("deletion_protection")
  upgrade_workflow_v0: shorten_stored_name
resources:
  Workflow:
    extra_fields:
      - name: namePrefix
        description: The start of a name that the provider completes.
        default_from_api: true
        immutable: true
        conflicts: [name]
