variable "edition" {
  type = string
}

variable "full" {
  type = bool
}

resource "vault_auth_token_role" "it" {
  role_name        = "baker"
  path_suffix      = var.edition
  allowed_policies = var.full ? ["oven", "flour"] : null # Vault sorts these.
}

resource "vault_identity_entity" "it" {
  name     = "ann"
  policies = [var.edition]
  metadata = var.full ? jsonencode({ shift = "early" }) : null
}

resource "vault_identity_group" "it" {
  name     = "bakers"
  metadata = jsonencode({ edition = var.edition })
  policies = var.full ? ["oven"] : null
}

resource "vault_oidc_scope" "it" {
  name        = "bakery"
  description = "The ${var.edition} edition"
  template    = var.full ? jsonencode({ trade = "baker" }) : null
}

resource "vault_userpass_user" "it" {
  username       = "ann"
  password       = "sourdough"
  token_policies = [var.edition]
  token_ttl      = var.full ? "1h" : null # Vault answers in seconds.
}

resource "vault_quota_config" "it" {
  rate_limit_exempt_paths = [var.edition]
}
