hooks:
  pre_delete/firebasedataconnect_service: force_by_policy
