# Where the Google provider differs on purpose from the official 7.33.0: see docs/comparing.md.

# Failures

- resource: '*'
  during: ['update with *']
  at: ['state.*', 'identity.*']
  reason: >-
    After a failed update the official provider stores planned values that were never applied, and so hides the change from
    the next plan if no read brings them back. Ours keeps the prior ones.

- resource: '*'
  during: ['create with 404 at GET *', 'update with 404 at GET *']
  at: object
  ours: in state
  reason: An object that was just written may not be readable yet. The official provider forgets it, and ours looks again.

# Empty text

- resource: '*'
  given: ['*labels = {* = ""*', '*annotations = {* = ""*']
  at: [action, requests, 'request.*', 'plan.*labels*', 'state.*labels*', 'plan.*annotations*', 'state.*annotations*']
  reason: The official provider loses a label whose value is empty, and never settles. Ours plans and sends it.

- resource: '*'
  given: deletion_policy = ""
  at: [action, plan.deletion_policy]
  reason: The official provider plans an empty policy as unknown for ever. Ours takes it for unset.

# More failures

- resource: '*'
  during: 'create with 403 at GET *operations/*'
  at: object
  ours: in state
  reason: An operation that cannot be polled may well succeed. The official provider forgets its object, and ours keeps it.

- resource: '*'
  during: ['create with 404 at POST *:get*', 'update with 404 at POST *:get*']
  at: object
  ours: in state
  reason: As for a read by GET, ours does not forget an object that it has just written.

- resource: '*'
  at: process
  ours: answers
  other: crashes*
  reason: The official provider panics on some empty blocks and absent values.

- resource: '*'
  at: ['request.header.x-goog-api-client', 'read.header.x-goog-api-client', 'request.query.prettyPrint', 'read.query.prettyPrint']
  reason: Google's client libraries add these, which mean nothing to an API.

# IAM

- resource: ['*_iam_member', '*_iam_binding', '*_iam_policy']
  during: ['create with 40* at *getIamPolicy*', 'update with 40* at *getIamPolicy*', 'destroy with 40* at *getIamPolicy*']
  at: [object, outcome]
  reason: >-
    The read that follows a write fails. The official provider then forgets a grant that it made, and keeps one that it
    removed. Ours keeps what it wrote in state, and needs no read after a removal.

- resource: ['*_iam_member', '*_iam_binding', '*_iam_policy']
  during: destroy with 404 at *
  at: [object, outcome]
  reason: An object that is gone has no policy to clear. The official provider fails for it.

- resource: '*_iam_binding'
  during: refresh
  at: state.etag
  reason: The official provider keeps an old etag for a role that has lost all its members.
