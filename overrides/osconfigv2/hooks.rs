//! Policy orchestrators.

use tfsmith_rest::hook::prelude::*;

/// A selector chooses by location or by hierarchy. The schema cannot say so inside a list.
#[hook(fields(
    "orchestration_scope.selectors.location_selector",
    "orchestration_scope.selectors.resource_hierarchy_selector"
))]
pub fn refuse_mixed_selectors(_client: &Client, plan: &mut Plan) -> Result<()> {
    for selector in plan.get("orchestration_scope.0.selectors").items() {
        ensure!(
            selector.at("location_selector").is_empty()
                || selector.at("resource_hierarchy_selector").is_empty(),
            "location_selector and resource_hierarchy_selector each need a `selectors` block of their own"
        );
    }
    Ok(())
}
