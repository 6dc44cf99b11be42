hooks:
  custom_import/iap_brand: >-
    import_into(["projects/{{project}}/brands/{{brand}}", "{{project}}/{{brand}}"],
    [("project", "{{project}}"), ("name", "projects/{{project}}/brands/{{brand}}")])
  custom_import/iap_client: import_by(["{{%brand}}/identityAwareProxyClients/{{client_id}}"])
  IapClient409Operation: error_mentions(409, "operation was aborted")
  custom_delete/clear_iap_settings: clear_settings
  custom_import/iap_settings: import_by(["{{%name}}/iapSettings", "{{%name}}"])

resources:
  TunnelDestGroup:
    faulty_imports: ['{{region}}/destGroups/{{group_name}}']
