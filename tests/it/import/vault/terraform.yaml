# How to sign in, which Vault's document does not say.
product:
  provider: {name: vault, address: example.com/tfsmith/vault}
  authentication: {type: bearer}
