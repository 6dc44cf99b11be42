//! Account keys, which the API shows once.

use tfsmith_rest::hook::prelude::*;

/// No read returns the key, so it is taken from the reply to the create.
#[hook]
pub fn keep_key(cx: &mut Context, reply: &mut Json) -> Result<()> {
    cx.flatten_body(reply)
}

/// Reads base64 without its padding.
#[hook]
pub fn read_unpadded(_site: &Site, json: &Json) -> Result<Value> {
    Ok(json.text("").trim_end_matches('=').into())
}

/// Reads the text inside base64 of the URL alphabet.
#[hook]
pub fn read_mac_key(site: &Site, json: &Json) -> Result<Value> {
    tfsmith_rest::hooks::read_base64(
        site,
        &json!(json.text("").replace('-', "+").replace('_', "/")),
    )
}
