//! Deployment Manager's hooks.

use tfsmith_rest::hook::prelude::*;

/// A preview cannot be updated, and a deployment cannot become one.
#[hook(fields("preview", "target", "labels"))]
pub fn replace_changed_preview(_client: &Client, plan: &mut Plan) -> Result<()> {
    if plan.get("preview").as_bool() {
        for path in ["preview", "target", "labels"] {
            plan.force_replace(path);
        }
    }
    Ok(())
}

/// A failed deployment stays, and would be in the way of the next attempt.
#[hook]
pub fn delete_failed_deployment(cx: &mut Context) -> Result<()> {
    if cx.fetch()?.is_some() {
        cx.standard_delete()?;
    }
    cx.set_id("");
    Ok(())
}
