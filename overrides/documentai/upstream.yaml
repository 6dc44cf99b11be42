# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Document AI.
hooks:
  pre_create/document_ai_processor_default_version_interpolate_location: use_host_of("processor", "")

resources:
  ProcessorDefaultVersion:
    samples: {processor: 'projects/{{project}}/locations/us/processors/1'}
