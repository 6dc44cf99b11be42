data "gitea_team_member" "by_id" {
  team_id  = gitea_team_member.it.team_id
  username = "baker"
}

data "gitea_repository_label" "by_name" {
  owner = "bakers"
  repo  = "recipes"
  name  = "second-bake"
}

data "gitea_teams" "list" {
  org = "bakers"
}

data "gitea_org_repository" "by_path" {
  org  = "bakers"
  name = "recipes"
}

output "found" {
  value = {
    by_id     = data.gitea_team_member.by_id.email
    by_name   = data.gitea_repository_label.by_name.color
    list      = sort(data.gitea_teams.list.items[*].name)
    by_path   = data.gitea_org_repository.by_path.website
  }
}
