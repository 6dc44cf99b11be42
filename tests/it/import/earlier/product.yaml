# Written by `tfsmith import`. Make changes in the product's override, which outlasts an import.
# checksum: 86a090d21077b4d4
name: Orchard
display_name: Orchard
platform: plain
provider:
  name: orchard
authentication:
  type: bearer
versions:
- name: ga
  base_url: https://north.orchard.example/v1/
