# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Colab Enterprise.
# Only its operation's name tells the id of an execution.
mock_operation:
  name: projects/{{in.projects}}/locations/{{in.locations}}/notebookExecutionJobs/{{target}}/operations/{{id}}

hooks:
  custom_flatten/colab_notebook_execution_direct_content: keep_state
  post_create/colab_notebook_execution: learn_execution_id
  encoders/colab_runtime: encode_runtime
  post_create/colab_runtime: stop_if_desired
  custom_update/colab_runtime: update_runtime
  encoders/colab_schedule: encode_schedule
  post_create/colab_schedule: reach_schedule_state
  post_update/colab_schedule: reach_schedule_state

resources:
  Runtime:
    samples:
      notebookRuntimeTemplateRef: {}
      notebookRuntimeTemplateRef.notebookRuntimeTemplate: template
    mock:
      wrapped_in: [notebookRuntime]
      sets:
        state: RUNNING
        expirationTime: '2100-01-01T00:00:00Z'
        notebookRuntimeType: ONE_CLICK
        notebookRuntimeTemplateRef: {notebookRuntimeTemplate: template}
      replies:
        - {request: 'POST {{runtime}}:start', body: {name: operations/done, done: true, response: {}}}
        - {request: 'POST {{runtime}}:stop', body: {name: operations/done, done: true, response: {}}}
        - {request: 'POST {{runtime}}:upgrade', body: {name: operations/done, done: true, response: {}}}
  Schedule:
    mock:
      sets: {state: ACTIVE}
      replies:
        - {request: 'POST {{schedule}}:pause'}
        - {request: 'POST {{schedule}}:resume'}

releases:
  d57784406a:
    resources:
      Schedule:
        samples:
          createPipelineJobRequest.pipelineJob.pipelineSpec: '{"root":{}}'
