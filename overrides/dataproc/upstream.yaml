# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Dataproc.
hooks:
  CloudDataprocBatchRuntimeConfigVersionDiffSuppress: same_runtime_version
  decoders/cloud_dataproc_batch: separate_effective_properties

resources:
  Batch:
    samples:
      # They are never read, so an import cannot give them.
      runtimeConfig.properties: []
