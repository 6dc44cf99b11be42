# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_delete/securesourcemanager_deletion_policy: [follow_deletion_policy]
resources:
  BranchRule:
    faulty_imports: ['{{branch_rule_id}}']
  Hook:
    faulty_imports: ['{{hook_id}}']
  Instance:
    faulty_imports: ['{{instance_id}}']
  Repository:
    faulty_imports: ['{{repository_id}}']
