# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  encoders/vmwareengine_cluster: remove_json(["datastoreMountConfig"])
  pre_update/vmwareengine_cluster: unmask_mounts
  post_create/vmwareengine_cluster: remount
  post_update/vmwareengine_cluster: remount
  ExternalIpServiceNotActive: error_mentions(400, "network service is not active")
  ResourceVersionDiffSuppress: ignore_api_version
  decoders/private_cloud: fetch_management_cluster
  update_encoder/private_cloud: remove_json(["managementCluster"])
  pre_create/vmwareengine_private_cloud: restore_if_deleted
  post_create/private_cloud: update_management_cluster(["autoscalingSettings"])
  post_update/private_cloud: update_management_cluster(["nodeTypeConfigs.*.nodeCount", "autoscalingSettings"])
  pre_delete/vmwareengine_private_cloud: send_deletion_delay
  post_delete/private_cloud: await_deletion
  vmwareenginePrivateCloudStandardTypeDiffSuppressFunc: ignore_implied_type
  pre_update/vmwareengine_private_cloud: remove_from_mask(["managementCluster"])
resources:
  PrivateCloud:
    data_source: true
    samples:
      # It is an object of another collection, for which the mock has a fixed reply.
      managementCluster: [{cluster_id: sample, node_type_configs: [{node_type_id: standard, node_count: 3}]}]
    mock:
      replies:
        - request: 'GET {{%cloud}}/clusters'
          body: {clusters: [{name: '{{cloud}}/clusters/sample', nodeTypeConfigs: {standard: {nodeCount: 3}}}]}
        - {request: 'PATCH {{%cloud}}/clusters/sample', body: {done: true, response: {}}}
  Cluster:
    data_source: true
    mock:
      replies:
        - {request: 'POST {{%cluster}}:mountDatastore', body: {done: true, response: {}}}
        - {request: 'POST {{%cluster}}:unmountDatastore', body: {done: true, response: {}}}
    samples:
      # The mock does not mount.
      datastoreMountConfig: []
      # Its update mask has a wildcard, which the mock does not follow.
      nodeTypeConfigs: [{node_type_id: standard, node_count: 3}]
  ExternalAccessRule:
    data_source: true
  ExternalAddress:
    data_source: true
  Network:
    data_source: true
  NetworkPeering:
    data_source: true
  NetworkPolicy:
    data_source: true
  Subnet:
    data_source: true
