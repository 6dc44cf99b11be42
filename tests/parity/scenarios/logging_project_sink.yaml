about: A sink's updates and its writer, and the built-in sink that is taken over and never deleted.
api:
  defaults: {writerIdentity: 'serviceAccount:cloud-logs@system.gserviceaccount.com'}
config: |
  resource "google_logging_project_sink" "errors" {
    name                   = "errors"
    destination            = "storage.googleapis.com/archive"
    filter                 = "severity >= ERROR"
    unique_writer_identity = false
    deletion_policy        = "PREVENT"
    exclusions {
      name   = "staging"
      filter = "labels.stage = staging"
    }
  }
steps:
  - apply: create
  - {plan: space around a filter is no change, edit: {'ERROR"': 'ERROR\n"'}}
  - plan: the shared writer cannot have BigQuery's options
    edit: {'exclusions {': "bigquery_options { use_partitioned_tables = true }\n  exclusions {"}
    fails: unique_writer_identity
  - {apply: change the filter and disable it, edit: {'ERROR"': "WARNING\"\n  disabled = true"}}
  - {plan: a writer of its own is not known yet, edit: {'identity = false': 'identity = true'}}
  - apply: route to a dataset
    drift: [{path: sinks/errors, patch: {writerIdentity: 'serviceAccount:own@example.com'}}]
    edit:
      'identity = false': 'identity = true'
      storage.googleapis.com/archive: bigquery.googleapis.com/projects/demo-project/datasets/logs
      'exclusions {': "bigquery_options { use_partitioned_tables = false }\n  exclusions {"
  - import: google_logging_project_sink.errors
  - {destroy: the policy refuses, fails: deletion_policy}
  - {apply: allow it with no request, edit: {PREVENT: DELETE}}
  - destroy: deletes it
  - {apply: give the stand-in a built-in sink, edit: {'= "errors"': '= "_Default"'}, replan: false}
  - destroy: only forgets it
  - apply: takes it over
    drift: [{path: sinks/_Default, patch: {writerIdentity: 'serviceAccount:own@example.com'}}]
    edit: {'disabled = true': 'description = "Kept"'}
