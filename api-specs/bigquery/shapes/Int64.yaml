# yaml-language-server: $schema=../../../docs/definitions.schema.json
parameters:
  sends_zero: false
field:
  type: Integer
  format: int64
  custom_expand: send_digits($(sends_zero))
