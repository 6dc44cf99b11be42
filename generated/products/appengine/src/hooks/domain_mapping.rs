/* Copied by tfsmith. Edit overrides/appengine/hooks/domain_mapping.rs instead. */ //! For Magic Modules' definition of a domain mapping, whose replies may leave out the TLS settings.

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
    // A new mapping must still be told.
    !change.prior.is_null()
        && change.prior.at("ssl_settings").is_empty()
        && settings.at("ssl_management_type").as_str() == "MANUAL"
        && settings.at("certificate_id").is_known()
        && settings.at("certificate_id").is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn manual_settings_are_hidden_from_an_update_and_sent_in_a_create() {
        let proposed = Value::from(json!({"ssl_settings": [{"ssl_management_type": "MANUAL"}]}));
        let hides = |prior: Json| {
            let path = "ssl_settings.0.ssl_management_type";
            manual_without_certificate(&Change::at(path, &prior.into(), &proposed))
        };
        assert!(hides(json!({"ssl_settings": []})));
        assert!(!hides(Json::Null));
        assert!(!hides(
            json!({"ssl_settings": [{"ssl_management_type": "AUTOMATIC"}]})
        ));
    }
}
