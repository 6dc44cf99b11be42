# yaml-language-server: $schema=../../docs/definitions.schema.json
name: AccessPolicyLookup
legacy_name: google_access_context_manager_access_policy
description: The access policy of an organization that has these scopes. If there is none, every attribute is null.
data_source_only: true
base_url: accessPolicies
self_link: accessPolicies?parent={{parent}}
data_source:
  required: [parent]
  optional: [scopes]
  id_format: '{{name}}'
  custom_read: pick_policy
  sample: {scopes: ''}
mock:
  sets:
    accessPolicies: [{name: accessPolicies/7, parent: '{{parent}}', title: Main}]
parameters:
  - {name: parent, required: true, url_param_only: true, sample: organizations/1, description: 'The organization, as `organizations/NUMBER`.'}
  - {name: scopes, type: Array, item_type: {type: String}, url_param_only: true, sample: [], description: The folder or project that it applies to. None means the whole organization.}
properties:
  - {name: name, output: true, custom_flatten: name_from_self_link, description: Its number.}
  - {name: title, output: true, description: Its name for people.}
