# yaml-language-server: $schema=../../docs/definitions.schema.json
name: InstanceGroup
description: An unmanaged instance group, which gathers instances of one zone for a load balancer.
references:
  api: https://cloud.google.com/compute/docs/reference/rest/v1/instanceGroups
base_url: projects/{{project}}/zones/{{zone}}/instanceGroups
immutable: true
schema_version: 2
exclude_identity_generation: true
timeouts: {insert_minutes: 6, update_minutes: 6, delete_minutes: 6}
async: {operation: {waiter: wait_for_compute_operation}}
custom_code:
  post_create: add_first_members
  custom_update: update_instance_group
data_source:
  bare_schema: true
  required: []
  optional: []
  optional_computed: [project]
  before_read: locate_by_self_link("zone")
  sample: {self_link: ''}
  fields:
    - {name: name, description: The group's name., url_param_only: true, conflicts: [self_link]}
    - {name: selfLink, description: 'The group''s link, in place of its name and zone.', default_from_api: true}
    - {name: zone, description: 'The group''s zone. By default, the provider''s.', url_param_only: true, default_from_api: true, conflicts: [self_link]}
mock:
  accepts: [members]
  actions:
    - request: POST projects/{{project}}/zones/{{zone}}/instanceGroups/{{name}}/addInstances
      adds: {members: '{{body.instances}}'}
    - request: POST projects/{{project}}/zones/{{zone}}/instanceGroups/{{name}}/removeInstances
      drops: {members: '{{body.instances}}'}
    - request: POST projects/{{project}}/zones/{{zone}}/instanceGroups/{{name}}/listInstances
      reply: {items: '{{object.members}}'}
      reads: true
parameters:
  - {shape: DefaultedPlace, arguments: {place: zone}}
properties:
  - {name: name, description: The group's name., required: true}
  - {name: description, description: What the group is for.}
  - name: network
    description: The link of the network that the instances are in. By default, that of the first one.
    default_from_api: true
    diff_suppress_func: compare_self_link_or_resource_name
  - name: instances
    type: Array
    description: The links of the instances in the group, which must be in its zone and network.
    client_side: true
    default_from_api: true
    is_set: true
    set_hash_func: self_link_relative_path_hash
    custom_flatten: read_group_members
    item_type: {type: String}
    sample:
      - ['https://www.googleapis.com/compute/v1/projects/{{project}}/zones/{{zone}}/instances/alpha']
      - ['https://www.googleapis.com/compute/v1/projects/{{project}}/zones/{{zone}}/instances/bravo']
  - name: namedPort
    api_name: namedPorts
    type: Array
    description: Names for the ports that the instances serve.
    item_type: {shape: NamedPort}
    update_url: projects/{{project}}/zones/{{zone}}/instanceGroups/{{name}}/setNamedPorts
    update_verb: POST
  - {name: size, type: Integer, description: How many instances it has., output: true}
  - {name: selfLink, description: The group's link., output: true}
