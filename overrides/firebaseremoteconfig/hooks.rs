//! A project's template.

use tfsmith_rest::hook::prelude::*;

/// The API refuses a write that does not say which version it replaces.
#[hook]
pub fn overwrite_any_version(_cx: &mut Context, request: &mut Request) -> Result<()> {
    request.set_header("if-match", "*")
}
