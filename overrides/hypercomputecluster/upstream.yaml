# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  resourceHypercomputeclusterClusterResourceHash: identified_by(["id"])
