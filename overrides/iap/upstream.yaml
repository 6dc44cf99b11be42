# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_import/iap_brand: >-
    import_into(["projects/{{project}}/brands/{{brand}}", "{{project}}/{{brand}}"],
    [("project", "{{project}}"), ("name", "projects/{{project}}/brands/{{brand}}")])
  custom_import/iap_client: >-
    import_into(["projects/{{owner}}/brands/{{brand_id}}/identityAwareProxyClients/{{client_id}}"],
    [("brand", "projects/{{owner}}/brands/{{brand_id}}"), ("client_id", "{{client_id}}")])
  IapClient409Operation: error_mentions(409, "operation was aborted")
  custom_delete/clear_iap_settings: clear_settings
  custom_import/iap_settings: import_by(["{{%name}}/iapSettings", "{{%name}}"])

resources:
  Client:
    samples:
      brand: projects/1234/brands/5678
  TunnelDestGroup:
    faulty_imports: ['{{region}}/destGroups/{{group_name}}']
