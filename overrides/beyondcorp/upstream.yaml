# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of BeyondCorp.
hooks:
  upgrade_app_gateway_v0: fill_state("terraform_labels", "labels")
  beyondcorpSecurityGatewayHubsHash: identified_by(["region"])
resources:
  AppConnection:
    data_source: true
  AppConnector:
    data_source: true
  AppGateway:
    data_source: true
  SecurityGateway:
    data_source:
      required: [security_gateway_id]
      before_read: set_attribute("location", "global")
