# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ClusterRoleV1
kind: ClusterRole
description: Permissions that bindings can grant in one namespace or in the whole cluster.
references:
  api: https://kubernetes.io/docs/reference/kubernetes-api/authorization-resources/cluster-role-v1/
base_url: apis/rbac.authorization.k8s.io/v1/clusterroles
properties:
  - name: metadata
    shape: Metadata
    arguments:
      object: cluster role
      namespaced: false
      name_rule: path_segment
      prefix_rule: path_segment
  - name: rules
    type: Array
    description: What the role allows. With an `aggregation_rule`, the cluster fills these in.
    item_type: {shape: Rule, arguments: {cluster_wide: true}}
  - name: aggregationRule
    type: NestedObject
    description: Makes the role the sum of other cluster roles.
    properties:
      - name: clusterRoleSelectors
        type: Array
        description: A cluster role is included if any of these selects it.
        item_type: {shape: LabelSelector}
