/* Copied by tfsmith. Edit overrides/sql/hooks/certificate.rs instead. */ //! Client certificates.

use tfsmith_rest::NoAnswer;
use tfsmith_rest::hook::prelude::*;

/// The reply holds the operation beside the certificate, and is the only one with the private key.
#[hook]
pub fn issue_certificate(cx: &mut Context) -> Result<()> {
    let _instance = cx.lock_resource()?;
    let reply = cx.perform(&cx.resource()?.create, cx.expand_body()?)?;
    cx.set(
        "sha1_fingerprint",
        reply.text("clientCert.certInfo.sha1Fingerprint"),
    )?;
    cx.set("private_key", reply.text("clientCert.certPrivateKey"))?;
    cx.set("server_ca_cert", reply.text("serverCaCert.cert"))?;
    ensure!(
        !cx.text("sha1_fingerprint").is_empty(),
        "the API's reply has no certificate, though one may have been made"
    );
    let outcome = cx.wait(&reply["operation"]);
    // An operation that could not be followed may well succeed.
    let is_unheard =
        |error: &tfsmith_plugin::Error| error.is::<ApiError>() || error.is::<NoAnswer>();
    if outcome.as_ref().err().is_none_or(is_unheard) || cx.data().ensure_running().is_err() {
        cx.refresh_id()?;
    }
    outcome.map(drop)
}
