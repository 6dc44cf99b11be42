# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Compliance Manager.
hooks:
  encoders/cloudsecuritycompliance_cloudcontrol: set_json("name", "organizations/{{organization}}/locations/{{location}}/cloudControls/{{cloud_control_id}}")
  encoders/cloudsecuritycompliance_framework: set_json("name", "organizations/{{organization}}/locations/{{location}}/frameworks/{{framework_id}}")
  cloudsecuritycomplianceFrameworkCloudControlDetailsHash: identified_by(["name"])
  SuppressMajorRevisionId: same_or_later_revision
  pre_create/cloudsecuritycompliance_pre_create: address_below_parent
  pre_read/cloudsecuritycompliance_pre_read: address_below_parent
  pre_update/cloudsecuritycompliance_pre_update: address_below_parent
  pre_delete/cloudsecuritycompliance_pre_delete: address_below_parent
  post_import/cloudsecuritycompliance_post_import: note_organization
  custom_import/cloudsecuritycompliance_cloudcontrol:
    - import_by(["{{%parent}}/locations/{{location}}/cloudControls/{{cloud_control_id}}"])
    - note_organization
  custom_import/cloudsecuritycompliance_framework:
    - import_by(["{{%parent}}/locations/{{location}}/frameworks/{{framework_id}}"])
    - note_organization
  custom_import/cloudsecuritycompliance_framework_deployment:
    - import_by(["{{%parent}}/locations/{{location}}/frameworkDeployments/{{framework_deployment_id}}"])
    - note_organization
  upgrade_cloud_control_identity_v1: move_state("parent", "organization", "organizations/")
  upgrade_framework_identity_v1: move_state("parent", "organization", "organizations/")
  upgrade_framework_deployment_identity_v1: move_state("parent", "organization", "organizations/")

releases:
  d57784406a:
    hooks:
      encoders/cloudsecuritycompliance_cloudcontrol: name_below_parent
      encoders/cloudsecuritycompliance_framework: name_below_parent
