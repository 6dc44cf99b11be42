# yaml-language-server: $schema=../../docs/definitions.schema.json
name: DomainMapping
kind: DomainMapping
description: Serves a Cloud Run service under a domain of your own.
references:
  api: https://cloud.google.com/run/docs/reference/rest/v1/namespaces.domainmappings
base_url: apis/domains.cloudrun.com/v1/namespaces/{{project}}/domainmappings
immutable: true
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
      conditions: [{type: Ready, status: Unknown, reason: CertificatePending}]
      mappedRouteName: '{{object.spec.routeName}}'
      resourceRecords: [{type: CNAME, name: www, rrdata: ghs.googlehosted.com.}]
  pending:
    status:
      conditions: [{type: Ready, status: Unknown, message: The route is being set up.}]
parameters:
  - name: location
    type: String
    description: The region of the service that the domain leads to.
    required: true
    url_param_only: true
    sample: us-central1
properties:
  - name: name
    type: String
    description: The domain, which must be verified for the account that maps it.
    required: true
    immutable: true
    url_param_only: true
    sample: www.example.com
  - name: apiVersion
    type: String
    description: The version of the API that the object is written in.
  - name: kind
    type: String
    description: The kind of object.
  - name: metadata
    type: NestedObject
    description: The labels, annotations and identity of the mapping. The block must be given.
    properties:
      - name: name
        type: String
        description: The domain.
        immutable: true
      - name: namespace
        type: String
        description: The id of the project.
        required: true
        sample: '{{project}}'
      - name: labels
        type: KeyValueLabels
        description: Labels by which to group and filter mappings.
      - name: annotations
        type: KeyValueAnnotations
        description: Data that tools attach to the mapping.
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
    description: Where the domain leads.
    required: true
    properties:
      - name: routeName
        type: String
        description: The service that answers for the domain, by its name or its id. It must exist already.
        required: true
      - name: certificateMode
        type: Enum
        description: Whether Cloud Run obtains a TLS certificate for the domain.
        enum_values: [NONE, AUTOMATIC]
        default_value: AUTOMATIC
      - name: forceOverride
        type: Boolean
        description: >-
          Whether to take the domain over from a mapping that has it already, which otherwise is an error.
        input_only: true
  - name: status
    type: NestedObject
    description: How far the mapping has come.
    output: true
    properties:
      - name: conditions
        shape: Conditions
      - name: observedGeneration
        type: Integer
        description: The `metadata.generation` that this status describes.
        output: true
      - name: mappedRouteName
        type: String
        description: The service that the domain leads to now.
        output: true
      - name: resourceRecords
        type: Array
        description: The DNS records to publish for the mapping to work.
        output: true
        item_type:
          type: NestedObject
          properties:
            - name: type
              type: Enum
              description: The type of the record.
              output: true
              enum_values: [A, AAAA, CNAME]
            - name: name
              type: String
              description: Its name relative to the domain, such as `www`. Only a CNAME record has one.
              output: true
            - name: rrdata
              type: String
              description: Its data.
              output: true
