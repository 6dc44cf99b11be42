# yaml-language-server: $schema=../../../docs/definitions.schema.json
# An item of one of a router's lists, which a patch replaces whole.
parameters:
  list:
resource:
  base_url: projects/{{project}}/regions/{{region}}/routers/{{router}}
  self_link: projects/{{project}}/regions/{{region}}/routers/{{router}}
  create_verb: PATCH
  delete_verb: PATCH
  nested_query: {keys: [$(list)], modify_by_patch: true}
  mutex: router/{{region}}/{{router}}
  exclude_identity_generation: true
  async: {operation: {waiter: wait_for_compute_operation}}
