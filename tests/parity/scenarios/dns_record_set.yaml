about: A record set through changes to its zone. The stand-in knows no changes, so `defaults` and `drift` give what a read finds.
api:
  single: true
  nested: [rrsets]
  defaults:
    id: '1000001'
    status: done
    rrsets: [{name: example.com., type: MX, ttl: 300, rrdatas: [10 mail.example.com., 20 spare.example.com.]}]
config: |
  resource "google_dns_record_set" "mail" {
    managed_zone    = "acme"
    name            = "example.com."
    type            = "MX"
    ttl             = 300
    rrdatas         = ["10 mail.example.com.", "20 spare.example.com."]
    deletion_policy = "DELETE"
  }

steps:
  # The stand-in keeps an object where the first read looks for it, so that read must not be of the change.
  - apply: a create whose change cannot be polled
    release: 7.33.0
    faults: [{method: GET, path: changes, status: 403}]
    fails: injected fault
  - apply: replace it, and take over the records that are there
  - {import: google_dns_record_set.mail}
  - {import: google_dns_record_set.mail, id: acme/example.com./MX}
  - {plan: another order and case, edit: {'"10 mail.example.com.", "20 spare.example.com."': '"20 SPARE.example.com.", "10 mail.example.com."'}}
  - {plan: another name, edit: {'"example.com."': '"eu.example.com."'}}
  - {apply: a record less, replan: false, edit: {', "20 spare.example.com."': ""}}
  - apply: another type
    replan: false
    edit: {'"MX"': '"TXT"', "10 mail.example.com.": "v=spf1"}
  - apply: protect it
    drift: [{path: rrsets, patch: {rrsets: [{name: example.com., type: TXT, ttl: 300, rrdatas: ['"v=spf1"']}]}}]
    edit: {'"DELETE"': '"PREVENT"'}
  - {destroy: refused by the policy, fails: deletion_policy}
  - {apply: release it, edit: {'"PREVENT"': '"DELETE"'}}
  - destroy: for good
