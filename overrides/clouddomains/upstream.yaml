# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Cloud Domains.
hooks:
  custom_flatten/clouddomains_ignore_numbers_admin: read_contact
  custom_flatten/clouddomains_ignore_numbers_registrant: read_contact
  custom_flatten/clouddomains_ignore_numbers_technical: read_contact
  encoders/clouddomains_registration: encode_registration
  post_create/clouddomains_registration: await_registration

resources:
  Registration:
    mock:
      wrapped_in: [registration]
      identity: {domain_name: domainName}
      sets: {state: ACTIVE}
