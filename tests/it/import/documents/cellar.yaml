openapi: 3.0.3
info: {title: Cellar, version: '1'}
servers: [{url: 'https://cellar.example'}]
paths:
  # The server assigns the id. It goes into the query, and into the body of an update.
  /casks:
    post: {requestBody: {$ref: '#/components/requestBodies/Cask'}, responses: {201: {$ref: '#/components/responses/Cask'}}}
    get:
      parameters: [{name: cask_id, in: query, required: true, schema: {type: integer}}]
      responses: {200: {$ref: '#/components/responses/Cask'}}
    patch:
      requestBody:
        content:
          application/json:
            schema: {required: [id], properties: {id: {type: integer}, wine: {type: string}}}
      responses: {200: {$ref: '#/components/responses/Cask'}}
    delete:
      parameters: [{name: id, in: query, schema: {type: integer}}]
      responses: {204: {description: Gone.}}

  # The user gives the name, and only the body of an update holds it.
  /racks:
    post: {requestBody: {$ref: '#/components/requestBodies/Rack'}, responses: {201: {$ref: '#/components/responses/Rack'}}}
    get:
      parameters: [{name: name, in: query, required: true, schema: {type: string}}]
      responses: {200: {$ref: '#/components/responses/Rack'}}
    patch: {requestBody: {$ref: '#/components/requestBodies/Rack'}, responses: {200: {$ref: '#/components/responses/Rack'}}}
    delete:
      parameters: [{name: name, in: query, schema: {type: string}}]
      responses: {204: {description: Gone.}}

  # Read by its path, and updated at its collection.
  /bottles:
    post: {requestBody: {$ref: '#/components/requestBodies/Bottle'}, responses: {201: {$ref: '#/components/responses/Bottle'}}}
    put: {requestBody: {$ref: '#/components/requestBodies/Bottle'}, responses: {200: {$ref: '#/components/responses/Bottle'}}}
  /bottles/{id}:
    get: {responses: {200: {$ref: '#/components/responses/Bottle'}}}
    delete: {responses: {204: {description: Gone.}}}

  # Found in a list, and deleted by a query.
  /corks:
    post: {requestBody: {$ref: '#/components/requestBodies/Bottle'}, responses: {201: {$ref: '#/components/responses/Bottle'}}}
    get:
      parameters: [{name: page, in: query, required: true, schema: {type: integer}}]
      responses:
        200:
          description: A page.
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Bottle'}}}}
    delete:
      parameters: [{name: id, in: query, required: true, schema: {type: string}}]
      responses: {204: {description: Gone.}}

components:
  requestBodies:
    Cask: {content: {application/json: {schema: {$ref: '#/components/schemas/Cask'}}}}
    Rack: {content: {application/json: {schema: {$ref: '#/components/schemas/Rack'}}}}
    Bottle: {content: {application/json: {schema: {$ref: '#/components/schemas/Bottle'}}}}
  responses:
    Cask: {description: One., content: {application/json: {schema: {$ref: '#/components/schemas/Cask'}}}}
    Rack: {description: One., content: {application/json: {schema: {$ref: '#/components/schemas/Rack'}}}}
    Bottle: {description: One., content: {application/json: {schema: {$ref: '#/components/schemas/Bottle'}}}}
  schemas:
    Cask:
      properties:
        id: {type: integer, readOnly: true}
        wine: {type: string}
        hoops: {type: array, items: {properties: {metal: {type: string}}}}
        tap: {properties: {size: {type: string}, pin: {type: string}}}
        marks: {type: object, additionalProperties: {type: string}}
        history: {}
    Rack:
      required: [name]
      properties:
        name: {type: string}
        wall: {type: string}
    Bottle:
      properties:
        id: {type: string, readOnly: true}
        label: {type: string, nullable: true}
