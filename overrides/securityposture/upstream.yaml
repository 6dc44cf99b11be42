# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  revisionIdCustomizeDiff: plan_new_revision
  custom_flatten/securityposture_custom_constraint_name: read_without_revision
  encoders/securityposture_posture: enforce_booleans_only
resources:
  Posture:
    samples:
      # The API adds a revision to a custom constraint's name, which the mock cannot do inside a list.
      policySets.policies.constraint.orgPolicyConstraintCustom: []
releases:
  d57784406a:
    resources:
      Posture:
        samples:
          # It is not sent beside the fields of a list's rule.
          policySets.policies.constraint.orgPolicyConstraint.policyRules.enforce: []
