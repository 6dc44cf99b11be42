# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ProjectServiceAccount
description: The service account as which Cloud Storage acts for a project, such as to publish notifications or use keys. The first read creates it.
references:
  api: https://cloud.google.com/storage/docs/json_api/v1/projects/serviceAccount
base_url: projects/{{project}}/serviceAccount
self_link: projects/{{project}}/serviceAccount
id_format: '{{email_address}}'
data_source_only: true
bills_project: false
data_source:
  required: []
  optional: [user_project]
  optional_computed: [project]
custom_code:
  pre_read: set_query_if_set("userProject", "user_project")
parameters:
  - {name: userProject, url_param_only: true, description: The project that pays for the request.}
properties:
  - {name: emailAddress, api_name: email_address, output: true, description: Its address.}
  - {name: member, output: true, custom_flatten: 'read_template("serviceAccount:{{email_address}}")', description: Its name in an IAM policy.}
