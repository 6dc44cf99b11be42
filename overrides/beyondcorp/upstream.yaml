# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of BeyondCorp.
hooks:
  upgrade_app_gateway_v0: fill_state("terraform_labels", "labels")
  beyondcorpSecurityGatewayHubsHash: identified_by(["region"])
