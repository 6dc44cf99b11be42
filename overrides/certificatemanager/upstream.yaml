# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Certificate Manager.
hooks:
  certManagerDefaultScopeDiffSuppress: empty_or_default_string_suppress("DEFAULT")
  upgrade_certificate_v0: set_state("location", "global")
  upgrade_certificate_issuance_config_v0: fill_state("terraform_labels", "labels")
  upgrade_dns_authorization_v0: set_state("location", "global")
resources:
  CertificateMap:
    data_source:
      after_read: clear_attributes(["labels", "terraform_labels"])
  DnsAuthorization:
    data_source: {required: [name, domain], optional: [project, location]}
