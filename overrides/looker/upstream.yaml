hooks:
  pre_delete/looker_instance: force_by_policy
