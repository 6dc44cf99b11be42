//! Container Analysis' hooks. A note has the beta API's shape in Terraform, and an occurrence v1's.

use tfsmith_rest::hook::prelude::*;

const SIGNED: &str = "attestation.attestation.genericSignedAttestation";

fn is_beta(cx: &Context) -> bool {
    cx.service().base_url.contains("beta")
}

/// v1 has another name for the authority.
#[hook(json("attestationAuthority"))]
pub fn encode_note(cx: &mut Context, body: &mut Json) -> Result<()> {
    if !is_beta(cx) {
        body["attestation"] = body.remove("attestationAuthority");
    }
    Ok(())
}

/// Undoes [`encode_note`].
#[hook(json("attestationAuthority"))]
pub fn decode_note(cx: &mut Context, body: &mut Json) -> Result<()> {
    if !is_beta(cx) {
        body.move_to("attestation", "attestationAuthority");
    }
    Ok(())
}

/// The beta API nests the resource and the attestation deeper.
#[hook(json("resourceUri", "attestation"))]
pub fn encode_occurrence(cx: &mut Context, body: &mut Json) -> Result<()> {
    if is_beta(cx) {
        body.move_to("resourceUri", "resource.uri");
        let mut attestation = body.remove("attestation");
        if !attestation.is_null() {
            attestation.set("contentType", "SIMPLE_SIGNING_JSON");
            body.set(SIGNED, attestation);
        }
    }
    Ok(())
}

/// Undoes [`encode_occurrence`].
#[hook(json("resourceUri", "attestation"))]
pub fn decode_occurrence(cx: &mut Context, body: &mut Json) -> Result<()> {
    if is_beta(cx) {
        body.move_to("resource.uri", "resourceUri");
        body.move_to(SIGNED, "attestation");
    }
    Ok(())
}
