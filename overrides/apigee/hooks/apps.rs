//! Developers' apps, whose products and scopes belong to their keys.

use std::collections::BTreeSet;

use tfsmith_rest::escape_segment;
use tfsmith_rest::hook::prelude::*;

const APP: &str = "{{org_id}}/developers/{{developer_email}}/apps/{{name}}";

/// What an update of the app may carry. With products in it, the API would issue a new key.
const OWN_SETTINGS: [&str; 6] = [
    "name",
    "app_family",
    "callback_url",
    "key_expires_in",
    "status",
    "attributes",
];

/// What an app was created with comes back inside its first credential.
#[hook(json("keyExpiresIn", "scopes", "apiProducts"))]
pub fn decode_developer_app(_cx: &mut Context, app: &mut Json) -> Result<()> {
    let Some(credential) = app.items("credentials").first().cloned() else {
        return Ok(());
    };
    app.set("keyExpiresIn", credential["expiresAt"].clone());
    app.set("scopes", credential["scopes"].clone());
    if credential["apiProducts"].is_array() {
        app.set("apiProducts", products_of(&credential).collect::<Json>());
    }
    Ok(())
}

/// An app has the products and scopes of all its credentials.
#[hook(json("scopes", "apiProducts"))]
pub fn gather_grants(_cx: &mut Context, app: &mut Json) -> Result<()> {
    let credentials = app.items("credentials");
    if !credentials.is_empty() {
        let (products, scopes) = grants_of(credentials);
        app.set("apiProducts", products);
        app.set("scopes", scopes);
    }
    Ok(())
}

fn grants_of(credentials: &[Json]) -> (Json, Json) {
    let products: BTreeSet<_> = credentials.iter().flat_map(products_of).collect();
    let scopes = credentials.iter().flat_map(|key| key.items("scopes"));
    let scopes: BTreeSet<_> = scopes.filter_map(Json::as_str).collect();
    (json!(products), json!(scopes))
}

fn products_of(credential: &Json) -> impl Iterator<Item = &str> {
    let products = credential.items("apiProducts").iter();
    products.filter_map(|product| product["apiproduct"].as_str())
}

/// An app is always created with a key of the server's making, which the user's own then replaces.
#[hook(fields("consumer_key", "consumer_secret", "api_products", "scopes"))]
pub fn install_own_key(cx: &mut Context, _app: &mut Json) -> Result<()> {
    let own = cx.text("consumer_key");
    if own.is_empty() {
        return Ok(());
    }
    let app = cx.call(Method::Get, APP, Json::Null)?;
    let key = json!({"consumerKey": own, "consumerSecret": cx.text("consumer_secret")});
    cx.call(Method::Post, &format!("{APP}/keys"), key)?;
    if !cx.get("api_products").is_empty() {
        let grants = cx.expand_fields(&["api_products", "scopes"])?;
        cx.send(&key_request(cx, Method::Post, &[own])?.with_body(grants))?;
    }
    let issued = app
        .items("credentials")
        .iter()
        .filter_map(|key| key["consumerKey"].as_str());
    for key in issued.filter(|key| *key != own) {
        match cx.send(&key_request(cx, Method::Delete, &[key])?) {
            Err(error) if !ApiError::is(&error, 404) => return Err(error),
            _ => {}
        }
    }
    Ok(())
}

/// Changes products and scopes on the key that the app has, so that its clients keep working.
#[hook(fields("api_products", "scopes", "credentials.consumer_key"))]
pub fn update_developer_app(cx: &mut Context) -> Result<()> {
    if OWN_SETTINGS.iter().any(|name| cx.has_change(name)) {
        cx.call(Method::Put, APP, cx.expand_fields(&OWN_SETTINGS)?)?;
    }
    if !cx.has_change("api_products") && !cx.has_change("scopes") {
        return Ok(());
    }
    let key = cx.text("credentials.0.consumer_key");
    ensure!(
        !key.is_empty(),
        "the app has no key whose products and scopes could change"
    );
    let (old, new) = (
        texts(cx.prior("api_products")),
        texts(cx.get("api_products")),
    );
    let added = &new - &old;
    if !added.is_empty() {
        cx.send(&key_request(cx, Method::Post, &[key])?.with_body(json!({"apiProducts": added})))?;
    }
    for removed in &old - &new {
        cx.send(&key_request(
            cx,
            Method::Delete,
            &[key, "apiproducts", removed],
        )?)?;
    }
    if cx.has_change("scopes") {
        let scopes: Json = cx.get("scopes").items().iter().map(to_json).collect();
        cx.send(&key_request(cx, Method::Post, &[key])?.with_body(json!({"scopes": scopes})))?;
    }
    Ok(())
}

fn texts(set: &Value) -> BTreeSet<&str> {
    set.items().iter().map(Value::as_str).collect()
}

fn key_request(cx: &Context, method: Method, segments: &[&str]) -> Result<Request> {
    Ok(Request::new(
        method,
        format!("{}/keys/{}", cx.url(APP)?, join_segments(segments)?),
    ))
}

/// A segment that vanished from the path would turn a delete on the key, or on the app.
fn join_segments(segments: &[&str]) -> Result<String> {
    ensure!(
        segments
            .iter()
            .all(|segment| !matches!(*segment, "" | "." | "..")),
        "a key or a product cannot be empty, \".\" or \"..\""
    );
    let escaped: Vec<_> = segments.iter().copied().map(escape_segment).collect();
    Ok(escaped.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_credential_counts_and_no_grant_twice() {
        let credentials = [
            json!({"apiProducts": [{"apiproduct": "a"}], "scopes": ["read"]}),
            json!({}),
            json!({"apiProducts": [{"apiproduct": "b"}, {"apiproduct": "a"}], "scopes": ["read"]}),
        ];
        assert_eq!(
            grants_of(&credentials),
            (json!(["a", "b"]), json!(["read"]))
        );
    }

    #[test]
    fn a_product_cannot_name_another_object() {
        assert_eq!(
            join_segments(&["key", "a/../b c"]).unwrap(),
            "key/a%2F..%2Fb%20c"
        );
        for product in ["", ".", ".."] {
            assert!(join_segments(&["key", "apiproducts", product]).is_err());
        }
    }
}
