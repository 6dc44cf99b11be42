/* Copied by tfsmith. Edit overrides/bigquery/hooks/dataset.rs instead. */ //! Datasets, and the policies on their rows.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::{matches_regex, string_len_between};

/// An id has up to 1,024 letters, digits and underscores.
#[hook]
pub fn validate_dataset_id(id: &Value) -> Result<()> {
    string_len_between(id, 1, 1024)?;
    matches_regex(id, "^[0-9A-Za-z_]+$")
}

/// An empty collation is a choice, where other computed attributes take empty for unset.
#[hook(fields("default_collation"))]
pub fn plan_cleared_collation(_client: &Client, plan: &mut Plan) -> Result<()> {
    if *plan.config("default_collation") == Value::from("")
        && !plan.prior("default_collation").is_empty()
    {
        plan.set("default_collation", "")?;
    }
    Ok(())
}

/// Sends a configured collation even if it is empty.
#[hook]
pub fn send_collation(site: &Site, planned: &Value) -> Result<Json> {
    match site.context().config(&site.path()) {
        Value::Null => site.expand(planned),
        configured => Ok(to_json(configured)),
    }
}

/// The API deletes a table's last row access policy only by force.
#[hook]
pub fn allow_last_policy(_cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body = json!({"force": true});
    Ok(())
}

/// Other resources may manage the grants, so an update carries them only if they changed.
#[hook(fields("access"))]
pub fn leave_unchanged_access(cx: &mut Context, body: &mut Json) -> Result<()> {
    if !cx.has_change("access") {
        body.remove("access");
    }
    Ok(())
}
