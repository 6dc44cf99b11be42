resources:
  TunnelDestGroup:
    faulty_imports: ['{{region}}/destGroups/{{group_name}}']
