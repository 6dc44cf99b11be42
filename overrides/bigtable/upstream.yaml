# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Bigtable.
hooks:
  custom_expand/bigtable_app_profile_routing: send_routing
  custom_flatten/bigtable_app_profile_routing: read_presence
  encoders/bigtable_app_profile: shorten_instance
  pre_update/bigtable_app_profile: prepare_profile_update

resources:
  AppProfile:
    samples: {multiClusterRoutingUseAny: true, singleClusterRouting: []}
    extra_fields:
      - name: multiClusterRoutingClusterIds
        type: Array
        item_type: {type: String}
        description: The clusters that requests may go to, nearest first. With none, all of them.
        conflicts: [single_cluster_routing]
        custom_flatten: read_routing_clusters
      - name: rowAffinity
        type: Boolean
        description: Whether multi-cluster routing keeps the requests for one row on one cluster.
        conflicts: [single_cluster_routing]
        custom_flatten: read_row_affinity
