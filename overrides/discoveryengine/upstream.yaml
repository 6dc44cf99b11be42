resources:
  Control:
    samples:
      # The update mask leaves it out, so it gets no second value.
      boostAction.dataStore: store
