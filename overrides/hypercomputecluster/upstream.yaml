hooks:
  resourceHypercomputeclusterClusterResourceHash: identified_by(["id"])
