# yaml-language-server: $schema=../../../docs/definitions.schema.json
# Metadata is written whole, with the fingerprint that it was read with.
resource:
  shape: ProjectSetting
  create_url: projects/{{project}}/setCommonInstanceMetadata
  mock:
    exists: true
    sets: {name: '{{project}}'}
    actions:
      - request: POST projects/{{project}}/setCommonInstanceMetadata
        sets: {commonInstanceMetadata: {items: '{{body.items}}', fingerprint: 'print-{{write_count}}'}}
