# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ProjectCustomRole
legacy_name: google_project_iam_custom_role
description: A role of your own, which can be granted within one project.
bills_project: false
shape: CustomRole
arguments: {owner: 'projects/{{project}}'}
examples:
  - name: project_custom_role
