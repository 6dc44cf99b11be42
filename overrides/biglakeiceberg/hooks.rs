//! Catalogs, namespaces and tables, in the terms of Iceberg's REST protocol.

use tfsmith_rest::hook::prelude::*;

/// What stands between the levels of a namespace in its name.
const LEVEL_SEPARATOR: &str = "\u{1f}";

/// The properties that the server owns.
const NAMESPACE_PROPERTIES: &[&str] = &["location"];
const TABLE_PROPERTIES: &[&str] = &[
    "location",
    "gcp.biglake.bigquery-advanced.enabled",
    "gcp.biglake.bigquery-dml.enabled",
    "gcp.biglake.table-management.enabled",
];

/// The mask spells the field with an underscore, and the body with a hyphen.
#[hook(fields("name", "credential_mode"))]
pub fn update_catalog(cx: &mut Context) -> Result<()> {
    if cx.has_change("credential_mode") {
        let url = "iceberg/v1/restcatalog/extensions/projects/{{project}}/catalogs/{{name}}?updateMask=credential_mode";
        cx.call(Method::Patch, url, cx.expand_fields(&["credential_mode"])?)?;
    }
    Ok(())
}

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

fn drops_any(change: &Change, keys: &[&str]) -> bool {
    matches!(change.kind, ChangeKind::Entry(key) if keys.contains(&key)) && change.new.is_empty()
}

/// The server's own properties need not be configured.
#[hook]
pub fn keep_namespace_properties(change: &Change) -> bool {
    drops_any(change, NAMESPACE_PROPERTIES)
}

/// The server's own properties need not be configured.
#[hook]
pub fn keep_table_properties(change: &Change) -> bool {
    drops_any(change, TABLE_PROPERTIES)
}

/// The properties to set, and the names of those to remove.
fn property_edits(old: &Value, new: &Value, reserved: &[&str]) -> (Json, Json) {
    let (old, new) = (old.entries(), new.entries());
    let is_ours = |key: &str| !reserved.contains(&key);
    let updates = new.iter().filter(|(key, _)| is_ours(key));
    let removals = old
        .keys()
        .filter(|key| is_ours(key) && !new.contains_key(*key));
    (
        updates
            .map(|(key, value)| (key.clone(), to_json(value)))
            .collect(),
        removals.cloned().collect(),
    )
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

/// A table changes by a commit of actions.
#[hook(fields("properties"))]
pub fn encode_table_update(cx: &mut Context, body: &mut Json) -> Result<()> {
    let (updates, removals) = property_edits(
        cx.prior("properties"),
        cx.get("properties"),
        TABLE_PROPERTIES,
    );
    *body = json!({
        "requirements": [],
        "updates": [
            {"action": "set-properties", "updates": updates},
            {"action": "remove-properties", "removals": removals},
        ],
    });
    Ok(())
}

/// A read gives the table's whole history under `metadata`, and no name.
#[hook(fields("name", "schema", "partition_spec", "location", "properties"))]
pub fn lift_table_metadata(cx: &mut Context, table: &mut Json) -> Result<()> {
    let metadata = table.remove("metadata");
    if !metadata.is_null() {
        table.set(
            "schema",
            in_force(&metadata, "schemas", "schema-id", "current-schema-id"),
        );
        table.set(
            "partition-spec",
            in_force(&metadata, "partition-specs", "spec-id", "default-spec-id"),
        );
        table.set("location", metadata["location"].clone());
        table.set("properties", metadata["properties"].clone());
    }
    if table["name"].is_null() {
        table.set("name", cx.text("name"));
    }
    Ok(())
}

/// The version in `list` whose `id` is the one that `chosen` holds, or else the first.
fn in_force(metadata: &Json, list: &str, id: &str, chosen: &str) -> Json {
    let versions = metadata.items(list);
    let found = versions
        .iter()
        .find(|version| version[id] == metadata[chosen]);
    found.or(versions.first()).cloned().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_leave_the_servers_properties_alone() {
        let old = from_json(&json!({"location": "gs://a", "gone": "1", "kept": "1"}));
        let new = from_json(&json!({"kept": "2"}));
        assert_eq!(
            property_edits(&old, &new, NAMESPACE_PROPERTIES),
            (json!({"kept": "2"}), json!(["gone"]))
        );
    }

    #[test]
    fn the_chosen_version_is_in_force() {
        let metadata = json!({"all": [{"id": 0}, {"id": 1}], "now": 1});
        assert_eq!(in_force(&metadata, "all", "id", "now"), json!({"id": 1}));
        assert_eq!(in_force(&metadata, "all", "id", "absent"), json!({"id": 0}));
    }
}
