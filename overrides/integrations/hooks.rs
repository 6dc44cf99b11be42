//! Clients and their credentials.

use tfsmith_rest::camel_case;
use tfsmith_rest::hook::prelude::*;

/// The certificate is a parameter of the call, and no part of the object.
#[hook(fields("client_certificate"))]
pub fn send_certificate_in_query(_cx: &mut Context, request: &mut Request) -> Result<()> {
    let certificate = request.body.remove("client_certificate");
    for name in ["ssl_certificate", "encrypted_private_key", "passphrase"] {
        if let Some(text) = certificate[name].as_str() {
            request.set_query(&format!("clientCertificate.{}", camel_case(name)), text);
        }
    }
    Ok(())
}

/// The API still calls integrations workflows.
#[hook(json("createSampleIntegrations"))]
pub fn rename_samples(_cx: &mut Context, request: &mut Request) -> Result<()> {
    request
        .body
        .move_to("createSampleIntegrations", "createSampleWorkflows");
    Ok(())
}
