# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_expand/network_connectivity_mcdt_services_state_timeline_expand: expand_services
  custom_flatten/network_connectivity_mcdt_services_state_timeline_flatten: flatten_services
  custom_flatten/network_connectivity_regional_endpoint_address: keep_address_reference
  custom_flatten/network_connectivity_regional_endpoint_subnetwork: keep_if_empty
