# yaml-language-server: $schema=../../docs/definitions.schema.json
hooks:
  upgrade_model_v0: fill_state("terraform_labels", "labels")
