# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Agentic Applications.
hooks:
  encoder/agenticapplications_analyst_agent_persona: >-
    set_json("name", "projects/{{project}}/locations/{{location}}/analystAgentPersonas/{{analyst_agent_persona_id}}")

resources:
  AnalystAgentPersona:
    # A read drops what is never returned from a repeated block, as in the official provider.
    samples: {mcpDataSources.apiKey: [], mcpDataSources.clientSecret: []}
