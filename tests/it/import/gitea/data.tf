data "gitea_organization_team_member" "by_id" {
  team_id  = gitea_organization_team_member.it.team_id
  username = "baker"
}

data "gitea_repository_label" "by_name" {
  owner = "baker"
  repo  = "recipes"
  name  = "second-bake"
}

data "gitea_organization_teams" "list" {
  org = "bakers"
}

data "gitea_repository" "singleton" {
  owner = "baker"
  repo  = "recipes"
}

output "found" {
  value = {
    by_id     = data.gitea_organization_team_member.by_id.email
    by_name   = data.gitea_repository_label.by_name.color
    list      = sort(data.gitea_organization_teams.list.items[*].name)
    singleton = data.gitea_repository.singleton.description
  }
}
