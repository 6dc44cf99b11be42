//! Connectors.

use tfsmith_rest::hook::prelude::*;

/// The API takes the limits on instances only as a pair.
#[hook(fields("min_instances", "max_instances"))]
pub fn send_both_limits(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.has_change("min_instances") || cx.has_change("max_instances") {
        for (name, field) in [
            ("max_instances", "maxInstances"),
            ("min_instances", "minInstances"),
        ] {
            request.body.set(field, cx.get(name).as_int());
            request.add_mask(field);
        }
    }
    Ok(())
}
