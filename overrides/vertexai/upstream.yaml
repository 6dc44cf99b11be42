# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  encoders/wrap_object_with_deployment_resource_pool_id:
    - move_json("", "deploymentResourcePool")
    - set_json("deploymentResourcePoolId", "{{name}}")
  post_create/resource_vertexai_endpoint_with_model_garden_deployment: record_deployment
  custom_delete/resource_vertexai_endpoint_with_model_garden_deployment: undeploy_and_delete
  custom_flatten/vertex_ai_feature_group_ignore_description: keep_state
  custom_flatten/vertex_ai_feature_view_ignore_project_number: keep_state
  pre_delete/vertex_ai_force_delete: set_query_if_set("force", "force_destroy")

  # These choose the project that an operation is polled for, and its name holds that.
  constants/vertex_ai_featurestore_entitytype: []
  constants/vertex_ai_featurestore_entitytype_feature: []
  encoders/vertex_ai_featurestore_entitytype: locate_write("featurestore")
  encoders/vertex_ai_featurestore_entitytype_feature: locate_write("entitytype")
  custom_import/vertex_ai_featurestore_entitytype:
    - import_by(["{{%featurestore}}/entityTypes/{{name}}"])
    - locate("featurestore")
  custom_import/vertex_ai_featurestore_entitytype_feature:
    - import_by(["{{%entitytype}}/features/{{name}}"])
    - locate("entitytype")

  custom_flatten/vertex_ai_index_ignore_contents_delta_uri: keep_state
  custom_flatten/vertex_ai_index_ignore_is_complete_overwrite: keep_state
  custom_update/vertex_ai_index: update_index
  custom_flatten/vertex_ai_index_endpoint_private_service_connect_config: read_service_connect

  encoders/vertex_ai_index_endpoint_deployed_index:
    - move_json("deployedIndexId", "id")
    - remove_json(["name", "indexEndpoint"])
    - move_json("", "deployedIndex")
  update_encoder/vertex_ai_index_endpoint_deployed_index: move_json("deployedIndexId", "id")
  decoders/vertex_ai_index_endpoint_deployed_index: pick_deployed_index
  pre_delete/vertex_ai_index_endpoint_deployed_index: name_deployed_index
  custom_import/vertex_ai_index_endpoint_deployed_index: import_by(["{{%index_endpoint}}/deployedIndex/{{deployed_index_id}}"])

  custom_delete/vertex_ai_rag_engine_config: unprovision
  post_update/sleep_10s: pause_after(10)
  pre_delete/reasoning_engine_deletion_policy: force_by_policy
  custom_import/vertex_ai_tensorboard_import:
    - >-
      import_into(
      ["projects/{{project}}/locations/{{region}}/tensorboards/{{n}}", "{{project}}/{{region}}/{{n}}", "{{region}}/{{n}}", "{{n}}"],
      [("project", "{{project}}"), ("region", "{{region}}"), ("name", "projects/{{project}}/locations/{{region}}/tensorboards/{{n}}")])
    - identify_by_short_name
  custom_update/vertex_ai_endpoint_with_model_garden_deployment: rescale_deployment
  post_create/resource_vertexai_model_garden_enable_model: record_enablement
  # An engine that was never provisioned, or is so no longer, reads as inactive.
  post_read/vertex_ai_semantic_governance_policy_engine: gone_when("state", ["INACTIVE"])
  custom_flatten/vertex_ai_reasoning_engine_env: read_own_variables
  pre_update/vertex_ai_reasoning_engine: drop_unchanged_specs
  custom_expand/vertex_ai_reasoning_engine_runtime_revision_name: send_revision
  vertexAiReasoningEngineRuntimeRevisionNameDiffSuppress: same_revision
operation_waiter: wait_in_region
resources:
  FeaturestoreEntitytype:
    extra_fields: [{name: region, output: true, description: The region of its feature store.}]
    samples:
      featurestore: projects/{{project}}/locations/{{region}}/featurestores/sample
  FeaturestoreEntitytypeFeature:
    extra_fields: [{name: region, output: true, description: The region of its feature store.}]
    samples:
      entitytype: projects/{{project}}/locations/{{region}}/featurestores/sample/entityTypes/sample
  IndexEndpointDeployedIndex:
    untestable: It is an item in its endpoint, which deploy and undeploy requests edit.
    samples:
      indexEndpoint: projects/{{project}}/locations/{{region}}/indexEndpoints/sample
    mock:
      wrapped_in: [deployedIndex]
      sets:
        deployedIndexes:
          - id: '{{object.id}}'
            index: '{{object.index}}'
            displayName: '{{object.displayName}}'
            automaticResources: '{{object.automaticResources}}'
            dedicatedResources: '{{object.dedicatedResources}}'
            deployedIndexAuthConfig: '{{object.deployedIndexAuthConfig}}'
            deploymentGroup: '{{object.deploymentGroup}}'
            enableAccessLogging: '{{object.enableAccessLogging}}'
            reservedIpRanges: '{{object.reservedIpRanges}}'
  EndpointWithModelGardenDeployment:
    untestable: One request makes an endpoint and a model, under names that the API chooses.
    mock:
      sets:
        endpoint: 'projects/{{project}}/locations/{{location}}/endpoints/{{endpoint}}'
        deployedModels: [{id: '1', displayName: mock, privateEndpoints: {serviceAttachment: mock}}]
      replies:
        - {request: 'POST {{%endpoint}}:undeployModel', body: {done: true, response: {}}}
  IndexEndpoint:
    mock:
      hides: [privateServiceConnectConfig.pscAutomationConfigs]
  DeploymentResourcePool:
    mock:
      wrapped_in: [deploymentResourcePool]
  FeatureGroup:
    samples:
      # No update mask names it.
      bigQuery.bigQuerySource.inputUri: sample
  Index:
    data_source: {required: [name, region], optional: [project]}
releases:
  d57784406a:
    hooks:
      decoders/vertex_ai_index_endpoint_deployed_index: [default_to_endpoints_region, pick_deployed_index]
      custom_import/vertex_ai_index_endpoint_deployed_index:
        - import_by(["{{%index_endpoint}}/deployedIndex/{{deployed_index_id}}"])
        - locate("index_endpoint")
    resources:
      ReasoningEngine:
        samples:
          # A new engine has no revision that a short name could stand for.
          trafficConfig.trafficSplitManual.targets.runtimeRevisionName: projects/{{project}}/locations/{{region}}/reasoningEngines/1/runtimeRevisions/1
