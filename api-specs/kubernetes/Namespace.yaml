# yaml-language-server: $schema=../../docs/definitions.schema.json
name: NamespaceV1
kind: Namespace
description: A scope for the names of other objects. Deleting it deletes them all.
references:
  api: https://kubernetes.io/docs/reference/kubernetes-api/cluster-resources/namespace-v1/
base_url: api/v1/namespaces
async: {type: PollAsync, actions: [delete]}
mock:
  sets:
    metadata:
      labels: {kubernetes.io/metadata.name: '{{object.metadata.name}}'}
properties:
  - name: metadata
    shape: Metadata
    arguments: {object: namespace, namespaced: false, name_rule: dns_label}
  - name: spec
    type: NestedObject
    description: What the server keeps about the namespace.
    output: true
    properties:
      - name: finalizers
        type: Array
        item_type: {type: String}
        description: The controllers that must clean up before the namespace can go.
