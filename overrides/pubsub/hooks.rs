//! Subscriptions.

use tfsmith_rest::hook::prelude::*;

/// The API takes this key, and does not return it.
#[hook]
pub fn ignore_unreturned_key(change: &Change, key: &str) -> bool {
    change.kind == ChangeKind::Entry(key) && change.old.is_empty()
}

/// The official provider names the table in every update, and so has the API check it each time.
#[hook(fields("bigquery_config"))]
pub fn mask_bigquery_config(cx: &mut Context, request: &mut Request) -> Result<()> {
    if !cx.get("bigquery_config").is_empty() {
        request.mask.push("bigqueryConfig".to_owned());
    }
    Ok(())
}
