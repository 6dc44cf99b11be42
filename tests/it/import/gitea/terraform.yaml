# How to sign in, which Gitea's document says only in prose.
product:
  provider: {name: gitea, address: example.com/tfsmith/gitea}
  authentication: {type: api_key, header: Authorization, prefix: 'token '}

resources:
  Webhook:
    fields:
      # Gitea gives these in any order, which a few reads do not always show.
      events: {is_set: true}
