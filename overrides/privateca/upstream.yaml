# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_expand/privateca_certificate_509_config: send_x509
  custom_flatten/privateca_certificate_509_config: read_x509
  custom_expand/privateca_certificate_template_509_config: send_x509
  custom_flatten/privateca_certificate_template_509_config: read_x509_template
  pre_create/privateca_certificate: set_query_if_set("issuingCertificateAuthorityId", "certificate_authority")
  resourcePrivateCaCACustomDiff: check_desired_state
  custom_flatten/privateca_certificate_authority_subordinate_config_certificate_authority: keep_state
  pre_create/privateca_certificate_authority: withhold_issuer
  post_create/privateca_certificate_authority: bring_into_service
  pre_update/privateca_certificate_authority: follow_desired_state
  pre_delete/privateca_authority_disable: ['refuse_while("deletion_protection")', disable_first]
  post_import/privateca_import: set_attribute("ignore_active_certificates_on_deletion", "false")
resources:
  CaPool:
    samples:
      issuancePolicy.baselineValues.caOptions.nonCa: []
      issuancePolicy.baselineValues.caOptions.zeroMaxIssuerPathLength: []
  Certificate:
    samples:
      config.x509Config.caOptions.nonCa: []
      config.x509Config.caOptions.zeroMaxIssuerPathLength: []
  CertificateAuthority:
    data_source:
      optional: [project, location, pool, certificate_authority_id]
      fields:
        - {name: pemCsr, description: The signing request of a subordinate that awaits activation., output: true, ignore_read: true}
      null_when_missing: true
      after_read: read_signing_request
    samples:
      type: SELF_SIGNED
      subordinateConfig: []
      config.x509Config.caOptions.nonCa: []
      config.x509Config.caOptions.zeroMaxIssuerPathLength: []
    mock:
      sets: {state: ENABLED}
      replies:
        - {request: 'POST {{%authority}}:enable', body: {done: true, response: {}}}
        - {request: 'POST {{%authority}}:disable', body: {done: true, response: {}}}
        - {request: 'POST {{%authority}}:activate', body: {done: true, response: {}}}
        - {request: 'GET {{%authority}}:fetch', body: {pemCsr: mock}}
  CertificateTemplate:
    samples:
      predefinedValues: {}
      # A read always gives these blocks.
      predefinedValues.caOptions: {}
      predefinedValues.keyUsage: {}
      predefinedValues.keyUsage.baseKeyUsage: {}
      predefinedValues.keyUsage.extendedKeyUsage: {}
      # The API keeps a false here, and the mock leaves it out.
      predefinedValues.caOptions.isCa: true
      predefinedValues.caOptions.nullCa: []
      predefinedValues.caOptions.zeroMaxIssuerPathLength: []
