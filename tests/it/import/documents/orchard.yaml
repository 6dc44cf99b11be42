openapi: 3.1.0
info: {title: Orchard API, version: '1'}
servers:
  - url: https://{region}.orchard.example/v1
    variables: {region: {default: north}}
security: [{token: []}]
paths:
  /trees:
    get: {responses: {200: {description: All of them.}}}
    post:
      operationId: plantTree
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/NewTree'}}}}
      responses: {201: {$ref: '#/components/responses/Tree'}}
  /trees/{treeId}:
    parameters: [{name: treeId, in: path, required: true, schema: {type: integer}}]
    get: {responses: {200: {$ref: '#/components/responses/Tree'}}}
    patch:
      requestBody: {content: {application/merge-patch+json: {schema: {$ref: '#/components/schemas/TreeChange'}}}}
      responses: {200: {$ref: '#/components/responses/Tree'}}
    delete: {responses: {204: {description: Felled.}}}
  /trees/{treeId}/shake:
    post: {responses: {204: {description: Shaken.}}}

  # Found only in a paged list.
  /trees/{id}/nests:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get:
      parameters: [{name: cursor, in: query, schema: {type: string}}]
      responses:
        200:
          description: A page.
          content:
            application/json:
              schema:
                properties:
                  nests: {type: array, items: {$ref: '#/components/schemas/Nest'}}
                  meta: {properties: {next_cursor: {type: string}}}
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Nest'}}}}
      responses: {201: {$ref: '#/components/responses/Nest'}}
  /trees/{treeId}/nests/{nestId}:
    delete: {responses: {204: {description: Gone.}}}

  # Named by the client, with wrapped bodies.
  /sheds/{name}:
    put:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/ShedEnvelope'}}}}
      responses: {204: {description: Stored.}}
    get:
      responses:
        200: {description: One., content: {application/json: {schema: {$ref: '#/components/schemas/ShedEnvelope'}}}}
    delete: {responses: {204: {description: Gone.}}}

  # Created below a parent, and addressed without it.
  /sheds/{shed}/ladders:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Ladder'}}}}
      responses: {201: {$ref: '#/components/responses/Ladder'}}
  /ladders/{id}:
    get: {responses: {200: {$ref: '#/components/responses/Ladder'}}}
    delete: {responses: {204: {description: Gone.}}}

  # Never updated and never deleted.
  /harvests:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Harvest'}}}}
      responses: {201: {description: Recorded.}}
  /harvests/{year}:
    get:
      responses:
        200: {description: One., content: {application/json: {schema: {$ref: '#/components/schemas/Harvest'}}}}

  # These do not pair up.
  /hire:
    post:
      operationId: hirePicker
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Picker'}}}}
      responses: {201: {$ref: '#/components/responses/Picker'}}
  /staff/{person}:
    get: {operationId: getPicker, responses: {200: {$ref: '#/components/responses/Picker'}}}
  /staff/{person}/dismiss:
    post: {responses: {204: {description: Gone.}}}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  responses:
    Tree: {description: One., content: {application/json: {schema: {$ref: '#/components/schemas/Tree'}}}}
    Nest: {description: One., content: {application/json: {schema: {$ref: '#/components/schemas/Nest'}}}}
    Ladder: {description: One., content: {application/json: {schema: {$ref: '#/components/schemas/Ladder'}}}}
    Picker: {description: One., content: {application/json: {schema: {$ref: '#/components/schemas/Picker'}}}}
  schemas:
    TreeBase:
      properties:
        nickname: {type: [string, 'null'], maxLength: 20, description: What the pickers call it.}
        height: {type: integer, exclusiveMinimum: 0, maximum: 30, default: 2}
        tag: {type: string, pattern: '^[A-Z]{2}-\d+$', example: AB-12}
        motto: {type: string, pattern: '^(?!no)'}
        count: {type: integer}
        pests: {type: array, uniqueItems: true, maxItems: 5, items: {enum: [aphid, moth]}}
        notes: {type: object, additionalProperties: {type: string}}
        yields: {type: object, additionalProperties: {type: number}}
        graft: {$ref: '#/components/schemas/Graft'}
        support:
          oneOf:
            - {required: [kind, depth], properties: {kind: {const: stake}, depth: {type: integer}}}
            - {required: [kind, gauge], properties: {kind: {const: wire}, gauge: {type: number}}}
            - {type: 'null'}
        alarm: {properties: {code: {type: string, writeOnly: true}}}
        age: {anyOf: [{type: string}, {type: integer}]}
    NewTree:
      allOf:
        - $ref: '#/components/schemas/TreeBase'
        - required: [species]
          properties:
            species: {type: string, enum: [apple, pear]}
            gate_password: {type: string}
            owner: {type: integer}
    TreeChange:
      allOf:
        - $ref: '#/components/schemas/TreeBase'
        - properties: {fenced: {type: boolean}}
    Tree:
      description: A fruit tree.
      allOf:
        - $ref: '#/components/schemas/TreeBase'
        - properties:
            id: {type: integer}
            species: {type: string}
            fenced: {type: boolean}
            owner: {$ref: '#/components/schemas/Picker'}
            '@planted-at': {type: string, format: date-time}
    Graft:
      properties:
        variety: {type: string}
        onto: {$ref: '#/components/schemas/Graft'}
    Nest:
      required: [bird]
      properties:
        id: {type: string, readOnly: true}
        bird: {type: string}
    ShedEnvelope:
      properties:
        shed:
          properties:
            name: {type: string, readOnly: true}
            colour: {type: string}
            combination: {type: string, format: password, writeOnly: true}
    Ladder:
      properties:
        id: {type: integer, readOnly: true}
        rungs: {type: integer}
    Harvest:
      required: [year]
      properties:
        year: {type: integer}
        tonnes: {type: number}
    Picker:
      properties:
        badge: {type: string, readOnly: true}
        hat: {type: string}
