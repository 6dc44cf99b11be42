//! TPU machines.

use tfsmith_rest::hook::prelude::*;

const SCOPES: &str = "service_account.0.scope";
const ADDED_SCOPE: &str = "https://www.googleapis.com/auth/pubsub";

/// A machine that chooses its accelerator in neither way gets the smallest.
#[hook(fields("accelerator_type", "accelerator_config"))]
pub fn plan_default_accelerator(_client: &Client, plan: &mut Plan) -> Result<()> {
    let is_unset = |name| plan.get(name).is_empty() && plan.config(name).is_known();
    if is_unset("accelerator_type") && is_unset("accelerator_config") {
        plan.set("accelerator_type", "v2-8")?;
    }
    Ok(())
}

/// The service adds a scope that cannot be removed.
#[hook(fields("service_account.scope"))]
pub fn keep_added_scope(change: &Change) -> bool {
    let is_cleared = change.kind == ChangeKind::Length && change.new.is_empty();
    let proposed = change.proposed_or_prior(SCOPES);
    !is_cleared
        && proposed.is_known()
        && own_scopes(change.prior.at(SCOPES)).eq(own_scopes(proposed))
}

fn own_scopes(scopes: &Value) -> impl Iterator<Item = &str> {
    (scopes.items().iter().map(Value::as_str)).filter(|scope| *scope != ADDED_SCOPE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_added_scope_may_be_left_out() {
        let hides = |old: Json, new: Json| {
            let [prior, proposed] =
                [old, new].map(|scope| from_json(&json!({"service_account": [{"scope": scope}]})));
            keep_added_scope(&Change::at("service_account.0.scope.1", &prior, &proposed))
        };
        assert!(hides(json!(["logs", ADDED_SCOPE]), json!(["logs"])));
        assert!(!hides(json!(["logs", "disks"]), json!(["logs"])));
        assert!(!hides(json!(["logs", ADDED_SCOPE]), json!(["disks"])));
    }
}
