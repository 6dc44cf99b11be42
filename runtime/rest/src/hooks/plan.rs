//! Defaults that come from the provider's settings.

use crate::engine::DELETION_POLICY;
use crate::hook::prelude::*;

/// Plans an unconfigured `deletion_policy` as the provider's, or else as `default`.
#[hook(fields("deletion_policy"))]
pub fn plan_deletion_policy(client: &Client, plan: &mut Plan, default: &str) -> Result<()> {
    if !plan.config(DELETION_POLICY).is_null() {
        return Ok(());
    }
    let policy = client.default_for(DELETION_POLICY);
    plan.set(DELETION_POLICY, policy.as_deref().unwrap_or(default))
}

/// Plans the provider's setting of the same name for an attribute that has no value.
/// An object that exists keeps the value that it has.
#[hook]
pub fn plan_platform_default(client: &Client, plan: &mut Plan, field: Field) -> Result<()> {
    if !plan.get(field).is_empty() || !plan.config(field).is_known() {
        return Ok(());
    }
    let default = client
        .default_for(field)
        .with_context(|| format!("{field} is not set: set it here or in the provider block"))?;
    plan.set(field, default)
}
