# yaml-language-server: $schema=../../docs/definitions.schema.json
# Magic Modules' names for the hooks of Container Analysis.
hooks:
  encoders/containeranalysis_attestation_field_name: encode_note
  decoders/containeranalysis_attestation_field_name: decode_note
  encoders/containeranalysis_occurrence: encode_occurrence
  decoders/containeranalysis_occurrence: decode_occurrence
  update_encoder/containeranalysis_occurrence:
    - attribute_to_json("note_name", "noteName")
    - encode_occurrence

resources:
  Note:
    samples:
      # The update mask names the authority as the beta API does, which the mock does not translate.
      attestationAuthority.hint.humanReadableName: attestor
