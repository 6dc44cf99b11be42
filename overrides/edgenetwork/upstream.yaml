# yaml-language-server: $schema=../../docs/definitions.schema.json
resources:
  InterconnectAttachment:
    faulty_imports: ['{{name}}', id]
  Network:
    faulty_imports: ['{{name}}']
  Subnet:
    faulty_imports: ['{{name}}']
