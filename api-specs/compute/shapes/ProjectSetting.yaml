# yaml-language-server: $schema=../../../docs/definitions.schema.json
# A part of the project's own object in Compute Engine.
resource:
  base_url: projects/{{project}}
  self_link: projects/{{project}}
  id_format: '{{project}}'
  import_format: ['{{project}}']
  exclude_identity_generation: true
  async: {operation: {waiter: wait_for_compute_operation}}
