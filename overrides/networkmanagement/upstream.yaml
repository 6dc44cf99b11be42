# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_expand/network_management_connectivity_test_name: expand_reference("tests", "global")
