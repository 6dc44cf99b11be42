variable "edition" {
  type = string
}

variable "full" {
  type = bool
}

locals {
  first = var.edition == "first"
  note  = var.full ? "A note" : null
}

resource "gitea_organization" "it" {
  username    = "bakers"
  description = "The ${var.edition} edition"
  visibility  = local.first ? "public" : "limited"
  website     = var.full ? "https://bakers.example" : null
}

resource "gitea_organization_label" "it" {
  org         = gitea_organization.it.username
  name        = "${var.edition}-batch"
  color       = "00aa00"
  description = local.note
}

resource "gitea_team" "it" {
  org         = gitea_organization.it.username
  name        = "${var.edition}-shift"
  description = local.note
  units_map   = { "repo.code" = local.first ? "read" : "write", "repo.issues" = "read" }
}

resource "gitea_team_member" "it" {
  team_id  = basename(gitea_team.it.id) # With the SDK's typing, the id is a path.
  username = "baker"
}

resource "gitea_org_repository" "it" {
  org         = gitea_organization.it.username
  name        = "recipes"
  description = local.note
  website     = "https://${var.edition}.example" # Only an update accepts this.
  has_wiki    = !local.first
}

resource "gitea_repository_label" "it" {
  owner       = gitea_org_repository.it.org
  repo        = gitea_org_repository.it.name
  name        = "${var.edition}-bake"
  color       = local.first ? "aa0000" : "0000aa"
  description = local.note
}

resource "gitea_repository_milestone" "it" {
  owner       = gitea_org_repository.it.org
  repo        = gitea_org_repository.it.name
  title       = "The ${var.edition} edition"
  description = local.note
}

resource "gitea_webhook" "it" {
  owner                = gitea_org_repository.it.org
  repo                 = gitea_org_repository.it.name
  type                 = "gitea"
  active               = false
  branch_filter        = var.edition
  authorization_header = local.note
  events               = local.first ? ["push"] : ["push", "release"]
  config               = { url = "http://127.0.0.1:1/${var.edition}", content_type = "json" }
}
