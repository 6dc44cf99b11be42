about: >-
  A project's life. The stand-in's projects have no name, parent or labels when they are read, so each apply writes the name
  again.
api:
  defaults: {done: true, permissions: [billing.resourceAssociations.create]}
config: |
  resource "google_project" "shop" {
    project_id      = "shop"
    name            = "shop"
    org_id          = "123456789"
    billing_account = "000000-000000-000000"
  }
steps:
  - {plan: an unknown policy, edit: {org_id: "deletion_policy = \"KEEP\"\n  org_id"}, fails: deletion_policy}
  - apply: create
  - {apply: move into a folder, edit: {'org_id          = "123456789"': 'folder_id = "folders/1001"'}}
  - {apply: bill another account, edit: {000000-000000-000000: 000000-000000-00000B}}
  - {apply: label, edit: {folder_id: "labels = { team = \"web\" }\n  folder_id"}}
  - {plan: tags replace it, edit: {folder_id: "tags = { \"tagKeys/1\" = \"tagValues/2\" }\n  folder_id"}}
  - import: google_project.shop
  - {import: google_project.shop, id: '123456789012', fails: '123456789012'}
  - {destroy: prevented by default, fails: deletion_policy}
  - {apply: allow the destroy, edit: {folder_id: "deletion_policy = \"DELETE\"\n  folder_id"}}
  - destroy: destroy
