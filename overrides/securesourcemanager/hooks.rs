//! Instances.

use tfsmith_rest::hook::prelude::*;

/// For the releases in which `deletion_policy` is a field of the definition's own.
#[hook(fields("deletion_policy"))]
pub fn follow_deletion_policy(cx: &mut Context, request: &mut Request) -> Result<()> {
    ensure!(
        cx.text("deletion_policy") != "PREVENT",
        "deletion_policy is PREVENT; set it to DELETE and apply that first"
    );
    tfsmith_rest::hooks::skip_when(cx, request, "deletion_policy", "ABANDON")
}
