# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  update_encoder/org_policy_custom_constraint: attribute_to_json("resource_types", "resourceTypes")
  resourceOrgPolicyPolicySpecRulesDiffSuppress: same_in_any_order("spec.0.rules")
  resourceOrgPolicyPolicyDryRunSpecRulesDiffSuppress: same_in_any_order("dry_run_spec.0.rules")
  resourceOrgpolicyPolicyRulesConditionExpressionDiffSuppress: same_condition
  custom_expand/enum_bool: send_truth
  custom_flatten/enum_bool: read_truth
  encoders/org_policy_policy: shorten_name
  pre_read/org_policy_policy: address_policy
  pre_update/org_policy_policy: mask_changes([("spec", "policy.spec"), ("dry_run_spec", "policy.dryRunSpec")])
  IsOrgpolicyRetryableError: is_parent_too_new
resources:
  Policy:
    mock:
      wrapped_in: [policy]
    samples:
      spec.rules.allowAll: 'TRUE'
      spec.rules.denyAll: 'TRUE'
      spec.rules.enforce: 'TRUE'
      dryRunSpec.rules.allowAll: 'TRUE'
      dryRunSpec.rules.denyAll: 'TRUE'
      dryRunSpec.rules.enforce: 'TRUE'
