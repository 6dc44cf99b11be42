# The shape that an import of Kubernetes kinds puts into product.yaml.
parameters:
  namespaced: true
  name_rule: dns_subdomain
  name_length: 253
field:
  type: NestedObject
  description: The object's name, labels and annotations.
  required: true
  properties:
    - name: name
      description: The object's name.
      immutable: true
      default_from_api: true
      exactly_one_of: [metadata.0.name, metadata.0.generate_name]
      validation: {function: $(name_rule), max_length: $(name_length)}
      example: example
    - name: generateName
      description: A prefix, which gets a random ending to name the object.
      immutable: true
      exactly_one_of: [metadata.0.name, metadata.0.generate_name]
      validation: {function: path_segment}
    - name: namespace
      when: $(namespaced)
      description: The namespace that holds the object.
      immutable: true
      default_value: default
      validation: {function: dns_label}
      sample: default
    - name: labels
      type: KeyValuePairs
      description: Short values by which selectors find the object.
      validation: {function: valid_labels}
    - name: annotations
      type: KeyValuePairs
      description: Notes on the object for tools and people. Selectors do not see them.
      validation: {function: valid_annotations}
    - name: finalizers
      type: Array
      is_set: true
      item_type: {type: String}
      description: Marks that a controller must take away before the object can go.
      sample: []
    - name: ownerReferences
      type: Array
      list_keys: [uid]
      description: The objects with whose end the cluster deletes this one.
      sample: []
      item_type:
        type: NestedObject
        properties:
          - {name: apiVersion, required: true, description: The owner's group and version.}
          - {name: kind, required: true, description: The owner's kind.}
          - {name: name, required: true, description: The owner's name.}
          - {name: uid, required: true, description: The owner's `uid`.}
          - {name: controller, type: Boolean, description: Whether the owner manages the object.}
          - name: blockOwnerDeletion
            type: Boolean
            description: Whether a deletion of the owner in the foreground waits for the object.
    - name: generation
      type: Integer
      description: Counts the changes to what the object asks for.
      output: true
    - name: resourceVersion
      description: An opaque value that changes with each write to the object.
      output: true
    - name: uid
      description: Tells this object from any other that has had its name.
      output: true
      stable: true
    - name: creationTimestamp
      type: Time
      description: When the object was made.
      output: true
      stable: true
