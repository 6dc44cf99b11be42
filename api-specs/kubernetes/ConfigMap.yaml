# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ConfigMapV1
kind: ConfigMap
description: Settings that pods read as files or environment variables.
references:
  api: https://kubernetes.io/docs/reference/kubernetes-api/config-and-storage-resources/config-map-v1/
base_url: api/v1/namespaces/{{metadata.0.namespace}}/configmaps
properties:
  - name: metadata
    shape: Metadata
    arguments: {object: config map}
  - name: data
    type: KeyValuePairs
    description: Values that are text.
  - name: binaryData
    type: KeyValuePairs
    description: Values that are bytes, in base64. No key may also be in `data`.
    validation: {function: base64_values}
    sample: {blob: AAEC}
  - name: immutable
    type: Boolean
    description: Freezes the values.
