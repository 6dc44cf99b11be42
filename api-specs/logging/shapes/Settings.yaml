# yaml-language-server: $schema=../../../docs/definitions.schema.json
parameters:
  # The owner's collection and its attribute.
  collection:
  owner:
resource:
  description: The defaults that Cloud Logging gives to what is created in one $(owner).
  references:
    api: https://cloud.google.com/logging/docs/reference/v2/rest/v2/TopLevel/getSettings
  data_source_only: true
  data_source: true
  self_link: $(collection)/{{$(owner)}}/settings
  parameters:
    - name: $(owner)
      description: The $(owner)'s id.
      url_param_only: true
      required: true
  properties:
    - name: name
      description: The full name of the settings.
      output: true
    - name: disableDefaultSink
      type: Boolean
      description: Whether new projects and folders start with their `_Default` sink disabled.
      output: true
    - name: storageLocation
      description: Where new `_Default` and `_Required` buckets are placed.
      output: true
    - name: kmsKeyName
      description: The key that encrypts new buckets.
      output: true
    - name: kmsServiceAccountId
      description: The service account that must be able to encrypt and decrypt with that key.
      output: true
    - name: loggingServiceAccountId
      description: The service account as which the $(owner)'s sinks write.
      output: true
