# yaml-language-server: $schema=../../docs/definitions.schema.json
name: OrganizationCustomRole
legacy_name: google_organization_iam_custom_role
description: A role of your own, which can be granted anywhere in an organization.
shape: CustomRole
arguments: {owner: 'organizations/{{org_id}}'}
parameters:
  - name: orgId
    description: The organization's number.
    required: true
    immutable: true
    url_param_only: true
    sample: ['123456789', '987654321']
