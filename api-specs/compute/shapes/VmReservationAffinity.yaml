# yaml-language-server: $schema=../../../docs/definitions.schema.json
field:
  type: NestedObject
  description: The reservations that the instance may consume.
  immutable: true
  custom_expand: send_reservation_affinity
  custom_flatten: read_reservation_affinity
  properties:
    - name: type
      api_name: consumeReservationType
      type: Enum
      enum_values: [ANY_RESERVATION, SPECIFIC_RESERVATION, NO_RESERVATION]
      description: Which of them.
      required: true
      immutable: true
      sample: SPECIFIC_RESERVATION
    - name: specificReservation
      type: NestedObject
      description: Picks the reservation. It is set exactly when `type` is `SPECIFIC_RESERVATION`.
      immutable: true
      sample: {}
      properties:
        - name: key
          description: A label of reservations, or `compute.googleapis.com/reservation-name` to go by name.
          required: true
          immutable: true
        - name: values
          type: Array
          item_type: {type: String}
          description: The values that it may have.
          required: true
          immutable: true
