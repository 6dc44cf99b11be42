# yaml-language-server: $schema=../../../docs/definitions.schema.json
parameters:
  # The owner's path, and the word for it.
  parent:
  owner:
  # Whether the owner has folders and projects below it.
  has_children: false
resource:
  description: Routes the log entries of one $(owner) that match a filter to a bucket, a dataset, a topic or a project.
  references:
    api: https://cloud.google.com/logging/docs/reference/v2/rest/v2/sinks
  docs:
    note: Nothing arrives until `writer_identity` may write to the destination.
  base_url: $(parent)/sinks
  import_format: ['$(parent)/sinks/{{%name}}']
  # Only a project's sink can do without an identity of its own.
  create_url: $(parent)/sinks?uniqueWriterIdentity=true
  update_url: $(parent)/sinks/{{name}}?uniqueWriterIdentity=true
  update_verb: PATCH
  update_mask: true
  timeouts: {only: []}
  exclude_identity_generation: true
  exclude_default_cdiff: true
  custom_diff: plan_deletion_policy("DELETE")
  custom_code:
    pre_update: complete_sink_update
  properties:
    - name: name
      description: The sink's name, which is unique in the $(owner).
      required: true
      immutable: true
    - name: destination
      description: >-
        Where entries go, such as `storage.googleapis.com/BUCKET`, `bigquery.googleapis.com/projects/P/datasets/D`,
        `pubsub.googleapis.com/projects/P/topics/T` or `logging.googleapis.com/projects/P/locations/L/buckets/B`.
      required: true
      sample: [storage.googleapis.com/logs-a, storage.googleapis.com/logs-b]
    - name: filter
      description: The query that entries must match. Without one, all do.
      diff_suppress_func: same_when_trimmed
      sample: [severity >= ERROR, severity >= WARNING]
    - name: description
      description: What the sink is for.
    - name: disabled
      type: Boolean
      description: Whether the sink routes nothing for now.
    - name: exclusions
      type: Array
      description: Entries to leave out, although they match `filter`.
      item_type:
        type: NestedObject
        properties:
          - name: name
            description: The exclusion's name, which is unique in the sink.
            required: true
          - name: description
            description: What the exclusion is for.
          - name: filter
            description: The query that matches the entries to leave out.
            required: true
            diff_suppress_func: same_when_trimmed
          - name: disabled
            type: Boolean
            description: Whether the exclusion leaves nothing out for now.
            default_value: false
    - name: bigqueryOptions
      type: NestedObject
      description: How entries are written to a BigQuery dataset.
      default_from_api: true
      send_empty_value: true
      allow_empty_object: true
      properties:
        - name: usePartitionedTables
          type: Boolean
          description: Whether each log has one table that is partitioned by day, in place of a table for each day.
          required: true
    - name: includeChildren
      when: $(has_children)
      type: Boolean
      description: Whether the sink also routes the entries of everything below the $(owner).
      default_value: false
    - name: interceptChildren
      when: $(has_children)
      type: Boolean
      description: Whether the entries that it routes are kept from the sinks below the $(owner), other than `_Required`.
      default_value: false
    - name: writerIdentity
      description: The principal as which the sink writes, such as `serviceAccount:name@example.com`.
      output: true
