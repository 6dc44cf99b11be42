variable "edition" {
  type = string
}

locals {
  first = var.edition == "first"
}

resource "gitea_organization" "it" {
  username    = "bakers"
  description = "The ${var.edition} edition"
  visibility  = local.first ? "public" : "limited"
  website     = local.first ? "https://bakers.example" : null
}

resource "gitea_repository" "it" {
  org         = gitea_organization.it.username
  name        = "recipes"
  description = "The ${var.edition} edition"
  private     = local.first
  has_wiki    = !local.first # Only an update accepts this.
}

resource "gitea_team" "it" {
  org         = gitea_organization.it.username
  name        = "${var.edition}-shift"
  description = "The ${var.edition} edition"
  units_map   = { "repo.code" = local.first ? "read" : "write", "repo.issues" = "read" }
}

resource "gitea_label" "it" {
  owner       = gitea_organization.it.username
  repo        = gitea_repository.it.name
  name        = "burnt"
  color       = local.first ? "aa0000" : "0000aa"
  description = "The ${var.edition} edition"
}

resource "gitea_webhook" "it" {
  owner         = gitea_organization.it.username
  repo          = gitea_repository.it.name
  type          = "gitea"
  active        = false
  branch_filter = var.edition
  events        = local.first ? ["push"] : ["push", "release"]
  config        = { url = "http://127.0.0.1:1/${var.edition}", content_type = "json" }
}
