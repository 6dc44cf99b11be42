# yaml-language-server: $schema=../../docs/definitions.schema.json
name: SearchAllResources
description: The resources in a project, a folder or an organization that a query finds.
data_source_only: true
base_url: '{{scope}}'
self_link: '{{scope}}:searchAllResources'
data_source:
  required: [scope]
  optional: [query, assetTypes]
  id_format: '{{scope}}'
  custom_read: search_resources
parameters:
  - {name: scope, required: true, url_param_only: true, sample: 'projects/{{project}}', description: '`projects/…`, `folders/…` or `organizations/…`.'}
  - {name: query, url_param_only: true, description: A query in the API's language. By default everything is found.}
  - {name: assetTypes, type: Array, item_type: {type: String}, url_param_only: true, description: 'Only these types, such as `storage.googleapis.com/Bucket`.'}
properties:
  - name: results
    type: Array
    output: true
    description: What was found.
    item_type:
      type: NestedObject
      properties:
        - {name: name, output: true, description: Its full name.}
        - {name: assetType, output: true, description: Its type.}
        - {name: displayName, output: true, description: Its name for people.}
        - {name: description, output: true, description: What it is for.}
        - {name: location, output: true, description: Where it is.}
        - {name: state, output: true, description: 'Its state, in its own API''s words.'}
        - {name: project, output: true, description: Its project.}
        - {name: folders, type: Array, item_type: {type: String}, output: true, description: The folders above it.}
        - {name: organization, output: true, description: Its organization.}
        - {name: parentFullResourceName, output: true, description: The full name of its parent.}
        - {name: parentAssetType, output: true, description: That parent's type.}
        - {name: labels, type: KeyValuePairs, output: true, description: Its labels.}
        - {name: networkTags, type: Array, item_type: {type: String}, output: true, description: Its network tags.}
        - {name: kmsKeys, type: Array, item_type: {type: String}, output: true, description: The keys that protect it.}
        - {name: createTime, type: Time, output: true, description: When it was made.}
        - {name: updateTime, type: Time, output: true, description: When it last changed.}
