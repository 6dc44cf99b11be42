# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Cloud DNS.
# The official provider cuts every `/dns/` out of its endpoint, and puts one back.
mock_root: v1/
hooks:
  custom_expand/network_full_url: send_network_url
  custom_expand/dns_managed_zone_private_visibility_config: send_visibility
  update_encoder/managed_dns_zone: send_whole_zone
  pre_delete/managed_dns_zone: empty_zone_if_forced
  pre_delete/detach_network: detach([("networks", "networks")])
  pre_delete/response_policy_detach_network_gke: detach([("gke_clusters", "gkeClusters"), ("networks", "networks")])
  'func(v interface{}) int {...': identify_member
  custom_expand/sd_full_url: send_namespace_url

resources:
  ManagedZone:
    samples:
      privateVisibilityConfig.networks.networkUrl: https://www.googleapis.com/compute/v1/projects/{{project}}/global/networks/default
      serviceDirectoryConfig.namespace.namespaceUrl: projects/{{project}}/locations/{{region}}/namespaces/sample
    mock:
      replies:
        - request: GET projects/{{project}}/managedZones/{{name}}/rrsets
          body:
            rrsets:
              - {kind: dns#resourceRecordSet, name: example., type: SOA, ttl: 60, rrdatas: [start]}
              - {kind: dns#resourceRecordSet, name: www.example., type: A, ttl: 60, rrdatas: [192.0.2.1]}
        - {request: 'POST projects/{{project}}/managedZones/{{name}}/changes', body: {id: '1', status: pending}}
        - {request: 'GET projects/{{project}}/managedZones/{{name}}/changes/1', body: {id: '1', status: done}}
  Policy:
    samples: {networks.networkUrl: 'https://www.googleapis.com/compute/v1/projects/{{project}}/global/networks/default'}
