# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Managed Microsoft AD.
hooks:
  ValidateADDomainName: validate_domain_name
  pre_delete/active_directory_domain: refuse_while("deletion_protection")
  encoders/active_directory_domain_trust: move_json("", "trust")
  decoders/unwrap_resource: move_json("domainTrust", "")
  update_encoder/active_directory_domain_trust: encode_trust_update
  custom_delete/active_directory_domain_trust: detach_trust

resources:
  DomainTrust:
    untestable: Methods of the domain attach and detach a trust, and the mock cannot turn them into edits of its list.
    mock: {wrapped_in: [trust]}
