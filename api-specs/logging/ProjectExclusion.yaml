# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ProjectExclusion
shape: Exclusion
arguments: {parent: 'projects/{{project}}', owner: project}
examples:
  - name: project_exclusion
