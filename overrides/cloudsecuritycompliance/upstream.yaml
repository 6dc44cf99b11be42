# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Compliance Manager.
hooks:
  encoders/cloudsecuritycompliance_cloudcontrol: set_json("name", "organizations/{{organization}}/locations/{{location}}/cloudControls/{{cloud_control_id}}")
  encoders/cloudsecuritycompliance_framework: set_json("name", "organizations/{{organization}}/locations/{{location}}/frameworks/{{framework_id}}")
