# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  HealthcareDatasetNotInitialized: error_mentions(404, "dataset not initialized")
  custom_import/healthcare_dicom_store: >-
    import_into(
    ["projects/{{project}}/locations/{{location}}/datasets/{{dataset}}/dicomStores/{{name}}",
    "{{project}}/{{location}}/{{dataset}}/{{name}}", "{{location}}/{{dataset}}/{{name}}"],
    [("dataset", "projects/{{project}}/locations/{{location}}/datasets/{{dataset}}"), ("name", "{{name}}")])
  custom_import/healthcare_fhir_store: >-
    import_into(
    ["projects/{{project}}/locations/{{location}}/datasets/{{dataset}}/fhirStores/{{name}}",
    "{{project}}/{{location}}/{{dataset}}/{{name}}", "{{location}}/{{dataset}}/{{name}}"],
    [("dataset", "projects/{{project}}/locations/{{location}}/datasets/{{dataset}}"), ("name", "{{name}}")])
  custom_import/healthcare_hl7_v2_store: >-
    import_into(
    ["projects/{{project}}/locations/{{location}}/datasets/{{dataset}}/hl7V2Stores/{{name}}",
    "{{project}}/{{location}}/{{dataset}}/{{name}}", "{{location}}/{{dataset}}/{{name}}"],
    [("dataset", "projects/{{project}}/locations/{{location}}/datasets/{{dataset}}"), ("name", "{{name}}")])

resources:
  PipelineJob:
    faulty_imports: ['{{name}}']
  DicomStore:
    samples:
      dataset: projects/{{project}}/locations/{{region}}/datasets/sample
  FhirStore:
    samples:
      dataset: projects/{{project}}/locations/{{region}}/datasets/sample
  Hl7V2Store:
    samples:
      dataset: projects/{{project}}/locations/{{region}}/datasets/sample
