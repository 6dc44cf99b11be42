# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ProjectExclusion
shape: Exclusion
arguments: {parent: 'projects/{{project}}', owner: project}
bills_project: false
examples:
  - name: project_exclusion
