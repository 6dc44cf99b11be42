/* Copied by tfsmith. Edit overrides/storage/hooks/lifecycle_rules.rs instead. */ //! A lifecycle rule's action and condition, each a set of one block in Terraform.

use tfsmith_rest::camel_case;
use tfsmith_rest::hook::prelude::*;

/// The counts for which zero differs from none. Each has a flag that says which is meant.
const COUNTS: [&str; 4] = [
    "age",
    "days_since_custom_time",
    "days_since_noncurrent_time",
    "num_newer_versions",
];

fn flag_of(count: &str) -> String {
    format!("send_{count}_if_zero")
}

#[hook]
pub fn send_only_member(site: &Site, value: &Value) -> Result<Json> {
    Ok(site.expand(value)?.remove("0"))
}

#[hook]
pub fn read_only_member(site: &Site, json: &Json) -> Result<Value> {
    site.flatten(&json!([json]))
}

#[hook]
pub fn send_condition(site: &Site, value: &Value) -> Result<Json> {
    let mut condition = send_only_member(site, value)?;
    if condition.is_null() {
        return Ok(json!({}));
    }
    if condition.at("age").as_i64().is_some_and(i64::is_negative) {
        condition.remove("age");
    }
    for count in COUNTS {
        if condition.remove(&camel_case(&flag_of(count))) == true {
            condition.set(&camel_case(count), value.item(0).field(count).as_int());
        }
    }
    match condition.remove("withState").as_str() {
        Some("LIVE") => condition.set("isLive", true),
        Some("ARCHIVED") => condition.set("isLive", false),
        _ => {}
    }
    Ok(condition)
}

#[hook]
pub fn read_condition(site: &Site, json: &Json) -> Result<Value> {
    let mut condition = json.clone();
    let state = match json["isLive"].as_bool() {
        Some(true) => "LIVE",
        Some(false) => "ARCHIVED",
        None => "ANY",
    };
    condition.set("withState", state);
    for flag in COUNTS.map(flag_of) {
        condition.set(
            &camel_case(&flag),
            site.current().item(0).field(&flag).as_bool(),
        );
    }
    read_only_member(site, &condition)
}

/// A condition that names no state means any.
#[hook]
pub fn identify_condition(condition: &Value) -> String {
    let mut condition = condition.clone();
    if condition.field("with_state").is_empty() {
        condition.put("with_state", "ANY".into());
    }
    set::block_text(&condition, &[])
}
