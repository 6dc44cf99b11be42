# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  custom_create/service_networking_vpc_service_controls: switch_controls
  pre_read/service_networking_vpc_service_controls: address_by_number
resources:
  VPCServiceControls:
    untestable: It is a switch of a network, with a request for each position.
    mock:
      replies:
        - {request: 'PATCH services/{{service}}:enableVpcServiceControls', body: {done: true, response: {}}}
        - {request: 'PATCH services/{{service}}:disableVpcServiceControls', body: {done: true, response: {}}}
        - {request: 'GET {{%network}}/vpcServiceControls', body: {enabled: true}}
