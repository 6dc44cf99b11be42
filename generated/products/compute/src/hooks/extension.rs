/* Copied by tfsmith. Edit overrides/compute/hooks/extension.rs instead. */ //! The policies that install extensions on instances, and their rollouts.

use tfsmith_rest::hook::prelude::*;

use super::common::list;
use super::links::{own_request, request_to};
use super::operation::perform;

const SOURCE: &str = "rolloutEntity.orchestratedEntity.orchestrationSource";

/// A patch must name the policy, although the name cannot change.
#[hook(fields("name"))]
pub fn name_patched_policy(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body.set("name", cx.text("name"));
    Ok(())
}

/// A delete is rolled out as a change is, and needs a plan for that.
#[hook]
pub fn roll_out_deletion(_cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body = json!({"predefinedRolloutPlan": "FAST_ROLLOUT"});
    Ok(())
}

/// Waits until the policy is gone, and deletes its rollouts, which would keep their plans in use.
#[hook(fields("name"))]
pub fn delete_rollouts(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let read = own_request(cx, Method::Get)?;
    cx.poll(|| match cx.send(&read) {
        Ok(_) => Ok(Progress::pending("the deletion is being rolled out")),
        Err(error) if ApiError::is(&error, 404) => Ok(Progress::Done),
        Err(error) => Err(error),
    })?;
    let policy = cx.text("name").to_owned();
    let rollouts = cx.fill("projects/{{project}}/global/rollouts")?;
    let search = request_to(cx, Method::Get, &rollouts)?
        .with_query("filter", format!(r#"{SOURCE} eq ".*{policy}""#));
    for rollout in list(cx, search, "items")? {
        let name = rollout.text("name");
        if name.is_empty() || !is_rollout_of(&rollout, &policy) {
            continue;
        }
        let delete = request_to(cx, Method::Delete, &format!("{rollouts}/{name}"))?;
        if let Err(error) = perform(cx, &delete) {
            cx.warn(format!(
                "The policy is deleted, but its rollout {name} is not: {error:#}"
            ));
        }
    }
    Ok(())
}

/// The filter also finds the rollouts of policies whose names only end in this one.
fn is_rollout_of(rollout: &Json, policy: &str) -> bool {
    let before = rollout.text(SOURCE).strip_suffix(policy);
    before.is_some_and(|before| !before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '-'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rollouts_of_other_policies_are_spared() {
        let is_ours = |source: &str| {
            let mut rollout = json!({});
            rollout.set(SOURCE, source);
            is_rollout_of(&rollout, "agent")
        };
        assert!(is_ours("projects/p/global/vmExtensionPolicies/agent") && is_ours("agent"));
        assert!(!is_ours("projects/p/global/vmExtensionPolicies/ops-agent") && !is_ours(""));
    }
}
