//! Policies, whose setting is JSON in a text.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::send_json_text;

/// What the server adds to a setting.
const SERVER_FIELDS: [&str; 3] = ["createTime", "updateTime", "ruleTypeMetadata"];

/// A setting is always an object.
#[hook]
pub fn send_setting(site: &Site, text: &Value) -> Result<Json> {
    let setting = send_json_text(site, text)?;
    ensure!(setting.is_object(), "{} must be a JSON object", site.path());
    Ok(setting)
}

/// Sees no change in a setting's spelling, or in what the server adds to it.
#[hook]
pub fn same_setting(change: &Change) -> bool {
    let [old, new] = [change.old, change.new].map(|text| {
        let mut setting = text.as_str().parse::<Json>().ok().filter(Json::is_object)?;
        for field in SERVER_FIELDS {
            setting.remove(field);
        }
        Some(to_json(&from_json(&setting)))
    });
    old.is_some() && old == new
}

/// An update must repeat the policy's name and query, though neither can change.
#[hook(fields("name", "policy_query"))]
pub fn encode_policy_update(cx: &mut Context, body: &mut Json) -> Result<()> {
    body.set("name", cx.text("name"));
    body.set("policyQuery", cx.expand("policy_query")?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_users_part_of_a_setting_counts() {
        let hides = |old: &str, new: &str| {
            let [prior, proposed] = [old, new].map(|text| Value::map([("value", text.into())]));
            same_setting(&Change::at("value", &prior, &proposed))
        };
        let stored = r#"{"a":1,"b":{"createTime":"t"},"updateTime":"t"}"#;
        assert!(hides(stored, r#"{"b": {"createTime": "t"}, "a": 1.0}"#));
        assert!(!hides(stored, r#"{"a":1,"b":{}}"#));
        assert!(!hides("", "{}") && !hides("{", "["));
    }
}
