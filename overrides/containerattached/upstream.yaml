# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of attached clusters.
hooks:
  suppressAttachedClustersLoggingConfigDiff: logs_nothing_either_way
  custom_expand/containerattached_cluster_authorization_user: send_admins
  custom_flatten/containerattached_cluster_authorization_user: read_admins
  custom_expand/containerattached_cluster_empty_logging: send_logging
  pre_delete/container_attached_deletion_policy: ignore_errors_if_asked
  pre_update/containerattached_update:
    - remove_from_mask(["authorization", "loggingConfig", "monitoringConfig", "binaryAuthorization", "proxyConfig", "securityPostureConfig"])
    - >-
      mask_changes([
      ("authorization.0.admin_users", "authorization.admin_users"),
      ("authorization.0.admin_groups", "authorization.admin_groups"),
      ("logging_config", "logging_config.component_config.enable_components"),
      ("monitoring_config", "monitoring_config.managed_prometheus_config.enabled"),
      ("binary_authorization", "binary_authorization.evaluation_mode"),
      ("proxy_config", "proxy_config.kubernetes_secret.name"),
      ("proxy_config", "proxy_config.kubernetes_secret.namespace"),
      ("security_posture_config", "security_posture_config.vulnerability_mode")])

resources:
  Cluster:
    mock:
      # Requests spell these in snake case, and replies do not.
      sets:
        authorization:
          adminUsers: '{{object.authorization.admin_users}}'
          adminGroups: '{{object.authorization.admin_groups}}'
