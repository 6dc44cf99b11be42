# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of BigQuery's reservations.
hooks:
  bigqueryReservationCapacityCommitmentPlanDiffSuppressFunc: same_plan
  custom_delete/clear_bigquery_bi_reservation: clear_bi_reservation
  pre_create/bigquery_reservation_assignment: locate_assignment
  custom_import/bigquery_reservation_capacity_commitment_set_id:
    - >-
      import_by(["projects/{{project}}/locations/{{location}}/capacityCommitments/{{capacity_commitment_id}}",
      "{{project}}/{{location}}/{{capacity_commitment_id}}", "{{location}}/{{capacity_commitment_id}}"])
    - set_attribute("name", "projects/{{project}}/locations/{{location}}/capacityCommitments/{{capacity_commitment_id}}")
    - set_id("{{name}}")
