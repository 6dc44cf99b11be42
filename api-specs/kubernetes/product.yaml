# yaml-language-server: $schema=../../docs/definitions.schema.json
name: Kubernetes
platform: kubernetes
versions:
  # The provider's settings say where the cluster really is.
  - {name: ga, base_url: 'https://kubernetes.default.svc/'}

shapes:
  Metadata:
    parameters:
      object:
      namespaced: true
      generated_name: true
      name_rule: dns_subdomain
      prefix_rule: name_prefix
    field:
      type: NestedObject
      description: The name, labels and annotations of the $(object).
      required: true
      properties:
        - name: name
          description: The name of the $(object).
          immutable: true
          validation: {function: $(name_rule)}
        - name: generateName
          when: $(generated_name)
          description: A prefix, to which the server adds a random ending to name the $(object).
          immutable: true
          conflicts: [metadata.0.name]
          validation: {function: $(prefix_rule)}
        - name: namespace
          when: $(namespaced)
          description: The namespace that holds the $(object).
          immutable: true
          default_value: default
          sample: default # where an import by a bare name looks
        - name: labels
          type: KeyValuePairs
          description: Short values by which selectors find the $(object).
          validation: {function: valid_labels}
        - name: annotations
          type: KeyValuePairs
          description: Notes on the $(object) for tools and people. Selectors do not see them.
          validation: {function: valid_annotations}
        - name: generation
          type: Integer
          description: Counts the changes to what the $(object) asks for. It is zero for kinds that keep no count.
          output: true
        - name: resourceVersion
          description: An opaque value that changes with each write to the $(object).
          output: true
        - name: uid
          description: Tells this $(object) from any other that has had its name.
          output: true

  Rule:
    parameters:
      cluster_wide: false
    field:
      type: NestedObject
      properties:
        - name: verbs
          type: Array
          item_type: {type: String}
          description: What may be done, such as `get`, `list` or `create`. `*` is everything.
          required: true
        - name: apiGroups
          type: Array
          item_type: {type: String}
          description: The API groups of the resources. `""` is the core group.
        - name: resources
          type: Array
          item_type: {type: String}
          description: The resources, in the plural, such as `pods` or `pods/log`.
        - name: resourceNames
          type: Array
          item_type: {type: String}
          description: Limits the rule to objects with these names.
        - name: nonResourceUrls
          api_name: nonResourceURLs
          when: $(cluster_wide)
          type: Array
          item_type: {type: String}
          description: Paths such as `/healthz`, in place of resources. One may end in `*`.

  RoleRef:
    field:
      type: NestedObject
      description: The role that is granted.
      required: true
      immutable: true
      properties:
        - name: apiGroup
          type: Enum
          enum_values: [rbac.authorization.k8s.io]
          description: The role's API group.
          required: true
          immutable: true
        - name: kind
          type: Enum
          enum_values: [ClusterRole, Role]
          description: The role's kind. Only a role binding can grant a `Role`, from its own namespace.
          required: true
          immutable: true
        - name: name
          description: The role's name.
          required: true
          immutable: true

  Subjects:
    field:
      type: Array
      description: Who gets the role.
      item_type:
        type: NestedObject
        properties:
          - name: kind
            description: '`User`, `Group` or `ServiceAccount`.'
            required: true
          - name: name
            description: The name of the user, group or service account.
            required: true
          - name: apiGroup
            description: The API group of the kind, which the server fills in.
          - name: namespace
            description: The namespace of a service account. Other kinds ignore it.

  LabelSelector:
    field:
      type: NestedObject
      properties:
        - name: matchLabels
          type: KeyValuePairs
          description: Labels that an object must all have.
        - name: matchExpressions
          type: Array
          description: Conditions that an object's labels must all meet.
          item_type:
            type: NestedObject
            properties:
              - name: key
                description: The label's key.
              - name: operator
                description: '`In`, `NotIn`, `Exists` or `DoesNotExist`.'
              - name: values
                type: Array
                item_type: {type: String}
                description: The values for `In` and `NotIn`.
