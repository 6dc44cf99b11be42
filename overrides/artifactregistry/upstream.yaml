# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Artifact Registry.
hooks:
  durationDiffSuppress: same_age
  emptyMavenConfigDiffSuppress: default_maven_config
  mapHashID: cleanup_policy_key
  upstreamPoliciesDiffSuppress: same_upstreams
  custom_expand/duration_to_seconds: send_age
  custom_flatten/artifactregistry_rr_disable_upstream_validation: keep_state
  encoders/location_from_region: default_location
  update_encoder/artifact_registry_repository_update: update_upstream_credentials

resources:
  Repository:
    data_source: true
    samples:
      cleanupPolicies.condition.olderThan: [30d, 60d]
      cleanupPolicies.condition.newerThan: [12h, 90m]
