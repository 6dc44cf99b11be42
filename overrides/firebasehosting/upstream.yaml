# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  post_create/firebasehosting_custom_domain_wait_dns_verification: await_verification
  post_create/firebasehosting_release: set_computed_name
  post_create/firebasehosting_version_immediate_finalize: finalize_version
  # A project's default site is there from the start, and cannot be deleted.
  pre_create/firebasehosting_site: update_if_present("projects/{{project}}/sites/{{site_id}}")
  pre_delete/firebasehosting_site: skip_when("type", "DEFAULT_SITE")
resources:
  Release:
    faulty_imports: ['sites/{{site_id}}/releases/{{release_id}}', '{{site_id}}/{{release_id}}']
  Site:
    # An earlier form takes `sites` for the project.
    faulty_imports: ['sites/{{site_id}}']
  Version:
    mock:
      replies:
        - {request: 'PATCH sites/{{site}}/versions/{{version}}', body: {}}
