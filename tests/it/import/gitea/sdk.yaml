# What Gitea's document leaves unsaid, for a product with `typing: sdk`.
product:
  provider: {name: gitea, address: example.com/tfsmith/gitea}
  authentication: {type: api_key, header: Authorization, prefix: 'token '}

resources:
  Team:
    fields:
      # Gitea derives these from `units_map`.
      permission: {output: true, default_from_api: false}
      units: {output: true}

  OrgRepository:
    fields:
      default_branch: {default_from_api: true}

  Webhook:
    fields:
      events: {is_set: true}
