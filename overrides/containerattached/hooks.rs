//! The hooks of attached clusters.

use tfsmith_rest::hook::prelude::*;

/// Each list of administrators: its attribute, its field in a reply, and the field that names one.
const ADMINS: [(&str, &str, &str); 2] = [
    ("admin_users", "adminUsers", "username"),
    ("admin_groups", "adminGroups", "group"),
];

/// No block, an empty one and an empty list of components all mean the same.
#[hook(fields("logging_config.component_config.enable_components"))]
pub fn logs_nothing_either_way(change: &Change) -> bool {
    let path = "logging_config.0.component_config.0.enable_components";
    change.prior.at(path).is_empty() && change.proposed.at(path).is_empty()
}

/// The API wants an object for each administrator.
#[hook]
pub fn send_admins(site: &Site, value: &Value) -> Result<Json> {
    if site.expand(value)?.is_null() {
        return Ok(Json::Null);
    }
    let block = value.item(0);
    let lists = ADMINS.map(|(attribute, _, key)| {
        let names = block.at(attribute).items().iter();
        (
            attribute,
            names
                .map(|name| json!({key: name.as_str()}))
                .collect::<Json>(),
        )
    });
    Ok(Json::from_iter(lists))
}

/// Undoes [`send_admins`].
#[hook]
pub fn read_admins(_site: &Site, json: &Json) -> Result<Value> {
    if json.is_empty() {
        return Ok(Value::Null);
    }
    let lists = ADMINS.map(|(attribute, field, key)| {
        let names = json.items(field).iter().map(|admin| admin.text(key).into());
        (attribute, Value::List(names.collect()))
    });
    Ok(Value::List(vec![Value::map(lists)]))
}

/// An empty object turns logging off, where none would leave the server's default.
#[hook]
pub fn send_logging(_site: &Site, value: &Value) -> Result<Json> {
    Ok(match value.at("0.component_config").items().first() {
        None => json!({}),
        Some(config) => match config.at("enable_components") {
            none if none.is_empty() => json!({"componentConfig": {}}),
            components => json!({"componentConfig": {"enableComponents": to_json(components)}}),
        },
    })
}

/// Lets the record of a cluster go that can no longer be reached.
#[hook(fields("deletion_policy"))]
pub fn ignore_errors_if_asked(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.text("deletion_policy") == "DELETE_IGNORE_ERRORS" {
        request.set_query("ignore_errors", true);
    }
    Ok(())
}
