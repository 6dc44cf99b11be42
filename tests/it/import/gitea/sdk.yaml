# What Gitea's document leaves unsaid, for a product with `typing: sdk`.
product:
  provider: {name: gitea, address: example.com/tfsmith/gitea}
  authentication: {type: api_key, header: Authorization, prefix: 'token '}

resources:
  Repository:
    fields:
      default_branch: {default_from_api: true}

  Team:
    fields:
      # Gitea derives these from `units_map`.
      permission: {output: true, default_from_api: false}
      units: {output: true}

  Webhook:
    fields:
      events: {is_set: true}
