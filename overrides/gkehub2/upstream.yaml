# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_create/gkehub_existing_feature: adopt_existing_feature
  pre_delete/gkehub_existing_feature: reset_permanent_feature
  rolloutSequenceDurationDiffSuppress: same_in_seconds
  post_create/gke_hub_rollout_sequence: upgrade_new_sequence
  post_update/gke_hub_rollout_sequence: upgrade_to_minimums
