# yaml-language-server: $schema=../../../docs/definitions.schema.json
parameters:
  # The owner's path, and the word for it.
  parent:
  owner:
resource:
  description: Keeps the log entries that match a filter out of the `_Default` sink of one $(owner).
  references:
    api: https://cloud.google.com/logging/docs/reference/v2/rest/v2/exclusions
  base_url: $(parent)/exclusions
  import_format: ['$(parent)/exclusions/{{%name}}']
  update_verb: PATCH
  update_mask: true
  # All exclusions are parts of one sink, so parallel writes would conflict.
  mutex: $(parent)
  timeouts: {only: []}
  exclude_identity_generation: true
  exclude_default_cdiff: true
  deletion_policy_exclude: true
  custom_code:
    update_encoder: send_if_changed(["filter", "description", "disabled"])
  properties:
    - name: name
      description: The exclusion's name, which is unique in the $(owner).
      required: true
      immutable: true
    - name: filter
      description: The query that matches the entries to leave out.
      required: true
      sample: [severity <= DEBUG, severity <= INFO]
    - name: description
      description: What the exclusion is for.
    - name: disabled
      type: Boolean
      description: Whether the exclusion leaves nothing out for now.
