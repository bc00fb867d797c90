# The operations behind the "features" and "load" measures. {size} is in kilobytes.
openapi: 3.1.0
info: {title: Features, version: '1'}
paths:
  /orgs/{org}/lists/{size}:
    get: {operationId: list}
  /orgs/{org}/pages/{size}:
    get:
      operationId: pages
      parameters: [{name: cursor, in: query, schema: {type: string}}]
  /orgs/{org}/builds/{size}/logs:
    get:
      operationId: logs
      responses: {'200': {description: Lines, content: {text/plain: {}}}}
  /orgs/{org}/events:
    get:
      operationId: events
      responses: {'200': {description: Records, content: {application/x-ndjson: {}}}}
  /orgs/{org}/services/{size}:
    get: {operationId: service}
    put:
      operationId: replace
      x-zero-permission: mutate
      requestBody:
        content:
          application/json:
            schema:
              properties:
                env: {type: array, items: {properties: {name: {type: string}, value: {type: string}}}}
  /orgs/{org}/checks:
    post:
      operationId: check
      x-zero-permission: mutate
      requestBody:
        content:
          application/json:
            schema:
              properties:
                names: {type: array, items: {type: string, pattern: '^(?!-)([a-z0-9]+-?)+$'}}
                prices: {type: array, items: {type: number, multipleOf: 0.01}}
