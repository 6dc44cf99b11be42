# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  policyOrchestratorCustomizeDiff: refuse_mixed_selectors
releases:
  d57784406a:
    resources:
      # A selector takes only one of its two blocks.
      PolicyOrchestrator:
        samples: {orchestrationScope.selectors.resourceHierarchySelector: []}
      PolicyOrchestratorForFolder:
        samples: {orchestrationScope.selectors.locationSelector: []}
      PolicyOrchestratorForOrganization:
        samples: {orchestrationScope.selectors.locationSelector: []}
