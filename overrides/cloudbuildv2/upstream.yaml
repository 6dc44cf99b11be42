# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Cloud Build v2.
hooks:
  encoders/cloudbuildv2_repository: adopt_place_of_connection

resources:
  Connection:
    faulty_imports: ['{{name}}']
  Repository:
    samples: {location: us-central1}
