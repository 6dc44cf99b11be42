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

/// `enforce` is sent even when false, and a rule about a list of values must not have it.
#[hook(json("policySets.policies.constraint.orgPolicyConstraint.policyRules.enforce"))]
pub fn enforce_booleans_only(_cx: &mut Context, posture: &mut Json) -> Result<()> {
    drop_enforce_from_lists(posture);
    Ok(())
}

fn drop_enforce_from_lists(posture: &mut Json) {
    let rules = (posture.items_mut("policySets").iter_mut())
        .flat_map(|set| set.items_mut("policies"))
        .flat_map(|policy| policy.items_mut("constraint.orgPolicyConstraint.policyRules"));
    for rule in rules {
        if ["values", "allowAll", "denyAll"]
            .iter()
            .any(|key| rule.get(key).is_some())
        {
            rule.remove("enforce");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_boolean_rule_keeps_enforce() {
        let posture = |rules: Json| {
            let constraint = json!({"orgPolicyConstraint": {"policyRules": rules}});
            json!({"policySets": [{"policies": [{"constraint": constraint}]}]})
        };
        let mut body = posture(json!([{"enforce": false}, {"enforce": false, "denyAll": true}]));
        drop_enforce_from_lists(&mut body);
        assert_eq!(
            body,
            posture(json!([{"enforce": false}, {"denyAll": true}]))
        );
    }
}
