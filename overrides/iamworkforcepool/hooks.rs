//! Workforce pools and their providers.

use tfsmith_rest::camel_case;
use tfsmith_rest::hook::prelude::*;

/// The API gives only a secret's thumbprint. While that stays the same, so does the secret.
#[hook]
pub fn flatten_secret(site: &Site, json: &Json) -> Result<Value> {
    if json.is_empty() {
        return Ok(Value::Null);
    }
    let (known, thumbprint) = (site.current().at("0"), json.text("thumbprint"));
    // The block also holds the version of a write-only secret, of which the API knows nothing.
    let mut secret = Value::Map(known.entries().clone());
    if known.at("thumbprint").as_str() != thumbprint {
        secret.put("plain_text", Value::Null);
    }
    secret.put("thumbprint", thumbprint.into());
    Ok(vec![secret].into())
}

/// Stores the thumbprints of the secrets that were just sent, so that the next read keeps those.
#[hook(fields(
    "oidc.client_secret.value.thumbprint",
    "extra_attributes_oauth2_client.client_secret.value.thumbprint",
    "extended_attributes_oauth2_client.client_secret.value.thumbprint"
))]
pub fn learn_thumbprints(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let secret_of = |client: &str| format!("{client}.0.client_secret.0.value.0");
    let mut clients = vec![
        "oidc",
        "extra_attributes_oauth2_client",
        "extended_attributes_oauth2_client",
    ];
    clients.retain(|client| !cx.get(&secret_of(client)).at("plain_text").is_empty());
    if clients.is_empty() {
        return Ok(());
    }
    let provider = cx.fetch()?.context("a read does not find the provider")?;
    for client in clients {
        let thumbprint = provider[camel_case(client)].text("clientSecret.value.thumbprint");
        cx.set(&format!("{}.thumbprint", secret_of(client)), thumbprint)?;
    }
    Ok(())
}
