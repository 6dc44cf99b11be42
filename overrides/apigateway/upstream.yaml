# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of API Gateway.
hooks:
  encoders/api_config: name_config

resources:
  ApiConfig:
    samples: {apiConfigIdPrefix: []}
    extra_fields:
      - name: apiConfigIdPrefix
        type: String
        description: The start of an id that is made unique with the time.
        default_from_api: true
        immutable: true
