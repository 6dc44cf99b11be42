# yaml-language-server: $schema=../../docs/definitions.schema.json
name: ExistingZone
legacy_name: google_dns_managed_zone
description: A zone of Cloud DNS, found by its name.
references:
  api: https://cloud.google.com/dns/docs/reference/rest/v1/managedZones
base_url: projects/{{project}}/managedZones
data_source_only: true
bills_project: false
data_source: true
parameters:
  - {name: id, output: true, url_param_only: true, description: The zone's path.}
properties:
  - {name: name, required: true, description: The zone's name in Cloud DNS.}
  - {name: dnsName, output: true, description: 'Its domain, with the closing dot.'}
  - {name: description, output: true, description: What it is for.}
  - {name: managedZoneId, api_name: id, type: Integer, format: int64, output: true, description: Its number.}
  - {name: nameServers, type: Array, item_type: {type: String}, output: true, description: The servers to which its domain must be delegated.}
  - {name: visibility, output: true, description: '`public` or `private`.'}
