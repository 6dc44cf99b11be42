# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of App Hub.
hooks:
  apphubApplicationCustomizeDiff: check_scope
  # The attachment's id names the service project, so the attribute decides nothing.
  ServiceProjectDiffSuppress: never_differs
  custom_expand/apphub_service_project: send_template("projects/{{service_project_attachment_id}}")
  custom_flatten/apphub_service_project: read_template("")
  custom_flatten/apphub_extended_metadata: read_extended_metadata

resources:
  Application:
    data_source: {required: [project, application_id, location], optional: []}
    samples: {scope.type: REGIONAL}
