# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Document AI Warehouse.
hooks:
  custom_import/document_ai_warehouse_document_schema: import_schema

resources:
  DocumentSchema:
    samples: {project_number: '123'}
