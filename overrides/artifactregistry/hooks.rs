//! Repositories and their cleanup policies.

use std::collections::BTreeSet;

use tfsmith_google::hooks::{in_seconds, same_in_seconds, send_in_seconds};
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::identified_by_content;

/// Users may write an age in minutes, hours or days.
#[hook]
pub fn send_age(site: &Site, age: &Value) -> Result<Json> {
    send_in_seconds(site, age)
}

/// The API answers in seconds.
#[hook]
pub fn same_age(change: &Change) -> bool {
    same_in_seconds(change)
}

/// A policy is the same in whatever unit its ages are written. The API takes a map, so order is moot.
#[hook(fields(
    "cleanup_policies.condition.older_than",
    "cleanup_policies.condition.newer_than"
))]
pub fn cleanup_policy_key(policy: &Value) -> String {
    let mut policy = to_json(policy);
    for condition in policy.items_mut("condition") {
        for name in ["older_than", "newer_than"] {
            if let Some(age) = in_seconds(condition.text(name)) {
                condition.set(name, age);
            }
        }
    }
    identified_by_content(&from_json(&policy))
}

/// Upstreams are tried by priority, so their order is no change. Nor is leaving all of them out.
#[hook(fields("virtual_repository_config.upstream_policies"))]
pub fn same_upstreams(change: &Change) -> bool {
    const POLICIES: &str = "virtual_repository_config.0.upstream_policies";
    let members = |policies: &Value| -> BTreeSet<_> {
        policies.items().iter().map(identified_by_content).collect()
    };
    let new = change.proposed_or_prior(POLICIES);
    new.is_known() && members(change.prior.at(POLICIES)) == members(new)
}

/// The API drops a Maven configuration that holds only defaults. Any change to one replaces the
/// repository, so a flag that is left out counts as unchanged, and one that is unknown as off.
#[hook(
    fields(
        "maven_config.allow_snapshot_overwrites",
        "maven_config.version_policy"
    ),
    sees_unknown
)]
pub fn default_maven_config(change: &Change) -> bool {
    let [overwrites, policy] = ["allow_snapshot_overwrites", "version_policy"].map(|name| {
        let path = format!("maven_config.0.{name}");
        [change.prior.at(&path), change.proposed_or_prior(&path)]
    });
    let is_unspecified = |policy: &Value| {
        policy.is_known() && matches!(policy.as_str(), "" | "VERSION_POLICY_UNSPECIFIED")
    };
    overwrites[0].as_bool() == overwrites[1].as_bool() && policy.into_iter().all(is_unspecified)
}

/// A repository with no location lies in the provider's region.
#[hook(fields("location"))]
pub fn default_location(cx: &mut Context, _body: &mut Json) -> Result<()> {
    if cx.text("location").is_empty() {
        let region = cx.placeholder("region").context("location is not set")?;
        cx.set("location", region)?;
    }
    Ok(())
}

/// A remote repository's settings are fixed, but for the credentials of its upstream.
#[hook(fields("remote_repository_config.upstream_credentials.username_password_credentials"))]
pub fn update_upstream_credentials(cx: &mut Context, request: &mut Request) -> Result<()> {
    let remote = cx.expand("remote_repository_config")?;
    if !remote.is_empty() {
        request.body.set("remoteRepositoryConfig", remote);
    }
    for (path, field) in [
        (
            "remote_repository_config.0.upstream_credentials.0.username_password_credentials.0.username",
            "username",
        ),
        (
            "remote_repository_config.0.upstream_credentials.0.username_password_credentials.0.password_secret_version",
            "passwordSecretVersion",
        ),
    ] {
        if cx.has_change(path) {
            request.add_mask(&format!(
                "remoteRepositoryConfig.upstreamCredentials.usernamePasswordCredentials.{field}"
            ));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_age_is_a_whole_number_with_a_unit() {
        assert_eq!(in_seconds("2d").as_deref(), Some("172800s"));
        for bad in ["", "d", "1.5h", "3w", "9223372036854775807d"] {
            assert_eq!(in_seconds(bad), None, "{bad}");
        }
    }

    #[test]
    fn a_policy_is_the_same_in_any_unit() {
        let key = |age: &str| {
            cleanup_policy_key(&from_json(&json!({"condition": [{"older_than": age}]})))
        };
        assert_eq!(key("1h"), key("3600s"));
        assert_ne!(key("1h"), key("1d"));
    }

    #[test]
    fn a_maven_flag_that_is_left_out_is_no_change() {
        let config = |flag: Value, policy: Value| {
            let block = Value::map([
                ("allow_snapshot_overwrites", flag),
                ("version_policy", policy),
            ]);
            Value::map([("maven_config", vec![block].into())])
        };
        let hides = |prior: &Value, proposed: Value| {
            default_maven_config(&Change::at(
                "maven_config.0.allow_snapshot_overwrites",
                prior,
                &proposed,
            ))
        };
        let [on, off] = [true, false].map(|flag| config(flag.into(), "".into()));
        assert!(hides(&on, json!({}).into()));
        assert!(hides(&on, config(Value::Null, Value::Null)));
        assert!(hides(&off, config(Value::Unknown, Value::Null)));
        assert!(hides(&on, Value::map([("maven_config", Value::Unknown)])));
        assert!(!hides(&on, off.clone()));
        assert!(!hides(&off, config(false.into(), Value::Unknown)));
        assert!(!hides(
            &config(false.into(), "RELEASE".into()),
            json!({}).into()
        ));
    }

    #[test]
    fn upstreams_may_be_reordered_or_left_out_but_not_exchanged() {
        let config = |policies: Json| {
            Value::from(json!({"virtual_repository_config": [{"upstream_policies": policies}]}))
        };
        let prior = config(json!([{"id": "a"}, {"id": "b"}]));
        let hides = |policies| same_upstreams(&Change::at("", &prior, &config(policies)));
        assert!(hides(json!([{"id": "b"}, {"id": "a"}])) && hides(Json::Null));
        assert!(!hides(json!([{"id": "a"}])));
    }
}
