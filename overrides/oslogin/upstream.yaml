# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  pre_create/os_login_ssh_public_key: set_query_if_set("projectId", "project")
  post_create/sshkeyfingerprint_and_sleep: [find_fingerprint, pause_after(10)]
resources:
  SSHPublicKey:
    mock:
      sets:
        loginProfile: {sshPublicKeys: {own: {key: '{{object.key}}', fingerprint: '{{fingerprint}}'}}}
