# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  post_create/storage_insights_dataset_config: link_new_dataset
  pre_update/storage_insights_dataset_config: update_dataset
resources:
  DatasetConfig:
    data_source: true
    mock:
      replies:
        - {request: 'POST {{%dataset}}:linkDataset', body: {done: true, response: {}}}
        - {request: 'POST {{%dataset}}:unlinkDataset', body: {done: true, response: {}}}
