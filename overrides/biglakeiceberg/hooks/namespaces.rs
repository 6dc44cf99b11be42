//! Namespaces, in the terms of Iceberg's REST protocol.

use tfsmith_rest::hook::prelude::*;

use super::properties::{drops_any, property_edits};

/// What stands between the levels of a namespace in its name.
const LEVEL_SEPARATOR: &str = "\u{1f}";

/// The properties that the server owns.
const NAMESPACE_PROPERTIES: &[&str] = &["location"];

/// A body holds a namespace as the list of its levels.
#[hook]
pub fn send_namespace(_site: &Site, name: &Value) -> Result<Json> {
    Ok(name.as_str().split(LEVEL_SEPARATOR).collect())
}

/// Joins a namespace's levels.
#[hook]
pub fn read_namespace(_site: &Site, levels: &Json) -> Result<Value> {
    let levels = levels
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Json::as_str);
    Ok(levels.collect::<Vec<_>>().join(LEVEL_SEPARATOR).into())
}

/// The server's own properties need not be configured.
#[hook]
pub fn keep_namespace_properties(change: &Change) -> bool {
    drops_any(change, NAMESPACE_PROPERTIES)
}

/// Properties change by edits, not as a whole.
#[hook(fields("properties"))]
pub fn encode_namespace_update(cx: &mut Context, body: &mut Json) -> Result<()> {
    let (updates, removals) = property_edits(
        cx.prior("properties"),
        cx.get("properties"),
        NAMESPACE_PROPERTIES,
    );
    *body = json!({"updates": updates, "removals": removals});
    Ok(())
}
