//! Instances.

use tfsmith_rest::hook::prelude::*;

/// The policy `FORCE` deletes an instance with all that it holds.
#[hook(fields("deletion_policy"))]
pub fn force_by_policy(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.text("deletion_policy") == "FORCE" {
        request.set_query("force", "True");
    }
    Ok(())
}
