openapi: 3.1.0
info: {title: Aquarium API, version: '1'}
servers: [{url: 'https://aquarium.example/'}]
security: [{token: []}]
paths:
  /tanks:
    post:
      requestBody: &tank {content: {application/json: {schema: {$ref: '#/components/schemas/Tank'}}}}
      responses: &givesTank {'200': {description: The tank., content: {application/json: {schema: {$ref: '#/components/schemas/Tank'}}}}}
  /tanks/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get: {responses: *givesTank}
    put: {requestBody: *tank, responses: *givesTank}
    delete: {responses: {'204': {description: Gone.}}}
  /pets:
    post:
      requestBody: &pet {content: {application/json: {schema: {$ref: '#/components/schemas/Pet'}}}}
      responses: &givesPet {'200': {description: The pet., content: {application/json: {schema: {$ref: '#/components/schemas/Pet'}}}}}
  /pets/{name}:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get: {responses: *givesPet}
    patch: {requestBody: *pet, responses: *givesPet}
    delete: {responses: {'204': {description: Gone.}}}
components:
  securitySchemes: {token: {type: http, scheme: bearer}}
  schemas:
    Tank:
      type: object
      required: [title]
      properties:
        id: {type: integer, readOnly: true}
        createdAt: {type: string, readOnly: true}
        health: {type: object, readOnly: true, properties: {clear: {type: boolean}}}
        title: {type: string}
        litres: {type: integer, default: 60}
        limit: {type: [integer, 'null']}
        heated: {type: boolean}
        doorCode: {type: string, writeOnly: true}
        lid: {type: object, properties: {colour: {type: string}, vents: {type: integer, default: 2}}}
        plants:
          type: array
          items: {type: object, required: [species], properties: {species: {type: string}, tall: {type: boolean}}}
        lamps:
          type: object
          additionalProperties: {type: object, properties: {watts: {type: integer}, tint: {type: string}}}
        doses: {type: object, additionalProperties: {type: number}}
        grid: {type: array, items: {type: array, items: {type: integer}}}
        feeds:
          type: object
          additionalProperties:
            type: array
            items: {type: object, required: [atHour], properties: {atHour: {type: integer}, food: {type: string}}}
        filter: {$ref: '#/components/schemas/Filter'}
        spares: {type: array, items: {$ref: '#/components/schemas/Filter'}}
        cleaning:
          anyOf: [{$ref: '#/components/schemas/Weekly'}, {$ref: '#/components/schemas/Interval'}, {type: 'null'}]
        water:
          oneOf:
            - {type: object, required: [tap], properties: {tap: {type: string}}}
            - {type: object, required: [well], properties: {well: {type: string}}}
    Filter:
      oneOf: [{$ref: '#/components/schemas/Sponge'}, {$ref: '#/components/schemas/Canister'}]
      discriminator:
        propertyName: kind
        mapping: {sponge: '#/components/schemas/Sponge', canister: '#/components/schemas/Canister'}
    Sponge: {type: object, required: [kind], properties: {kind: {type: string}, pores: {type: integer}}}
    Canister:
      type: object
      required: [kind, flowRate]
      properties: {kind: {type: string}, flowRate: {type: integer}, media: {type: string}}
    Weekly: {type: object, required: [day], properties: {day: {type: string}, deep: {type: boolean}}}
    Interval: {type: object, required: [days], properties: {days: {type: integer}, deep: {type: boolean}}}
    Pet:
      type: object
      required: [name, type]
      properties: {name: {type: string}, type: {type: string}, note: {type: string}}
      discriminator:
        propertyName: type
        mapping: {FISH: '#/components/schemas/Fish', SNAIL: '#/components/schemas/Snail'}
    Fish: {allOf: [{$ref: '#/components/schemas/Pet'}, {properties: {fins: {type: integer}}}]}
    Snail: {allOf: [{$ref: '#/components/schemas/Pet'}, {properties: {shell: {type: string}}}]}
