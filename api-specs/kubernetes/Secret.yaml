# yaml-language-server: $schema=../../docs/definitions.schema.json
name: SecretV1
kind: Secret
description: Passwords, tokens and keys that pods read as files or environment variables.
references:
  api: https://kubernetes.io/docs/reference/kubernetes-api/config-and-storage-resources/secret-v1/
base_url: api/v1/namespaces/{{metadata.0.namespace}}/secrets
properties:
  - name: metadata
    shape: Metadata
    arguments: {object: secret}
  - name: type
    description: What the secret is for, such as `kubernetes.io/tls`. It decides which keys are needed.
    immutable: true
    server_default: Opaque
  - name: data
    type: KeyValuePairs
    description: The values, in base64.
    sensitive: true
  - name: immutable
    type: Boolean
    description: Freezes the values.
