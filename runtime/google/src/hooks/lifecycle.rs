//! Creates and deletes that go beyond their one request.

use tfsmith_rest::hook::prelude::*;

/// Updates the object at `url` in place of a create, for one that the service may have made itself.
#[hook]
pub fn update_if_present(cx: &mut Context, request: &mut Request, url: &str) -> Result<()> {
    // If the look fails, the create gives the better error.
    if matches!(cx.find(url), Ok(Some(_))) {
        request.skip();
        cx.refresh_id()?;
        cx.standard_update()?;
    }
    Ok(())
}

/// Deletes what a failed create left, which would be in the way of the next attempt.
/// An object that may not be deleted must not leave the state either.
#[hook]
pub fn delete_failed_object(cx: &mut Context) -> Result<()> {
    if cx.text("deletion_policy") == "PREVENT" {
        return Ok(());
    }
    if cx.fetch()?.is_some() {
        cx.standard_delete()?;
    }
    cx.set_id("");
    Ok(())
}

/// With the deletion policy `FORCE`, what an object holds goes with it.
#[hook(fields("deletion_policy"))]
pub fn force_by_policy(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.text("deletion_policy") == "FORCE" {
        request.set_query("force", true);
    }
    Ok(())
}
