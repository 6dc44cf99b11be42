# yaml-language-server: $schema=../../docs/definitions.schema.json
name: FlexibleAppVersion
description: >-
  A version of an App Engine service in the flexible environment, which runs it in containers on virtual
  machines. The project must have an App Engine application already.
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
    description: The language runtime, such as `nodejs` or `custom`.
    required: true
    sample: nodejs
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
  - name: env
    type: String
    description: The environment that runs the version, which is `flex` here.
  - name: runtimeChannel
    type: String
    description: The release channel of the runtime, for those that have several.
  - name: runtimeApiVersion
    type: String
    description: The version of the runtime's API.
    server_default: '1'
  - name: runtimeMainExecutablePath
    type: String
    description: The path or name of the application's main program.
  - name: flexibleRuntimeSettings
    type: NestedObject
    description: Which release of the runtime to use.
    properties:
      - name: operatingSystem
        type: String
        description: The operating system, such as `ubuntu22`.
      - name: runtimeVersion
        type: String
        description: The version of the language.
  - name: betaSettings
    type: KeyValuePairs
    description: Settings of features that are in beta, such as `cloud_sql_instances`.
    input_only: true
  - name: servingStatus
    type: Enum
    description: Whether the version has instances. A stopped one has none and serves nothing.
    enum_values: [SERVING, STOPPED]
    default_value: SERVING
  - name: instanceClass
    type: String
    description: The class of the instances, such as `F1` or `B2`.
  - name: defaultExpiration
    type: String
    description: How long static files may be cached where their handler does not say, such as `600s`.
    sample: 600s
  - name: nobuildFilesRegex
    type: String
    description: A regular expression for files that a Go build leaves out.
  - name: deployment
    type: NestedObject
    description: The code to deploy. A change made outside Terraform goes unnoticed.
    input_only: true
    properties:
      - name: zip
        type: NestedObject
        description: The code as one archive.
        at_least_one_of: [deployment.0.zip, deployment.0.files, deployment.0.container]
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
        at_least_one_of: [deployment.0.zip, deployment.0.files, deployment.0.container]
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
      - name: container
        type: NestedObject
        description: The code as a container image.
        at_least_one_of: [deployment.0.zip, deployment.0.files, deployment.0.container]
        properties:
          - name: image
            type: String
            description: The image, with a tag or a digest.
            required: true
      - name: cloudBuildOptions
        type: NestedObject
        description: How Cloud Build turns the files or the archive into an image.
        at_least_one_of: [deployment.0.zip, deployment.0.files, deployment.0.container]
        properties:
          - name: appYamlPath
            type: String
            description: The path of the `app.yaml` that describes the runtime.
            required: true
          - name: cloudBuildTimeout
            type: String
            description: How long the build may take, such as `900s`.
            sample: 900s
  - name: entrypoint
    type: NestedObject
    description: How the application starts.
    input_only: true
    properties:
      - name: shell
        type: String
        description: The command, which a shell runs.
        required: true
  - name: handlers
    shape: Handlers
  - name: apiConfig
    type: NestedObject
    description: How the handlers of Cloud Endpoints serve.
    properties:
      - name: script
        type: String
        description: The script's path from the root of the application.
        required: true
      - name: url
        type: String
        description: The URL to serve the API at.
      - name: securityLevel
        type: Enum
        description: Whether the API needs HTTPS.
        enum_values: [SECURE_DEFAULT, SECURE_NEVER, SECURE_OPTIONAL, SECURE_ALWAYS]
      - name: login
        type: Enum
        description: Who may call the API.
        enum_values: [LOGIN_OPTIONAL, LOGIN_ADMIN, LOGIN_REQUIRED]
        default_value: LOGIN_OPTIONAL
      - name: authFailAction
        type: Enum
        description: What a caller who must sign in, and has not, gets.
        enum_values: [AUTH_FAIL_ACTION_REDIRECT, AUTH_FAIL_ACTION_UNAUTHORIZED]
        default_value: AUTH_FAIL_ACTION_REDIRECT
  - name: endpointsApiService
    type: NestedObject
    description: Puts the proxy of Cloud Endpoints in front of the version.
    properties:
      - name: name
        type: String
        description: The name of the Endpoints service, such as `shop.endpoints.my-project.cloud.goog`.
        required: true
      - name: rolloutStrategy
        type: Enum
        description: Whether the proxy keeps to `config_id`, or follows the latest rollout.
        enum_values: [FIXED, MANAGED]
        default_value: FIXED
      - name: configId
        type: String
        description: The configuration of the service to use. Give it only with the `FIXED` strategy.
      - name: disableTraceSampling
        type: Boolean
        description: Whether the proxy stops sampling requests for Cloud Trace.
        default_value: false
  - name: network
    type: NestedObject
    description: The network of the instances.
    properties:
      - name: name
        type: String
        description: The short name of the VPC network.
        required: true
      - name: subnetworkName
        type: String
        description: The short name of the subnetwork, which must be in the application's region.
      - name: instanceTag
        type: String
        description: A network tag to give each instance.
      - name: instanceIpMode
        type: Enum
        description: Whether instances get an external IP address.
        min_version: beta
        enum_values: [EXTERNAL, INTERNAL]
      - name: forwardedPorts
        type: Array
        description: Ports to forward from the machine to the container, each as `8080` or `8080:80`.
        item_type:
          type: String
      - name: sessionAffinity
        type: Boolean
        description: Whether a client's requests go to the same instance where possible.
  - name: vpcAccessConnector
    type: NestedObject
    description: Connects the version to a VPC network through Serverless VPC Access.
    properties:
      - name: name
        type: String
        description: The connector, as `projects/PROJECT/locations/REGION/connectors/NAME`.
        required: true
  - name: resources
    type: NestedObject
    description: The size of each instance.
    properties:
      - name: cpu
        type: Integer
        description: The number of cores.
        at_least_one_of: [resources.0.cpu, resources.0.memory_gb, resources.0.disk_gb, resources.0.volumes]
      - name: memoryGb
        type: Double
        description: The memory, in GB.
        at_least_one_of: [resources.0.cpu, resources.0.memory_gb, resources.0.disk_gb, resources.0.volumes]
      - name: diskGb
        type: Integer
        description: The size of the disk, in GB.
        at_least_one_of: [resources.0.cpu, resources.0.memory_gb, resources.0.disk_gb, resources.0.volumes]
      - name: volumes
        type: Array
        description: Further volumes.
        at_least_one_of: [resources.0.cpu, resources.0.memory_gb, resources.0.disk_gb, resources.0.volumes]
        item_type:
          type: NestedObject
          properties:
            - name: name
              type: String
              description: The name of the volume.
              required: true
            - name: volumeType
              type: String
              description: What holds the data, such as `tmpfs`.
              required: true
            - name: sizeGb
              type: Integer
              description: Its size, in GB.
              required: true
  - name: readinessCheck
    type: NestedObject
    description: Tells whether an instance should get requests.
    required: true
    properties:
      - name: path
        type: String
        description: The path to request.
        required: true
      - name: host
        type: String
        description: The `Host` header to send.
      - name: failureThreshold
        type: Double
        description: How many checks in a row must fail before requests stop.
        default_value: 2.0
      - name: successThreshold
        type: Double
        description: How many checks in a row must pass before the instance counts as healthy again.
        default_value: 2.0
      - name: checkInterval
        type: String
        description: The time between checks.
        default_value: 5s
      - name: timeout
        type: String
        description: How long a check may take.
        default_value: 4s
      - name: appStartTimeout
        type: String
        description: How long a deployment waits for enough instances to pass before it fails.
        default_value: 300s
  - name: livenessCheck
    type: NestedObject
    description: Tells whether an instance must be restarted.
    required: true
    properties:
      - name: path
        type: String
        description: The path to request.
        required: true
      - name: host
        type: String
        description: The `Host` header to send.
      - name: failureThreshold
        type: Double
        description: How many checks in a row must fail before the instance is restarted.
        default_value: 4.0
      - name: successThreshold
        type: Double
        description: How many checks in a row must pass before the instance counts as healthy again.
        default_value: 2.0
      - name: checkInterval
        type: String
        description: The time between checks.
        default_value: 30s
      - name: timeout
        type: String
        description: How long a check may take.
        default_value: 4s
      - name: initialDelay
        type: String
        description: How long after an instance starts the checks begin to count.
        default_value: 300s
  - name: automaticScaling
    type: NestedObject
    description: Adds and removes instances as the load changes.
    exactly_one_of: [automatic_scaling, manual_scaling]
    properties:
      - name: minTotalInstances
        type: Integer
        description: The fewest instances to run.
        default_value: 2
      - name: maxTotalInstances
        type: Integer
        description: The most instances to run.
        default_value: 20
      - name: maxConcurrentRequests
        type: Integer
        description: How many requests an instance takes at a time before another is started.
        server_default: true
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
      - name: coolDownPeriod
        type: String
        description: How long after an instance starts its load is left out of account.
        default_value: 120s
      - name: cpuUtilization
        type: NestedObject
        description: The CPU load to aim for.
        required: true
        properties:
          - name: targetUtilization
            type: Double
            description: The share of the CPU in use, from 0 to 1.
            required: true
            sample: 0.5
          - name: aggregationWindowLength
            type: String
            description: The time over which the load is averaged, such as `60s`.
            sample: 60s
      - name: requestUtilization
        type: NestedObject
        description: The request load to aim for.
        properties:
          - name: targetRequestCountPerSecond
            type: String
            description: Requests a second.
            sample: '100'
            at_least_one_of:
              - automatic_scaling.0.request_utilization.0.target_request_count_per_second
              - automatic_scaling.0.request_utilization.0.target_concurrent_requests
          - name: targetConcurrentRequests
            type: Double
            description: Requests at a time.
            at_least_one_of:
              - automatic_scaling.0.request_utilization.0.target_request_count_per_second
              - automatic_scaling.0.request_utilization.0.target_concurrent_requests
      - name: diskUtilization
        type: NestedObject
        description: The disk load to aim for.
        properties:
          - name: targetReadBytesPerSecond
            type: Integer
            description: Bytes read a second.
            at_least_one_of:
              - automatic_scaling.0.disk_utilization.0.target_read_bytes_per_second
              - automatic_scaling.0.disk_utilization.0.target_read_ops_per_second
              - automatic_scaling.0.disk_utilization.0.target_write_bytes_per_second
              - automatic_scaling.0.disk_utilization.0.target_write_ops_per_second
          - name: targetReadOpsPerSecond
            type: Integer
            description: Reads a second.
            at_least_one_of:
              - automatic_scaling.0.disk_utilization.0.target_read_bytes_per_second
              - automatic_scaling.0.disk_utilization.0.target_read_ops_per_second
              - automatic_scaling.0.disk_utilization.0.target_write_bytes_per_second
              - automatic_scaling.0.disk_utilization.0.target_write_ops_per_second
          - name: targetWriteBytesPerSecond
            type: Integer
            description: Bytes written a second.
            at_least_one_of:
              - automatic_scaling.0.disk_utilization.0.target_read_bytes_per_second
              - automatic_scaling.0.disk_utilization.0.target_read_ops_per_second
              - automatic_scaling.0.disk_utilization.0.target_write_bytes_per_second
              - automatic_scaling.0.disk_utilization.0.target_write_ops_per_second
          - name: targetWriteOpsPerSecond
            type: Integer
            description: Writes a second.
            at_least_one_of:
              - automatic_scaling.0.disk_utilization.0.target_read_bytes_per_second
              - automatic_scaling.0.disk_utilization.0.target_read_ops_per_second
              - automatic_scaling.0.disk_utilization.0.target_write_bytes_per_second
              - automatic_scaling.0.disk_utilization.0.target_write_ops_per_second
      - name: networkUtilization
        type: NestedObject
        description: The network load to aim for.
        properties:
          - name: targetReceivedBytesPerSecond
            type: Integer
            description: Bytes received a second.
            at_least_one_of:
              - automatic_scaling.0.network_utilization.0.target_received_bytes_per_second
              - automatic_scaling.0.network_utilization.0.target_received_packets_per_second
              - automatic_scaling.0.network_utilization.0.target_sent_bytes_per_second
              - automatic_scaling.0.network_utilization.0.target_sent_packets_per_second
          - name: targetReceivedPacketsPerSecond
            type: Integer
            description: Packets received a second.
            at_least_one_of:
              - automatic_scaling.0.network_utilization.0.target_received_bytes_per_second
              - automatic_scaling.0.network_utilization.0.target_received_packets_per_second
              - automatic_scaling.0.network_utilization.0.target_sent_bytes_per_second
              - automatic_scaling.0.network_utilization.0.target_sent_packets_per_second
          - name: targetSentBytesPerSecond
            type: Integer
            description: Bytes sent a second.
            at_least_one_of:
              - automatic_scaling.0.network_utilization.0.target_received_bytes_per_second
              - automatic_scaling.0.network_utilization.0.target_received_packets_per_second
              - automatic_scaling.0.network_utilization.0.target_sent_bytes_per_second
              - automatic_scaling.0.network_utilization.0.target_sent_packets_per_second
          - name: targetSentPacketsPerSecond
            type: Integer
            description: Packets sent a second.
            at_least_one_of:
              - automatic_scaling.0.network_utilization.0.target_received_bytes_per_second
              - automatic_scaling.0.network_utilization.0.target_received_packets_per_second
              - automatic_scaling.0.network_utilization.0.target_sent_bytes_per_second
              - automatic_scaling.0.network_utilization.0.target_sent_packets_per_second
  - name: manualScaling
    type: NestedObject
    description: Runs a fixed number of instances.
    exactly_one_of: [automatic_scaling, manual_scaling]
    properties:
      - name: instances
        type: Integer
        description: How many to start with.
        required: true
