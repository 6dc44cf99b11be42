# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  IsCodeRepositoryIndexUnreadyError: error_mentions(409, "parent resource not in ready state")
  IsRepositoryGroupQueueError: error_mentions(409, "unable to queue the operation")
