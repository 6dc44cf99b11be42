# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Service
kind: Service
description: >-
  A Cloud Run service: containers that answer requests at one URL, and that scale with them. Each change to its
  template makes a new revision, and its traffic can be divided among revisions.
references:
  api: https://cloud.google.com/run/docs/reference/rest/v1/namespaces.services
base_url: apis/serving.knative.dev/v1/namespaces/{{project}}/services
iam_policy:
  base_url: v1/projects/{{project}}/locations/{{location}}/services/{{service}}
  method_name_separator: ':'
  parent_resource_attribute: service
  import_format:
    - projects/{{project}}/locations/{{location}}/services/{{service}}
    - '{{service}}'
mock:
  identity: {name: metadata.name}
  version: metadata.resourceVersion
  sets:
    metadata:
      namespace: '123456789012'
      generation: '{{write_count}}'
      resourceVersion: rv{{write_count}}
      labels:
        cloud.googleapis.com/location: '{{location}}'
      annotations:
        serving.knative.dev/creator: deployer@example.com
    status:
      observedGeneration: '{{write_count}}'
      conditions: [{type: Ready, status: 'True'}]
      url: https://{{name}}-123456789012.{{location}}.run.app
  pending:
    status:
      conditions: [{type: Ready, status: Unknown, message: The revision is starting.}]
parameters:
  - name: location
    type: String
    description: The region that the service runs in, such as `us-central1`.
    required: true
    immutable: true
    url_param_only: true
    sample: us-central1
