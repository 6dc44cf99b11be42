# Written by `tfsmith import`. Make changes in the product's override, which outlasts an import.
# checksum: 05fa4ebf6b458842
name: Aquarium
display_name: Aquarium
platform: plain
provider:
  name: aquarium
authentication:
  type: bearer
versions:
- name: ga
  base_url: https://aquarium.example/
