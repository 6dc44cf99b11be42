# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ProjectDefaultNetworkTier
description: The network tier of a project's addresses and forwarding rules that name none. A destroy leaves it as it is.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/projects/setDefaultNetworkTier
shape: ProjectSetting
create_url: projects/{{project}}/setDefaultNetworkTier
create_body: {networkTier: '{{network_tier}}'}
update_url: projects/{{project}}/setDefaultNetworkTier
update_verb: POST
update_body: {networkTier: '{{network_tier}}'}
exclude_delete: true
timeouts: {only: [create], insert_minutes: 4}
mock: {exists: true}
properties:
  - name: networkTier
    api_name: defaultNetworkTier
    type: Enum
    description: The tier.
    enum_values: [PREMIUM, STANDARD]
    required: true
    server_default: PREMIUM
