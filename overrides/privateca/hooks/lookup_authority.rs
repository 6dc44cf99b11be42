//! What only the data source of a certificate authority gives.

use tfsmith_rest::hook::prelude::*;

const SIGNING_REQUEST: &str = "projects/{{project}}/locations/{{location}}/caPools/{{pool}}\
    /certificateAuthorities/{{certificate_authority_id}}:fetch";

/// The API has a signing request only for a subordinate that waits for its certificate.
#[hook(fields("type", "state"))]
pub fn read_signing_request(cx: &mut Context) -> Result<()> {
    if cx.text("type") != "SUBORDINATE" || cx.text("state") != "AWAITING_USER_ACTIVATION" {
        return Ok(());
    }
    let reply = cx.call(Method::Get, SIGNING_REQUEST, Json::Null)?;
    cx.set("pem_csr", reply.text("pemCsr"))
}
