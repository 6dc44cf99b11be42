# yaml-language-server: $schema=../../docs/definitions.schema.json
name: SslCert
description: A client certificate for a Cloud SQL instance. Its private key is given only once, and is kept in state.
references:
  api: https://cloud.google.com/sql/docs/mysql/admin-api/rest/v1beta4/sslCerts
base_url: projects/{{project}}/instances/{{instance}}/sslCerts
self_link: projects/{{project}}/instances/{{instance}}/sslCerts/{{sha1_fingerprint}}
immutable: true
exclude_import: true
exclude_identity_generation: true
bills_project: false
schema_version: 1
mutex: google-sql-database-instance-{{project}}-{{instance}}
timeouts: {only: [create, delete], insert_minutes: 10, delete_minutes: 10}
async:
  actions: [delete]
  operation: {waiter: wait_for_sql_operation}
custom_code:
  custom_create: issue_certificate
examples:
  - name: client_certificate
mock:
  # What the reply to a create holds.
  sets:
    operation: {name: issue, status: DONE}
    clientCert: {certInfo: {sha1Fingerprint: '{{sha1_fingerprint}}'}, certPrivateKey: mock-key}
    serverCaCert: {cert: mock-authority}
properties:
  - {name: instance, required: true, ignore_write: true, description: The name of the instance.}
  - {name: commonName, required: true, description: The name that identifies the client.}
  - {name: sha1Fingerprint, output: true, description: The SHA-1 fingerprint of the certificate.}
  - {name: cert, output: true, sensitive: true, description: 'The certificate, in PEM.'}
  - {name: certSerialNumber, output: true, description: Its serial number.}
  - {name: createTime, output: true, description: When it was made.}
  - {name: expirationTime, output: true, description: When it expires.}
  - {name: privateKey, output: true, sensitive: true, ignore_read: true, description: 'Its private key, in PEM.'}
  - name: serverCaCert
    description: The certificate of the authority that signs the server's, in PEM.
    output: true
    sensitive: true
    ignore_read: true
