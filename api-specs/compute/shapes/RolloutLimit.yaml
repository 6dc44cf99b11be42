# yaml-language-server: $schema=../../../docs/definitions.schema.json
# A number of instances, or a share of the group.
parameters:
  name:
  meaning:
field:
  name: $(name)
  type: NestedObject
  flatten_object: true
  properties:
    - name: $(name)Fixed
      api_name: fixed
      type: Integer
      description: How many instances may be $(meaning) during an update.
      default_from_api: true
      conflicts: ['updatePolicy.0.$(name).0.$(name)Percent']
    - name: $(name)Percent
      api_name: percent
      type: Integer
      description: What percentage of the group may be $(meaning) during an update.
      validation: {min: 0, max: 100}
      conflicts: ['updatePolicy.0.$(name).0.$(name)Fixed']
