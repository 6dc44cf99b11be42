//! For Magic Modules' definition of a domain mapping, whose replies may leave out the TLS settings.

use tfsmith_rest::hook::prelude::*;

/// Keeps the kind of certificate management where the reply lacks it.
#[hook(
    fields("ssl_settings.ssl_management_type"),
    json("sslSettings.sslManagementType")
)]
pub fn decode_domain_mapping(cx: &mut Context, body: &mut Json) -> Result<()> {
    if body["sslSettings"]["sslManagementType"].is_null() {
        let known = cx.text("ssl_settings.0.ssl_management_type");
        body.set("sslSettings.sslManagementType", known);
    }
    Ok(())
}

/// Manual management with no certificate comes back as no settings at all.
#[hook(fields("ssl_settings.ssl_management_type", "ssl_settings.certificate_id"))]
pub fn manual_without_certificate(change: &Change) -> bool {
    let settings = change.proposed.at("ssl_settings.0");
    change.kind == ChangeKind::Length
        && change.old.is_empty()
        && settings.at("ssl_management_type").as_str() == "MANUAL"
        && settings.at("certificate_id").is_empty()
}
