# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  intelligenceFilterDiffSuppress: ignore_empty_filter
  intelligenceFilterExcludedCloudStorageBucketsDiffSuppress: ignore_empty_filter
  intelligenceFilterExcludedCloudStorageLocationsDiffSuppress: ignore_empty_filter
  intelligenceFilterincludedCloudStorageBucketsDiffSuppress: ignore_empty_filter
  intelligenceFilterincludedCloudStorageLocationsDiffSuppress: ignore_empty_filter
  pre_create/storage_control_intelligence_config: ['add_to_mask(["filter"])', 'mask_changes([("edition_config", "editionConfig")])']
