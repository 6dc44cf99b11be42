//! Security actions.

use tfsmith_rest::hook::prelude::*;

const ACTION: &str =
    "organizations/{{org_id}}/environments/{{env_id}}/securityActions/{{security_action_id}}";

/// What a patch can change, as attribute and as field.
const PATCHED: [(&str, &str); 6] = [
    ("description", "description"),
    ("api_proxies", "apiProxies"),
    ("condition_config", "conditionConfig"),
    ("allow", "allow"),
    ("deny", "deny"),
    ("flag", "flag"),
];

/// A patch cannot change the state, which has methods of its own.
#[hook(fields("state"))]
pub fn update_security_action(cx: &mut Context) -> Result<()> {
    let mut patch = cx.request(Method::Patch, ACTION)?;
    for (name, field) in PATCHED {
        if cx.has_change(name) {
            patch.body.set(field, cx.expand(name)?);
            patch.add_mask(field);
        }
    }
    if !patch.mask.is_empty() {
        cx.send(&patch)?;
    }
    if cx.has_change("state") {
        let method = match cx.text("state") {
            "ENABLED" => "enable",
            "DISABLED" => "disable",
            state => bail!("a security action is ENABLED or DISABLED, not {state:?}"),
        };
        cx.call(Method::Post, &format!("{ACTION}:{method}"), json!({}))?;
    }
    Ok(())
}
