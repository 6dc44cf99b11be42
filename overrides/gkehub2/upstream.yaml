# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_create/gkehub_existing_feature: adopt_existing_feature
  pre_delete/gkehub_existing_feature: reset_permanent_feature
  rolloutSequenceDurationDiffSuppress: same_in_seconds
  post_create/gke_hub_rollout_sequence: upgrade_new_sequence
  post_update/gke_hub_rollout_sequence: upgrade_to_minimums
resources:
  Feature:
    data_source: true
  MembershipBinding:
    data_source: true
releases:
  d57784406a:
    resources:
      RolloutSequence:
        samples:
          stages.soakDuration: [1h, 2d]
          min_control_plane_version: [1.33.1-gke.100, 1.34.1-gke.100]
          min_node_version: 1.32.1-gke.100
        mock:
          sets:
            operationalState: {state: ACTIVE}
            targetControlPlaneVersion: 1.33.0-gke.100
            targetNodeVersion: 1.33.0-gke.100
          replies:
            - {request: 'POST {{%sequence}}:upgrade', body: {done: true, response: {}}}
