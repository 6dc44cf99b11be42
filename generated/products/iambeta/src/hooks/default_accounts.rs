/* Copied by tfsmith. Edit overrides/iambeta/hooks/default_accounts.rs instead. */ //! The accounts that Compute Engine and App Engine make for themselves.

use std::collections::BTreeMap;

use tfsmith_google::hooks::{RESOURCE_MANAGER, endpoint_of, listing};
use tfsmith_rest::escape_segment;
use tfsmith_rest::hook::prelude::*;

/// Their addresses have had several forms, and these names have not.
const DISPLAY_NAMES: [&str; 2] = [
    "compute engine default service account",
    "app engine default service account",
];

/// Acts on each. What was done before a failure stays in state, so that a destroy can undo it.
#[hook]
pub fn curb_default_accounts(cx: &mut Context) -> Result<()> {
    let all = cx.list(&listing("projects/{{project}}/serviceAccounts"), "accounts")?;
    let mut accounts = all.collect::<Result<Vec<_>>>()?;
    accounts.retain(|own| DISPLAY_NAMES.contains(&own.text("displayName").to_lowercase().as_str()));
    let mut done = BTreeMap::new();
    cx.set("service_accounts", done.clone())?;
    for account in accounts {
        let (id, email) = (account.text("uniqueId"), account.text("email"));
        match cx.text("action") {
            "DELETE" => cx
                .call(Method::Delete, &account_url(id), Json::Null)
                .map(drop),
            "DISABLE" => post(cx, id, "disable"),
            _ => take_roles_from(cx, email),
        }
        .with_context(|| format!("cannot act on {email}"))?;
        done.insert(id.to_owned(), Value::from(email));
        cx.set("service_accounts", done.clone())?;
        cx.refresh_id()?;
    }
    Ok(())
}

/// Undoes a delete or a disabling, as `restore_policy` says.
#[hook]
pub fn restore_default_accounts(cx: &mut Context) -> Result<()> {
    let method = match (cx.text("restore_policy"), cx.text("action")) {
        ("NONE", _) => return Ok(()),
        (_, "DELETE") => "undelete",
        (_, "DISABLE") => "enable",
        _ => return Ok(()),
    };
    for (id, email) in cx.get("service_accounts").entries().clone() {
        let outcome =
            post(cx, &id, method).with_context(|| format!("cannot {method} {}", email.as_str()));
        match outcome {
            Err(error) if cx.text("restore_policy") == "REVERT_AND_IGNORE_FAILURE" => {
                cx.warn(format!("{error:#}"))
            }
            outcome => outcome?,
        }
    }
    Ok(())
}

fn account_url(id: &str) -> String {
    "projects/{{project}}/serviceAccounts/".to_owned() + &escape_segment(id)
}

fn post(cx: &Context, id: &str, method: &str) -> Result<()> {
    cx.call(
        Method::Post,
        &format!("{}:{method}", account_url(id)),
        json!({}),
    )
    .map(drop)
}

fn take_roles_from(cx: &Context, email: &str) -> Result<()> {
    let project = endpoint_of(cx, &RESOURCE_MANAGER)? + "projects/{{project}}";
    // The lock of the project's IAM resources.
    let _lock = cx.lock(&format!("iam {project}"))?;
    // An older version of a policy that has conditions could not be written back.
    let with_conditions = json!({"options": {"requestedPolicyVersion": 3}});
    let mut policy = cx.call(
        Method::Post,
        &format!("{project}:getIamPolicy"),
        with_conditions,
    )?;
    remove_member(&mut policy, &format!("serviceAccount:{email}"));
    let body = json!({"policy": policy, "updateMask": "bindings,etag,auditConfigs"});
    cx.call(Method::Post, &format!("{project}:setIamPolicy"), body)
        .map(drop)
}

fn remove_member(policy: &mut Json, member: &str) {
    for binding in policy.items_mut("bindings") {
        if let Some(Json::Array(members)) = binding.at_mut("members") {
            members.retain(|own| own != member);
        }
        if binding["members"].is_empty() {
            binding.remove("members");
        }
    }
}

#[test]
fn a_member_leaves_every_binding_and_the_rest_stays() {
    let mut policy = json!({"etag": "e", "bindings": [
        {"role": "a", "members": ["x", "y"], "condition": {"title": "t"}},
        {"role": "b", "members": ["x"]},
    ]});
    remove_member(&mut policy, "x");
    let bindings =
        json!([{"role": "a", "members": ["y"], "condition": {"title": "t"}}, {"role": "b"}]);
    assert_eq!(policy, json!({"etag": "e", "bindings": bindings}));
}
