//! Applications and service projects.

use tfsmith_rest::hook::prelude::*;

/// An application is global in both scope and location, or in neither.
#[hook(fields("location", "scope.type"))]
pub fn check_scope(_client: &Client, plan: &mut Plan) -> Result<()> {
    let (location, scope) = (plan.get("location"), plan.get("scope.0.type"));
    let changed = plan.has_change("location") || plan.has_change("scope.0.type");
    if changed && location.is_known() && scope.is_known() {
        let (location, scope) = (location.as_str(), scope.as_str());
        ensure!(
            (location == "global") == (scope == "GLOBAL"),
            "the scope {scope} does not fit the location {location:?}: GLOBAL and \"global\" go only with each other"
        );
    }
    Ok(())
}

/// For an attribute whose value is never used.
#[hook(sees_unknown)]
pub fn never_differs(_change: &Change) -> bool {
    true
}
