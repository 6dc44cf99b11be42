//! The settings of a protected resource.

use tfsmith_rest::hook::prelude::*;

/// Settings are always there, so a delete empties them.
#[hook(fields("name"))]
pub fn clear_settings(cx: &mut Context) -> Result<()> {
    cx.call(Method::Patch, "{{name}}:iapSettings", json!({}))
        .map(drop)
}
