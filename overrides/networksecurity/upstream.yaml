# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_expand/cloud_iap: send_if_enabled
  custom_flatten/cloud_iap: read_as_enabled
  custom_expand/network_services_authz_policies: send_template("projects/{{project}}/locations/{{location}}/authzPolicies/{{name}}")
  custom_flatten/network_security_authz_policy: read_relative_targets
  custom_flatten/network_security_security_profile_url_filters_flatten: flatten_url_filters

resources:
  AuthzPolicy:
    faulty_imports: ['{{name}}']
  DnsThreatDetector:
    faulty_imports: ['{{name}}']
