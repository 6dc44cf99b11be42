# yaml-language-server: $schema=../../../docs/definitions.schema.json
field:
  api_name: guestAccelerators
  type: Array
  description: The GPUs of the instance. A block whose `count` is 0 stands for none.
  immutable: true
  item_type:
    type: NestedObject
    properties:
      - name: type
        api_name: acceleratorType
        description: The kind of GPU, such as `nvidia-tesla-t4`.
        required: true
        immutable: true
        diff_suppress_func: compare_self_link_or_resource_name
      - name: count
        api_name: acceleratorCount
        type: Integer
        description: How many of them.
        required: true
        immutable: true
