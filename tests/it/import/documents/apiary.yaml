openapi: 3.0.3
info: {title: Apiary API, version: '1'}
servers: [{url: /v2}]
security: [{key: []}]
paths:
  /yards/{yard}/hives:
    parameters: [{$ref: '#/components/parameters/yard'}]
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Hive'}}}}
      responses: {'201': {$ref: '#/components/responses/Hive'}}
  /yards/{yard}/hives/{id}:
    parameters: [{$ref: '#/components/parameters/yard'}, {$ref: '#/components/parameters/id'}]
    get: {responses: {'200': {$ref: '#/components/responses/Hive'}}}
    delete: {responses: {'204': {description: Gone}}}
  /smokers:
    post:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Smoker'}}}}
      responses: {'201': {$ref: '#/components/responses/Smoker'}}
  /smokers/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    get: {responses: {'200': {$ref: '#/components/responses/Smoker'}}}
    delete: {responses: {'204': {description: Gone}}}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Key}
  parameters:
    yard: {name: yard, in: path, required: true, example: north field, schema: {type: string}}
    id: {name: id, in: path, required: true, schema: {type: string}}
  responses:
    Hive: {description: A hive, content: {application/json: {schema: {$ref: '#/components/schemas/Hive'}}}}
    Smoker: {description: A smoker, content: {application/json: {schema: {$ref: '#/components/schemas/Smoker'}}}}
  schemas:
    Smoker:
      properties:
        id: {type: integer, readOnly: true}
        lit: {type: boolean}
        fuel: {type: string, enum: [hay, pine]}
        name: {type: string}
        weight: {type: number}
    Hive:
      required: [code, serial, motto, contact, frames, humidity, depth, password, seasons, posts, queen, roof, grid, rooms, notes, labels, riddle, flowers]
      properties:
        id: {type: string, format: uuid, readOnly: true}
        code: {type: string, pattern: '^(EU|US)-[A-Z]{2}\d+$', minLength: 12, maxLength: 12, example: wrong}
        serial: {type: string, minLength: 40}
        motto: {type: string, example: "\"${bees}\" $${a} %{ if } \\ é\r\n```"}
        contact: {type: string, format: email}
        frames:
          type: integer
          minimum: 8
          maximum: 12
          example: 99
          description: |
            By size:

            | Size | Frames |
            |------|--------|
            | `S`  | 8      |
        humidity: {type: number, minimum: 0.2, maximum: 0.6}
        depth: {type: integer, maximum: -5}
        password: {type: string, example: hunter2}
        riddle: {type: string, pattern: '^a\bb$'}
        flowers: {type: array, items: {type: string}, example: [clover, lime]}
        seasons: {type: array, uniqueItems: true, minItems: 2, items: {type: string, enum: [spring, summer]}}
        posts:
          type: array
          minItems: 2
          items: {required: [for, token], properties: {for: {type: string}, token: {type: string}}}
        queen:
          required: [origin]
          properties:
            origin: {required: [breeder], properties: {breeder: {type: string, maxLength: 3}}}
        roof:
          oneOf:
            - {required: [kind, pitch], properties: {kind: {type: string, enum: [gabled]}, pitch: {type: integer}}}
            - {required: [kind], properties: {kind: {type: string, enum: [flat]}}}
        grid: {type: array, items: {type: array, items: {type: integer}}}
        rooms: {additionalProperties: {required: [size], properties: {size: {type: integer}}}}
        notes: {type: object}
        labels: {additionalProperties: {type: string}}
        wax: {type: string}
        foil: {type: string}
        glue: {type: string}
        paint: {type: string}
