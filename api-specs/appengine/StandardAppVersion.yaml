# yaml-language-server: $schema=../../docs/definitions.schema.json
name: StandardAppVersion
description: >-
  A version of an App Engine service in the standard environment, which runs it in a sandbox and can scale
  it to zero. The project must have an App Engine application already.
references:
  api: https://cloud.google.com/appengine/docs/admin-api/reference/rest/v1/apps.services.versions
base_url: apps/{{project}}/services/{{service}}/versions
self_link: apps/{{project}}/services/{{service}}/versions/{{version_id}}?view=FULL
# A version is changed by deploying it again under the same id.
update_verb: POST
update_url: apps/{{project}}/services/{{service}}/versions
delete_url: apps/{{project}}/services/{{service}}/versions/{{version_id}}
async:
  type: OpAsync
  actions: [create, update, delete]
  operation:
    base_url: '{{op_id}}'
parameters:
  - name: service
    type: String
    description: The service that the version belongs to. Deploying its first version creates it.
    required: true
    url_param_only: true
properties:
  - name: name
    type: String
    description: The full name of the version, such as `apps/shop/services/default/versions/v1`.
    output: true
  - name: version_id
    type: String
    description: 'The name of the version in its service: lowercase letters, digits and hyphens.'
    api_name: id
    immutable: true
  - name: runtime
    type: String
    description: The language runtime, such as `python312`.
    required: true
    sample: python312
  - name: serviceAccount
    type: String
    description: >-
      The email address of the service account that the version acts as. The default is the application's.
    server_default: true
  - name: envVariables
    type: KeyValuePairs
    description: The environment variables of the application. A change made outside Terraform goes unnoticed.
    input_only: true
  - name: inboundServices
    shape: InboundServices
  - name: runtimeApiVersion
    type: String
    description: The version of the runtime's API.
  - name: threadsafe
    type: Boolean
    description: Whether an instance may get several requests at a time.
    input_only: true
  - name: appEngineApis
    type: Boolean
    description: Whether a second-generation runtime may use the bundled services, such as Memcache.
  - name: instanceClass
    type: String
    description: >-
      The size of the instances: `F1` to `F4_1G` with automatic scaling, and otherwise `B1` to `B8`.
    server_default: F1
  - name: libraries
    type: Array
    description: The libraries that the Python 2.7 runtime should provide.
    item_type:
      type: NestedObject
      properties:
        - name: name
          type: String
          description: The name of the library.
        - name: version
          type: String
          description: Its version, or `latest`.
  - name: deployment
    type: NestedObject
    description: The code to deploy. A change made outside Terraform goes unnoticed.
    required: true
    input_only: true
    properties:
      - name: zip
        type: NestedObject
        description: The code as one archive.
        at_least_one_of: [deployment.0.zip, deployment.0.files]
        properties:
          - name: sourceUrl
            type: String
            description: >-
              The archive's URL in Cloud Storage, such as `https://storage.googleapis.com/bucket/app.zip`.
            required: true
          - name: filesCount
            type: Integer
            description: About how many files it holds. Giving this can speed up the deployment.
      - name: files
        type: Map
        description: The code as single files.
        key_name: name
        key_description: The path of the file in the application.
        at_least_one_of: [deployment.0.zip, deployment.0.files]
        value_type:
          type: NestedObject
          properties:
            - name: sourceUrl
              type: String
              description: The file's URL in Cloud Storage.
              required: true
            - name: sha1Sum
              type: String
              description: The SHA-1 hash of the file, in hexadecimal.
  - name: entrypoint
    type: NestedObject
    description: How the application starts.
    required: true
    input_only: true
    properties:
      - name: shell
        type: String
        description: The command, which a shell runs.
        required: true
  - name: handlers
    shape: Handlers
  - name: vpcAccessConnector
    type: NestedObject
    description: Connects the version to a VPC network through Serverless VPC Access.
    properties:
      - name: name
        type: String
        description: The connector, as `projects/PROJECT/locations/REGION/connectors/NAME`.
        required: true
      - name: egressSetting
        type: String
        description: 'Which traffic goes through it: `ALL_TRAFFIC` or `PRIVATE_IP_RANGES`.'
        sample: ALL_TRAFFIC
  - name: automaticScaling
    type: NestedObject
    description: >-
      Adds and removes instances as the load changes. A version with no kind of scaling given scales this way.
    conflicts: [basic_scaling, manual_scaling]
    properties:
      - name: maxConcurrentRequests
        type: Integer
        description: How many requests an instance takes at a time before another is started.
      - name: minIdleInstances
        type: Integer
        description: The fewest idle instances to keep ready.
      - name: maxIdleInstances
        type: Integer
        description: The most idle instances to keep.
      - name: minPendingLatency
        type: String
        description: How long a request must have waited before an instance is started for it, such as `0.5s`.
        sample: 1s
      - name: maxPendingLatency
        type: String
        description: The longest that a request waits before an instance is started for it, such as `5s`.
        sample: 5s
      - name: standardSchedulerSettings
        type: NestedObject
        description: When instances are started, and how many.
        properties:
          - name: targetCpuUtilization
            type: Double
            description: The share of the CPU in use at which another instance starts, from 0.5 to 0.95.
            sample: 0.6
          - name: targetThroughputUtilization
            type: Double
            description: >-
              The share of `max_concurrent_requests` at which another instance starts, from 0.5 to 0.95.
            sample: 0.6
          - name: minInstances
            type: Integer
            description: The fewest instances to run.
          - name: maxInstances
            type: Integer
            description: The most instances to run.
            server_default: 20
  - name: basicScaling
    type: NestedObject
    description: Starts an instance when a request comes, and stops it when it is idle.
    conflicts: [automatic_scaling, manual_scaling]
    properties:
      - name: maxInstances
        type: Integer
        description: The most instances to run.
        required: true
      - name: idleTimeout
        type: String
        description: How long after its last request an instance stops.
        default_value: 900s
  - name: manualScaling
    type: NestedObject
    description: Runs a fixed number of instances.
    conflicts: [automatic_scaling, basic_scaling]
    properties:
      - name: instances
        type: Integer
        description: How many to start with.
        required: true
