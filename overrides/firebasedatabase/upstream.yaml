# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  decoders/firebase_database_instance: gone_when("state", ["DELETED"])
  post_create/firebase_database_instance: disable_if_desired
  pre_update/firebase_database_instance: switch_instead
  pre_delete/firebase_database_instance: [disable_first, 'skip_when("type", "DEFAULT_DATABASE")']
resources:
  Instance:
    samples:
      # The other type is never deleted.
      type: USER_DATABASE
    mock:
      sets: {state: ACTIVE}
      replies:
        - {request: 'POST {{%instance}}:disable', body: {}}
