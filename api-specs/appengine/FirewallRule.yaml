# yaml-language-server: $schema=../../docs/definitions.schema.json
name: FirewallRule
description: Allows or denies requests to an App Engine application by the address that they come from.
references:
  api: https://cloud.google.com/appengine/docs/admin-api/reference/rest/v1/apps.firewall.ingressRules
base_url: apps/{{project}}/firewall/ingressRules
self_link: apps/{{project}}/firewall/ingressRules/{{priority}}
update_verb: PATCH
update_mask: true
parameters:
  - name: priority
    type: Integer
    description: >-
      The rule's place in the order, which also identifies it: from 1, tried first, to 2147483646. The first
      rule that matches applies.
    sample: 1000
properties:
  - name: description
    type: String
    description: What the rule is for, in up to 400 characters.
  - name: sourceRange
    type: String
    description: 'The addresses that it covers: one address, a range in CIDR notation, or `*` for all.'
    required: true
    sample: 192.0.2.0/24
  - name: action
    type: Enum
    description: What happens to a request that matches.
    required: true
    enum_values: [UNSPECIFIED_ACTION, ALLOW, DENY]
    sample: ALLOW
