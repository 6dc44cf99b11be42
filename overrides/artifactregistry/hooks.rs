//! Repositories and their cleanup policies.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::identified_by_content;

/// An age such as `30d`, in the seconds that the API wants.
fn in_seconds(age: &str) -> Option<String> {
    [('s', 1), ('m', 60), ('h', 3_600), ('d', 86_400)]
        .into_iter()
        .find_map(|(unit, seconds)| {
            let count: i64 = age.strip_suffix(unit)?.parse().ok()?;
            Some(format!("{}s", count.checked_mul(seconds)?))
        })
}

/// Users may write an age in minutes, hours or days.
#[hook]
pub fn send_age(_site: &Site, age: &Value) -> Result<Json> {
    match age.as_str() {
        "" => Ok(Json::Null),
        age => in_seconds(age)
            .map(Json::from)
            .with_context(|| format!("{age:?} is not a whole number followed by s, m, h or d")),
    }
}

/// The API answers in seconds.
#[hook]
pub fn same_age(change: &Change) -> bool {
    let old = in_seconds(change.old.as_str());
    old.is_some() && old == in_seconds(change.new.as_str())
}

/// A policy is the same in whatever unit its ages are written.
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

/// The API drops a Maven configuration that holds only defaults.
#[hook(fields(
    "maven_config.allow_snapshot_overwrites",
    "maven_config.version_policy"
))]
pub fn default_maven_config(change: &Change) -> bool {
    let [old, new] = [change.prior, change.proposed].map(|side| side.at("maven_config.0"));
    let overwrites = |config: &Value| config.at("allow_snapshot_overwrites").as_bool();
    let has_no_policy = |config: &Value| {
        matches!(
            config.at("version_policy").as_str(),
            "" | "VERSION_POLICY_UNSPECIFIED"
        )
    };
    new.is_known() && overwrites(old) == overwrites(new) && has_no_policy(old) && has_no_policy(new)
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
}
