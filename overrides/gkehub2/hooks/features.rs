//! Features of a fleet.

use tfsmith_rest::hook::prelude::*;

const FEATURE: &str = "projects/{{project}}/locations/{{location}}/features/{{name}}";

/// A fleet has some features from the start, and those are updated instead.
#[hook]
pub fn adopt_existing_feature(cx: &mut Context, request: &mut Request) -> Result<()> {
    tfsmith_google::hooks::update_if_present(cx, request, FEATURE)
}

/// Role binding actuation cannot be turned off, so it only loses its custom roles.
#[hook(fields("name"))]
pub fn reset_permanent_feature(cx: &mut Context, request: &mut Request) -> Result<()> {
    const ROLES: &str = "spec.rbacrolebindingactuation.allowedCustomRoles";
    if cx.text("name") != "rbacrolebindingactuation" {
        return Ok(());
    }
    request.method = Method::Patch;
    request.body.set(ROLES, json!([]));
    request.add_mask(ROLES);
    Ok(())
}
