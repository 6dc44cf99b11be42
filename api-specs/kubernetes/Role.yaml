# yaml-language-server: $schema=../../docs/definitions.schema.json
name: RoleV1
kind: Role
description: Permissions within one namespace, for role bindings to grant.
references:
  api: https://kubernetes.io/docs/reference/kubernetes-api/authorization-resources/role-v1/
base_url: apis/rbac.authorization.k8s.io/v1/namespaces/{{metadata.0.namespace}}/roles
properties:
  - name: metadata
    shape: Metadata
    arguments:
      object: role
      name_rule: path_segment
      prefix_rule: path_segment
  - name: rules
    type: Array
    description: What the role allows.
    item_type: {shape: Rule}
