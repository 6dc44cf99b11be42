# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ClusterRoleBindingV1
kind: ClusterRoleBinding
description: Grants a cluster role in the whole cluster.
references:
  api: https://kubernetes.io/docs/reference/kubernetes-api/authorization-resources/cluster-role-binding-v1/
base_url: apis/rbac.authorization.k8s.io/v1/clusterrolebindings
properties:
  - name: metadata
    shape: Metadata
    arguments:
      object: cluster role binding
      namespaced: false
      name_rule: path_segment
      prefix_rule: path_segment
  - {name: roleRef, shape: RoleRef}
  - {name: subjects, shape: Subjects}
