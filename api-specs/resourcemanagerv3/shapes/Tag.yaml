# yaml-language-server: $schema=../../../docs/definitions.schema.json
parameters:
  # `key` or `value`, its collection, and what holds one.
  kind:
  collection:
  parent:
resource:
  description: Finds a tag $(kind) by its short name.
  references:
    api: https://cloud.google.com/resource-manager/reference/rest/v3/$(collection)/list
  legacy_name: google_tags_tag_$(kind)
  data_source_only: true
  data_source:
    required: [parent, short_name]
  base_url: $(collection)
  list:
    url: $(collection)?parent={{parent}}&pageSize=300&pageToken=
    items: $(collection)
    paging: {type: token, parameter: pageToken, next: nextPageToken}
  identity: [shortName]
  id_format: $(collection)/{{name}}
  mock:
    sets: {name: $(collection)/281, shortName: production}
  properties:
    - name: parent
      description: What holds the $(kind), as $(parent).
      url_param_only: true
      required: true
    - name: shortName
      description: The $(kind)'s name in that parent.
      required: true
      sample: production
    - name: id
      description: The $(kind)'s full name, as `$(collection)/NUMBER`.
      output: true
    - name: name
      description: The $(kind)'s number.
      output: true
      custom_flatten: name_from_self_link
    - name: namespacedName
      description: The short name, after the names of what holds the $(kind).
      output: true
    - name: description
      description: What the $(kind) stands for.
      output: true
    - name: createTime
      type: Time
      description: When it was created.
      output: true
    - name: updateTime
      type: Time
      description: When it was last changed.
      output: true
