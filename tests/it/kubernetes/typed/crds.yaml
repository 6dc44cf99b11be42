# Invented kinds, between manifests that an import passes over.
apiVersion: v1
kind: Namespace
metadata: {name: kitchen}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ovens.kitchen.example.com}
spec:
  group: kitchen.example.com
  scope: Namespaced
  names: {kind: Oven, plural: ovens}
  versions:
    - name: v1alpha1
      served: false
      storage: false
      schema:
        openAPIV3Schema: {type: object}
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          description: Bakes what is put in it.
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata: {type: object}
            spec:
              type: object
              required: [model, racks]
              properties:
                model: {type: string, pattern: '^[a-z]+(-[0-9]+)?$', maxLength: 20}
                racks: {type: integer, default: 2, minimum: 1, maximum: 8}
                fuel: {type: string, enum: [gas, wood, power]}
                phases: {type: integer, enum: [1, 3]}
                lit: {type: boolean}
                note: {type: string}
                serial:
                  type: string
                  x-kubernetes-validations: [{rule: self == oldSelf}]
                vent:
                  x-kubernetes-int-or-string: true
                  pattern: '^[0-9]+%$'
                limits:
                  type: object
                  additionalProperties:
                    anyOf: [{type: integer}, {type: string}]
                    x-kubernetes-int-or-string: true
                    pattern: '^[0-9.]+([KMGTPE]i|[mkMGTPE])?$'
                shifts:
                  type: object
                  additionalProperties: {type: string, enum: [day, night]}
                selfCleaning: {type: object}
                door:
                  type: object
                  default: {}
                  properties:
                    hinge: {type: string, default: left}
                    glass: {type: boolean}
                guests:
                  type: object
                  x-kubernetes-map-type: atomic
                  properties:
                    table: {type: string}
                zones:
                  type: object
                  additionalProperties:
                    type: object
                    properties:
                      heat: {type: integer, default: 100}
                      note: {type: string}
                humidity: {type: number, minimum: 0, exclusiveMinimum: true}
                flue:
                  type: object
                  properties:
                    bend: {type: string, default: left}
                tags:
                  type: array
                  x-kubernetes-list-type: set
                  items: {type: string}
                trays:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name, side]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      side: {type: string, default: front}
                      depth: {type: integer, default: 30}
                      lining: {type: string}
                steps:
                  type: array
                  maxItems: 4
                  items:
                    type: object
                    properties:
                      minutes: {type: integer}
                      flap: {x-kubernetes-int-or-string: true}
                      spices: {type: array, x-kubernetes-list-type: set, items: {type: string}}
                      heat:
                        type: object
                        default: {degrees: 180}
                        properties:
                          degrees: {type: integer}
                          fan: {type: boolean, default: true}
                recipe:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                thermostat:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    vendor: {type: string}
                spare:
                  type: object
                  x-kubernetes-embedded-resource: true
                  properties:
                    data: {type: object, additionalProperties: {type: string}}
            status:
              type: object
              properties:
                phase: {type: string}
                conditions:
                  type: array
                  items:
                    type: object
                    properties:
                      type: {type: string}
                      status: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer}
---
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kettles.kitchen.example.com}
spec:
  group: kitchen.example.com
  scope: Cluster
  names: {kind: Kettle, plural: kettles}
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                litres: {type: number}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: toasters.kitchen.example.com}
spec:
  group: kitchen.example.com
  scope: Cluster
  names: {kind: Toaster, plural: toasters}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            name: {type: string}
            spec:
              type: object
              default: {}
              properties:
                slots: {type: integer, default: 2}
                breads: {type: array, x-kubernetes-list-type: set, items: {type: string}, default: [white]}
                timers: {type: object, maxProperties: 1, additionalProperties: {type: integer}, default: {pale: 60}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: jars.pantry.example.com}
spec:
  group: pantry.example.com
  scope: Cluster
  names: {kind: Jar, plural: jars}
  versions:
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: Jars have moved to v1.
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
