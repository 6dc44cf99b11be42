# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  policyOrchestratorCustomizeDiff: refuse_mixed_selectors
