//! Auth providers.

use tfsmith_rest::hook::prelude::*;

const KINDS: [&str; 3] = [
    "auth_provider_type_params.0.api_key",
    "auth_provider_type_params.0.two_legged_oauth",
    "auth_provider_type_params.0.three_legged_oauth",
];

/// A provider cannot change to another way of authenticating.
#[hook(fields("auth_provider_type_params"))]
pub fn replace_on_new_kind(_client: &Client, plan: &mut Plan) -> Result<()> {
    for kind in KINDS {
        if !plan.prior(kind).is_empty() && plan.get(kind).is_empty() {
            plan.force_replace(kind);
        }
    }
    Ok(())
}

/// A deleted provider can be read until it expires.
#[hook(json("deleted"))]
pub fn gone_when_deleted(_cx: &mut Context, provider: &mut Json) -> Result<()> {
    if provider["deleted"] == true {
        *provider = Json::Null;
    }
    Ok(())
}
