//! Connections to other databases.

use tfsmith_rest::hook::prelude::*;

/// The API returns a login without the text of its password.
#[hook(fields("configuration.authentication.username_password.password.plaintext"))]
pub fn read_login(site: &Site, json: &Json) -> Result<Value> {
    let mut login = json.clone();
    if !login.is_empty() {
        login.set(
            "password.plaintext",
            site.current().at("0.password.0.plaintext").as_str(),
        );
    }
    site.flatten(&login)
}

/// A database's credential is never returned, but is always there, so an import gives an empty one.
#[hook]
pub fn keep_credential(site: &Site, _json: &Json) -> Result<Value> {
    let credential = site.current().at("0").entries().clone();
    Ok(vec![Value::Map(credential)].into())
}
