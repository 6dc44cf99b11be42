# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  encoders/service_directory_metadata_to_annotations: send_metadata
  decoders/service_directory_metadata_to_annotations: move_json("annotations", "metadata")
  pre_update/service_directory: mask_metadata
  pre_update/service_directory_endpoint: ['mask_changes([("address", "address"), ("port", "port")])', mask_metadata]
  custom_import/service_directory_namespace: >-
    import_into(
    ["projects/{{project}}/locations/{{location}}/namespaces/{{n}}", "{{project}}/{{location}}/{{n}}", "{{location}}/{{n}}"],
    [("project", "{{project}}"), ("location", "{{location}}"), ("namespace_id", "{{n}}"),
    ("name", "projects/{{project}}/locations/{{location}}/namespaces/{{n}}")])
  custom_import/service_directory_service: >-
    import_into(
    ["projects/{{project}}/locations/{{location}}/namespaces/{{n}}/services/{{s}}",
    "{{project}}/{{location}}/{{n}}/{{s}}", "{{location}}/{{n}}/{{s}}"],
    [("namespace", "projects/{{project}}/locations/{{location}}/namespaces/{{n}}"), ("service_id", "{{s}}"),
    ("name", "{{namespace}}/services/{{s}}")])
  custom_import/service_directory_endpoint: >-
    import_into(
    ["projects/{{project}}/locations/{{location}}/namespaces/{{n}}/services/{{s}}/endpoints/{{e}}",
    "{{project}}/{{location}}/{{n}}/{{s}}/{{e}}", "{{location}}/{{n}}/{{s}}/{{e}}"],
    [("service", "projects/{{project}}/locations/{{location}}/namespaces/{{n}}/services/{{s}}"), ("endpoint_id", "{{e}}"),
    ("name", "{{service}}/endpoints/{{e}}")])
resources:
  Service:
    samples:
      namespace: projects/{{project}}/locations/{{region}}/namespaces/sample
  Endpoint:
    samples:
      service: projects/{{project}}/locations/{{region}}/namespaces/sample/services/sample
