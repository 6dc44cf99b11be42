# Where the Google provider differs on purpose from the official 7.33.0. docs/comparing.md has the format.

# Failures

- resource: '*'
  during: update with *
  at: ['state.*', 'identity.*']
  reason: >-
    After a failed update the official provider stores planned values that were never applied, and so hides the change from
    the next plan if no read brings them back. Ours keeps the prior ones.

- resource: '*'
  during: ['create with 404 at GET *', 'update with 404 at GET *', 'create with 404 at POST *:get*', 'update with 404 at POST *:get*']
  at: [object, outcome, requests]
  reason: >-
    An object that was just written may not be readable yet. The official provider forgets it and skips the writes that
    remain. Ours looks again, and keeps it in state.

- resource: '*'
  during: [create, update]
  at: object
  ours: in state
  reason: >-
    The API took the write, and no read finds the object. Both fail, but the official provider also forgets the object.

- resource: '*'
  during: create with 403 at GET *operations/*
  at: object
  ours: in state
  reason: An operation that cannot be polled may well succeed. The official provider forgets its object, and ours keeps it.

- resource: '*'
  during: create with *
  at: identity.*
  other: 'null'
  reason: An object that a failed create leaves in state has its identity, which the official provider sets only at the end.

- resource: '*'
  at: process
  ours: answers
  other: crashes*
  reason: The official provider panics on some empty blocks and absent values.

- resource: '*'
  at: ['request.header.x-goog-api-client', 'read.header.x-goog-api-client', 'request.query.prettyPrint', 'read.query.prettyPrint']
  ours: 'null'
  reason: Google's client libraries add these, which mean nothing to an API.

# Empty text

- resource: '*'
  given: ['*labels = {* = ""*', '*annotations = {* = ""*']
  at: [action, requests, 'request.*', 'plan.*labels*', 'state.*labels*', 'plan.*annotations*', 'state.*annotations*']
  reason: The official provider loses a label whose value is empty, and never settles. Ours plans and sends it.

- resource: '*'
  given: ['* = [""]', '* = [""] (required)']
  at: [outcome, requests, 'request.*', 'state.*', 'plan.*', action, object]
  reason: >-
    The SDK reads empty text in a list as nil, which the official provider then sends as null, drops or fails on. Ours sends
    the text.

- resource: '*'
  given: '* = "" (required)'
  at: [outcome, requests, 'request.*', 'read*', 'state.*', 'identity.*', 'plan.*', object]
  reason: >-
    A required value is empty, so the API refuses the request or cannot name the object. The providers differ in how they
    spell such a request, and in when they give up.

- resource: '*'
  given: deletion_policy = ""
  at: [action, plan.deletion_policy]
  reason: The official provider plans an empty policy as unknown for ever. Ours takes it for unset.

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
  during: [refresh, import]
  at: state.etag
  reason: The official provider stores no new etag for a role that has no members.

# Access Context Manager to Colab

- resource: google_cloud_asset_*_feed
  at: ['request.header.x-goog-user-project', 'read.header.x-goog-user-project']
  ours: 'null'
  reason: After a create of a feed has failed, the official provider leaves `user_project_override` on for all later requests.

# Compute Engine

- resource: [google_compute_ssl_certificate, google_compute_region_ssl_certificate]
  at: '*'
  ours: '*terraform-2*'
  other: '*terraform-2*'
  reason: Each provider makes up the name from the time.

# Config to Gemini

# GKE to Workstations
