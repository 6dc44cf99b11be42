# yaml-language-server: $schema=../../docs/definitions.schema.json
name: CloudRun
display_name: Cloud Run
versions:
  - name: ga
    base_url: https://{{location}}-run.googleapis.com/
  - name: beta
    base_url: https://{{location}}-run.googleapis.com/
scopes:
  - https://www.googleapis.com/auth/cloud-platform
shapes:
  Conditions:
    field:
      type: Array
      description: What the server has observed. The condition named `Ready` sums up the others.
      output: true
      item_type:
        type: NestedObject
        properties:
          - name: type
            type: String
            description: The name of the condition.
            output: true
          - name: status
            type: String
            description: 'Whether it holds: `True`, `False` or `Unknown`.'
            output: true
          - name: reason
            type: String
            description: Why, as one word for programs to match.
            output: true
          - name: message
            type: String
            description: Why, as a sentence for people.
            output: true
  HttpProbe:
    field:
      type: NestedObject
      description: Probes by an HTTP GET request.
      send_empty_value: true
      allow_empty_object: true
      properties:
        - name: path
          type: String
          description: The path to request.
          default_value: /
        - name: port
          type: Integer
          description: The port to probe, from 1 to 65535. The default is the port of the container.
          server_default: 8080
        - name: httpHeaders
          type: Array
          description: Headers to add to the request. A name may repeat.
          item_type:
            type: NestedObject
            properties:
              - name: name
                type: String
                description: The name of the header.
                required: true
              - name: value
                type: String
                description: The value of the header.
                default_value: ''
                send_empty_value: true
  GrpcProbe:
    field:
      type: NestedObject
      description: Probes by a call of the standard gRPC health service.
      send_empty_value: true
      allow_empty_object: true
      properties:
        - name: port
          type: Integer
          description: The port to probe, from 1 to 65535. The default is the port of the container.
          server_default: 8080
        - name: service
          type: String
          description: The service name to put in the health request.