properties:
  - name: name
    type: String
    description: The name of the service, unique in its project and region.
    required: true
    immutable: true
    url_param_only: true
  - name: apiVersion
    type: String
    description: The version of the Knative API that the object is written in.
  - name: kind
    type: String
    description: The kind of object.
  - name: metadata
    type: NestedObject
    description: The labels, annotations and identity of the service.
    server_default: true
    properties:
      - name: name
        type: String
        description: The name of the service.
        immutable: true
      - name: namespace
        type: String
        description: The id or number of the project.
        server_default: true
        sample: '{{project}}'
      - name: labels
        type: KeyValueLabels
        description: Labels by which to group and filter services, and to break down their cost.
      - name: annotations
        type: KeyValueAnnotations
        description: Settings of the whole service that have no field, such as `run.googleapis.com/ingress`.
      - name: generation
        type: Integer
        description: A counter that rises with each change of the desired state.
        output: true
      - name: resourceVersion
        type: String
        description: An opaque version. The server refuses a write that carries an outdated one.
        output: true
      - name: selfLink
        type: String
        description: The path of this object in the API.
        output: true
      - name: uid
        type: String
        description: An id that the server assigns, and that no later object of the same name shares.
        output: true
  - name: spec
    type: NestedObject
    description: What the service should run, and where its requests should go.
    required: true
    properties:
      - name: template
        type: NestedObject
        description: The next revision. Each change here deploys a new one.
        properties:
          - name: metadata
            type: NestedObject
            description: The name, labels and annotations of the revision.
            server_default: true
            properties:
              - name: name
                type: String
                description: >-
                  The name of the revision, which starts with the name of the service and a hyphen. Each
                  change to the template needs a new name. Without one, Cloud Run chooses.
              - name: namespace
                type: String
                description: The id or number of the project.
              - name: labels
                type: KeyValuePairs
                description: Labels by which to group and filter revisions.
                server_default: {run.googleapis.com/startupProbeType: Default}
              - name: annotations
                type: KeyValuePairs
                description: >-
                  Settings of the revision that have no field, such as `autoscaling.knative.dev/maxScale` and
                  `run.googleapis.com/cloudsql-instances`.
                server_default: {autoscaling.knative.dev/maxScale: '100'}
              - name: generation
                type: Integer
                description: A counter that rises with each change of the desired state.
                output: true
              - name: resourceVersion
                type: String
                description: An opaque version. The server refuses a write that carries an outdated one.
                output: true
              - name: selfLink
                type: String
                description: The path of this object in the API.
                output: true
              - name: uid
                type: String
                description: An id that the server assigns, and that no later object of the same name shares.
                output: true
          - name: spec
            type: NestedObject
            description: What the revision runs.
            required: true
            properties:
              - name: containers
                type: Array
                description: >-
                  The containers of each instance: one that receives requests, and any sidecars.
                required: true
                item_type:
                  type: NestedObject
                  properties:
                    - name: name
                      type: String
                      description: The name by which other containers refer to this one.
                      server_default: true
                    - name: image
                      type: String
                      description: The image to run, with a tag or a digest.
                      required: true
                      sample: us-docker.pkg.dev/cloudrun/container/hello
                    - name: command
                      type: Array
                      description: >-
                        The program to run in place of the image's entrypoint. No shell is involved.
                      item_type:
                        type: String
                    - name: args
                      type: Array
                      description: The arguments to pass in place of the image's own.
                      item_type:
                        type: String
                    - name: workingDir
                      type: String
                      description: The directory that the program starts in.
                      immutable: true
                    - name: env
                      type: Array
                      description: The environment variables of the container.
                      item_type:
                        type: NestedObject
                        properties:
                          - name: name
                            type: String
                            description: The name of the variable.
                          - name: value
                            type: String
                            description: Its value, unless `value_from` gives one.
                            default_value: ''
                          - name: valueFrom
                            type: NestedObject
                            description: Takes the value from Secret Manager when an instance starts.
                            properties:
                              - name: secretKeyRef
                                type: NestedObject
                                description: The secret version to read.
                                required: true
                                properties:
                                  - name: name
                                    type: String
                                    description: >-
                                      The name of the secret, or its alias in the `run.googleapis.com/secrets`
                                      annotation if it is in another project.
                                    required: true
                                  - name: key
                                    type: String
                                    description: 'The version: a number, or `latest`.'
                                    required: true
                    - name: envFrom
                      type: Array
                      description: Sources from which to take a whole set of environment variables.
                      immutable: true
                      item_type:
                        type: NestedObject
                        properties:
                          - name: prefix
                            type: String
                            description: Text to put before the name of each variable.
                          - name: configMapRef
                            type: NestedObject
                            description: A ConfigMap as the source.
                            properties:
                              - name: localObjectReference
                                type: NestedObject
                                description: Which ConfigMap to read.
                                properties:
                                  - name: name
                                    type: String
                                    description: Its name.
                                    required: true
                              - name: optional
                                type: Boolean
                                description: Whether it may be missing.
                          - name: secretRef
                            type: NestedObject
                            description: A Secret as the source.
                            properties:
                              - name: localObjectReference
                                type: NestedObject
                                description: Which Secret to read.
                                properties:
                                  - name: name
                                    type: String
                                    description: Its name.
                                    required: true
                              - name: optional
                                type: Boolean
                                description: Whether it may be missing.
                    - name: ports
                      type: Array
                      description: >-
                        The port that receives requests. Only one container of a revision may have one.
                      server_default: [{containerPort: 8080, name: http1}]
                      item_type:
                        type: NestedObject
                        properties:
                          - name: name
                            type: String
                            description: >-
                              The protocol that the container speaks: `http1`, or `h2c` for HTTP/2 without
                              TLS.
                            server_default: http1
                          - name: protocol
                            type: String
                            description: The transport protocol, which can only be `TCP`.
                          - name: containerPort
                            type: Integer
                            description: The port number. The container finds it in the `PORT` variable.
                    - name: resources
                      type: NestedObject
                      description: The CPU, memory and GPUs of the container.
                      server_default: {limits: {cpu: 1000m, memory: 512Mi}}
                      properties:
                        - name: limits
                          type: KeyValuePairs
                          description: >-
                            The most that it may use, as Kubernetes quantities under keys such as `cpu` and
                            `memory`.
                          server_default: {cpu: 1000m, memory: 512Mi}
                        - name: requests
                          type: KeyValuePairs
                          description: The least that it needs, in the same form as `limits`.
                    - name: volumeMounts
                      type: Array
                      description: Where the revision's volumes appear in the container.
                      item_type:
                        type: NestedObject
                        properties:
                          - name: name
                            type: String
                            description: The name of one of the `volumes`.
                            required: true
                          - name: mountPath
                            type: String
                            description: The absolute path to mount it at. It cannot hold a colon.
                            required: true
                          - name: subPath
                            type: String
                            description: The directory of the volume to mount, in place of its root.
                    - name: startupProbe
                      type: NestedObject
                      description: >-
                        Tells when the container has started. Other probes wait for it. Give one of
                        `tcp_socket`, `http_get` and `grpc`.
                      server_default: {timeoutSeconds: 240, periodSeconds: 240, failureThreshold: 1, tcpSocket: {port: 8080}}
                      properties:
                        - name: initialDelaySeconds
                          type: Integer
                          description: How many seconds after the container starts the first probe is sent.
                          default_value: 0
                        - name: timeoutSeconds
                          type: Integer
                          description: How many seconds a probe may take. It cannot exceed `period_seconds`.
                          default_value: 1
                        - name: periodSeconds
                          type: Integer
                          description: The number of seconds between probes.
                          default_value: 10
                        - name: failureThreshold
                          type: Integer
                          description: How many probes in a row must fail before the container is shut down.
                          default_value: 3
                        - name: tcpSocket
                          type: NestedObject
                          description: Probes by opening a TCP connection.
                          send_empty_value: true
                          allow_empty_object: true
                          properties:
                            - name: port
                              type: Integer
                              description: >-
                                The port to probe, from 1 to 65535. The default is the port of the container.
                              server_default: 8080
                        - name: httpGet
                          shape: HttpProbe
                        - name: grpc
                          shape: GrpcProbe
                    - name: readinessProbe
                      type: NestedObject
                      description: >-
                        Tells whether an instance should get requests. Give one of `http_get` and `grpc`.
                      properties:
                        - name: timeoutSeconds
                          type: Integer
                          description: How many seconds a probe may take. It cannot exceed `period_seconds`.
                          server_default: 1
                        - name: periodSeconds
                          type: Integer
                          description: The number of seconds between probes.
                          server_default: 10
                        - name: failureThreshold
                          type: Integer
                          description: How many probes in a row must fail before requests stop.
                          server_default: 3
                        - name: successThreshold
                          type: Integer
                          description: How many probes in a row must pass before requests resume.
                          server_default: 2
                        - name: httpGet
                          type: NestedObject
                          description: Probes by an HTTP GET request.
                          send_empty_value: true
                          allow_empty_object: true
                          properties:
                            - name: path
                              type: String
                              description: The path to request.
                              server_default: /
                            - name: port
                              type: Integer
                              description: >-
                                The port to probe, from 1 to 65535. The default is the port of the container.
                              server_default: 8080
                        - name: grpc
                          shape: GrpcProbe
                    - name: livenessProbe
                      type: NestedObject
                      description: >-
                        Tells whether the container must be restarted. Give one of `http_get` and `grpc`.
                      properties:
                        - name: initialDelaySeconds
                          type: Integer
                          description: How many seconds after the container starts the first probe is sent.
                          default_value: 0
                        - name: timeoutSeconds
                          type: Integer
                          description: How many seconds a probe may take. It cannot exceed `period_seconds`.
                          default_value: 1
                        - name: periodSeconds
                          type: Integer
                          description: The number of seconds between probes.
                          default_value: 10
                        - name: failureThreshold
                          type: Integer
                          description: How many probes in a row must fail before the container is shut down.
                          default_value: 3
                        - name: httpGet
                          shape: HttpProbe
                        - name: grpc
                          shape: GrpcProbe
              - name: volumes
                type: Array
                description: The volumes that containers may mount. Each has one source.
                item_type:
                  type: NestedObject
                  properties:
                    - name: name
                      type: String
                      description: The name by which `volume_mounts` refers to it.
                      required: true
                    - name: secret
                      type: NestedObject
                      description: A secret of Secret Manager, as files.
                      properties:
                        - name: secretName
                          type: String
                          description: >-
                            The name of the secret, or its alias in the `run.googleapis.com/secrets`
                            annotation if it is in another project.
                          required: true
                        - name: defaultMode
                          type: Integer
                          description: >-
                            The permission bits of files that have no `mode`, as a decimal number: 292 is
                            octal 0444.
                        - name: items
                          type: Array
                          description: >-
                            Which versions become which files. Without any, the latest version is a file named
                            after the secret.
                          item_type:
                            type: NestedObject
                            properties:
                              - name: key
                                type: String
                                description: 'The version: a number, or `latest`.'
                                required: true
                              - name: path
                                type: String
                                description: The path of the file, relative to the mount.
                                required: true
                              - name: mode
                                type: Integer
                                description: The permission bits of the file, as a decimal number.
                    - name: emptyDir
                      type: NestedObject
                      description: >-
                        Scratch space that the containers of an instance share, and that ends with it.
                      properties:
                        - name: medium
                          type: String
                          description: What holds the data, such as `Memory`.
                        - name: sizeLimit
                          type: String
                          description: The most that it may hold, as a Kubernetes quantity such as `256Mi`.
                    - name: csi
                      type: NestedObject
                      description: A volume that a Container Storage Interface driver provides.
                      properties:
                        - name: driver
                          type: String
                          description: >-
                            The driver. For a Cloud Storage bucket it is `gcsfuse.run.googleapis.com`.
                          required: true
                        - name: readOnly
                          type: Boolean
                          description: Whether writes are refused.
                        - name: volumeAttributes
                          type: KeyValuePairs
                          description: The driver's own settings, such as `bucketName`.
                    - name: nfs
                      type: NestedObject
                      description: A share of an NFS server.
                      properties:
                        - name: server
                          type: String
                          description: The host name or IP address of the server.
                          required: true
                        - name: path
                          type: String
                          description: The path that the server exports.
                          required: true
                        - name: readOnly
                          type: Boolean
                          description: Whether writes are refused.
              - name: nodeSelector
                type: KeyValuePairs
                description: >-
                  The hardware to run on, such as a kind of GPU under `run.googleapis.com/accelerator`.
              - name: containerConcurrency
                type: Integer
                description: The most requests that one instance handles at a time.
                server_default: 80
              - name: timeoutSeconds
                type: Integer
                description: How many seconds an instance has to answer a request.
                server_default: 300
              - name: serviceAccountName
                type: String
                description: >-
                  The email address of the service account that the revision acts as. The default is the
                  project's Compute Engine account.
                server_default: true
              - name: servingState
                type: Enum
                description: Whether the revision is meant to serve requests.
                output: true
                enum_values: [ACTIVE, RESERVE, RETIRED]
      - name: traffic
        type: Array
        description: >-
          How requests are divided among revisions. By default the latest ready revision gets them all.
        server_default: [{percent: 100, latestRevision: true}]
        item_type:
          type: NestedObject
          properties:
            - name: percent
              type: Integer
              description: This target's share of the requests. The shares add up to 100.
              required: true
            - name: revisionName
              type: String
              description: The revision that gets them, unless `latest_revision` is set.
            - name: latestRevision
              type: Boolean
              description: Whether they go to whichever ready revision is the newest.
            - name: tag
              type: String
              description: A name that gives the target a URL of its own.
            - name: url
              type: String
              description: The URL of a target that has a tag.
              output: true
  - name: status
    type: NestedObject
    description: What the service is doing now.
    output: true
    properties:
      - name: conditions
        shape: Conditions
      - name: observedGeneration
        type: Integer
        description: The `metadata.generation` that this status describes.
        output: true
      - name: url
        type: String
        description: The URL at which the service answers.
        output: true
      - name: latestCreatedRevisionName
        type: String
        description: The newest revision, ready or not.
        output: true
      - name: latestReadyRevisionName
        type: String
        description: The newest revision that became ready.
        output: true
      - name: traffic
        type: Array
        description: How requests are divided now.
        output: true
        item_type:
          type: NestedObject
          properties:
            - name: percent
              type: Integer
              description: This target's share of the requests.
              output: true
            - name: revisionName
              type: String
              description: The revision that gets them.
              output: true
            - name: latestRevision
              type: Boolean
              description: Whether the target follows the newest ready revision.
              output: true
            - name: tag
              type: String
              description: The tag of the target.
              output: true
            - name: url
              type: String
              description: The URL of a target that has a tag.
              output: true
