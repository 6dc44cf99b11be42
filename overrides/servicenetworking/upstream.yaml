# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_create/service_networking_vpc_service_controls: switch_controls
  pre_read/service_networking_vpc_service_controls: address_by_number
resources:
  VPCServiceControls:
    untestable: Its hooks ask another API for the project's number.
