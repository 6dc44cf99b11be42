# yaml-language-server: $schema=../../docs/definitions.schema.json
resources:
  Instance:
    data_source:
      required: [instance_id]
      fields:
        - {name: zone, description: 'The instance''s zone. By default, the provider''s.', url_param_only: true}
      sample: {zone: '{{location}}'}
      before_read: set_attribute("location", "{{zone}}")
    samples: {location: ['{{zone}}', europe-west1-b]}
