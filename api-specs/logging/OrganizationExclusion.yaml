# yaml-language-server: $schema=../../docs/definitions.schema.json
name: OrganizationExclusion
shape: Exclusion
arguments: {parent: 'organizations/{{org_id}}', owner: organization}
parameters:
  - name: orgId
    description: The organization's id.
    url_param_only: true
    required: true
    immutable: true
