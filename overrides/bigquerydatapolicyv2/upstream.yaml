# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of BigQuery's data policies, version 2.
hooks:
  encoders/bigquery_datapolicyv2_datapolicy:
    - move_json("", "dataPolicy")
    - copy_json("dataPolicy.dataPolicyId", "dataPolicyId")
  # An update takes the policy as it is, so this only stands in the encoder's way.
  update_encoder/bigquery_datapolicyv2_datapolicy: remove_json([])

resources:
  DataPolicy:
    mock: {wrapped_in: [dataPolicy]}
