# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Binary Authorization.
hooks:
  'func(v interface{}) int {...': cluster_rule_key
  CompareSignatureAlgorithm: same_algorithm
  custom_expand/container_analysis_note: send_qualified("projects/{{project}}/notes/")
  custom_expand/binaryauthorization_attestors: send_qualified("projects/{{project}}/attestors/")
  pre_delete/restore_default_binaryauthorization_policy: restore_default_policy
