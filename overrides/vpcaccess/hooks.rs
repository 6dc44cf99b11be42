//! Connectors.

use tfsmith_rest::hook::prelude::*;

/// A limit can only rise. One that is unknown may turn out lower, and by then a plan cannot change.
#[hook]
pub fn replace_unless_raised(client: &Client, plan: &mut Plan, field: Field) -> Result<()> {
    if !plan.config(field).is_known() && !plan.prior(field).is_empty() {
        plan.force_replace(field);
    }
    tfsmith_rest::hooks::replace_if_smaller(client, plan, field)
}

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
