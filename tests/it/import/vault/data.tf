data "vault_identity_entity_aliases" "all" {}

data "vault_identity_entity_alias" "by_id" {
  id = one(data.vault_identity_entity_aliases.all.items).id
}

data "vault_oidc_scope" "by_name" {
  name = "bakery"
}

data "vault_identity_groups" "list" {}

data "vault_quota_config" "singleton" {}

data "vault_seal_status" "read_only" {}

output "found" {
  value = {
    by_id     = data.vault_identity_entity_alias.by_id.name
    by_name   = data.vault_oidc_scope.by_name.description
    list      = data.vault_identity_groups.list.items[*].name
    singleton = data.vault_quota_config.singleton.rate_limit_exempt_paths
    read_only = data.vault_seal_status.read_only.cluster_id
  }
}
