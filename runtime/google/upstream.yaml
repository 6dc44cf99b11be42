# Binds the names that Magic Modules gives to shared hooks. A Go name with no entry binds to the
# function of that name in snake case, and a template to the function named as its file.
hooks:
  ConvertSelfLinkToV1: self_link_to_v1
  custom_flatten/guard_self_link: self_link_to_v1
  custom_flatten/guard_self_link_array: self_link_to_v1
  iam/storage_bucket_diff_suppress: compare_resource_names
