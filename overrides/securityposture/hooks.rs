//! Postures, of which each change makes a revision.

use tfsmith_rest::hook::prelude::*;

const REVISION_LENGTH: usize = 8;

/// What refers to the revision must wait for the new one.
#[hook(fields("description", "state", "policy_sets", "revision_id"))]
pub fn plan_new_revision(_client: &Client, plan: &mut Plan) -> Result<()> {
    if ["description", "state", "policy_sets"]
        .into_iter()
        .any(|name| plan.has_change(name))
    {
        plan.set("revision_id", Value::Unknown)?;
    }
    Ok(())
}

/// The API ends a custom constraint's name with the revision's id.
#[hook]
pub fn read_without_revision(_site: &Site, json: &Json) -> Result<Value> {
    let name = json.text("");
    Ok(name
        .get(..name.len().saturating_sub(REVISION_LENGTH))
        .unwrap_or(name)
        .into())
}
