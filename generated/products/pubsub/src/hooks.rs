/* Copied by tfsmith. Edit overrides/pubsub/hooks.rs instead. */ //! Subscriptions.

use tfsmith_rest::hook::prelude::*;

/// The API takes this key, and does not return it.
#[hook]
pub fn ignore_unreturned_key(change: &Change, key: &str) -> bool {
    change.kind == ChangeKind::Entry(key) && change.old.is_empty()
}

/// The official provider adds the export to the mask of every update, even where there is none.
#[hook(json("bigqueryConfig"))]
pub fn mask_bigquery_config(_cx: &mut Context, request: &mut Request) -> Result<()> {
    request.mask.push("bigqueryConfig".to_owned());
    Ok(())
}
