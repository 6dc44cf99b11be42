# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  suppressGkeHubEndpointSelfLinkDiff: same_cluster
  custom_expand/gke_hub_membership: expand_cluster_link
  upgrade_membership_v0: set_state("location", "global")
resources:
  Membership:
    data_source:
      null_when_missing: true
      after_read: clear_attributes(["labels", "terraform_labels"])
