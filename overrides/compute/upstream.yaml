resources:
  RegionNetworkFirewallPolicyAssociation:
    faulty_imports: ['{{project}}/{{firewall_policy}}/{{name}}']
