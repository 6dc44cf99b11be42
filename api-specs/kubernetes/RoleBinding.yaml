# yaml-language-server: $schema=../../docs/definitions.schema.json
name: RoleBindingV1
kind: RoleBinding
description: Grants a role or a cluster role within one namespace.
references:
  api: https://kubernetes.io/docs/reference/kubernetes-api/authorization-resources/role-binding-v1/
base_url: apis/rbac.authorization.k8s.io/v1/namespaces/{{metadata.0.namespace}}/rolebindings
properties:
  - name: metadata
    shape: Metadata
    arguments:
      object: role binding
      name_rule: path_segment
      prefix_rule: path_segment
  - {name: roleRef, shape: RoleRef}
  - {name: subjects, shape: Subjects}
