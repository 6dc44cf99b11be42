//! Tables, in the terms of Iceberg's REST protocol.

use tfsmith_rest::hook::prelude::*;

use super::properties::{drops_any, property_edits};

/// The properties that the server owns.
const TABLE_PROPERTIES: &[&str] = &[
    "location",
    "gcp.biglake.bigquery-advanced.enabled",
    "gcp.biglake.bigquery-dml.enabled",
    "gcp.biglake.table-management.enabled",
];

/// Newer releases leave this one to the server too.
const CODEC: &str = "write.parquet.compression-codec";

/// The id of a new sort order. Zero stands for none, and the server renumbers later ones.
const FIRST_ORDER: i64 = 1;

/// The server's own properties need not be configured.
#[hook]
pub fn keep_table_properties(change: &Change) -> bool {
    drops_any(change, TABLE_PROPERTIES)
}

/// Nor need the codec be.
#[hook]
pub fn keep_table_properties_and_codec(change: &Change) -> bool {
    keep_table_properties(change) || drops_any(change, &[CODEC])
}

/// The server picks a location, or a folder below the one that it was given.
#[hook]
pub fn same_table_location(change: &Change) -> bool {
    let [old, new] = [change.old, change.new].map(|location| {
        let location = location.as_str();
        location.strip_suffix('/').unwrap_or(location)
    });
    let below = old.strip_prefix(new);
    change.new.is_empty() || below.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// A sort order needs an id, even in a new table.
#[hook(json("write-order"))]
pub fn number_sort_order(_cx: &mut Context, table: &mut Json) -> Result<()> {
    if let Some(Json::Object(order)) = table.get_mut("write-order") {
        order.entry("order-id").or_insert(FIRST_ORDER.into());
    }
    Ok(())
}

/// A table changes by a commit of actions.
#[hook(fields("properties"))]
pub fn encode_table_update(cx: &mut Context, body: &mut Json) -> Result<()> {
    *body = commit(property_actions(cx, TABLE_PROPERTIES));
    Ok(())
}

/// The same for a table whose sort order can change.
#[hook(fields("properties", "sort_order"))]
pub fn encode_sorted_table_update(cx: &mut Context, body: &mut Json) -> Result<()> {
    let mut actions = property_actions(cx, &[TABLE_PROPERTIES, &[CODEC]].concat());
    let fields = body.items("write-order.fields");
    if cx.has_change("sort_order") && !fields.is_empty() {
        actions.extend([
            json!({"action": "add-sort-order", "sort-order": {"order-id": FIRST_ORDER, "fields": fields}}),
            // This id stands for the order that was added last.
            json!({"action": "set-default-sort-order", "sort-order-id": -1}),
        ]);
    }
    *body = commit(actions);
    Ok(())
}

fn commit(actions: Vec<Json>) -> Json {
    json!({"requirements": [], "updates": actions})
}

fn property_actions(cx: &Context, reserved: &[&str]) -> Vec<Json> {
    if !cx.has_change("properties") {
        return Vec::new();
    }
    let (updates, removals) =
        property_edits(cx.prior("properties"), cx.get("properties"), reserved);
    vec![
        json!({"action": "set-properties", "updates": updates}),
        json!({"action": "remove-properties", "removals": removals}),
    ]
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
        table.set(
            "write-order",
            in_force(
                &metadata,
                "sort-orders",
                "order-id",
                "default-sort-order-id",
            ),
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
    fn the_chosen_version_is_in_force() {
        let metadata = json!({"all": [{"id": 0}, {"id": 1}], "now": 1});
        assert_eq!(in_force(&metadata, "all", "id", "now"), json!({"id": 1}));
        assert_eq!(in_force(&metadata, "all", "id", "absent"), json!({"id": 0}));
    }

    #[test]
    fn a_location_may_come_back_as_a_folder_below_it() {
        let hides = |old: &str, new: &str| {
            let [prior, proposed] = [old, new].map(|text| Value::map([("location", text.into())]));
            same_table_location(&Change::at("location", &prior, &proposed))
        };
        assert!(
            hides("gs://a/b/1", "gs://a/b/")
                && hides("gs://a/b/", "gs://a/b")
                && hides("gs://a", "")
        );
        assert!(
            !hides("gs://a/bc", "gs://a/b") && !hides("gs://a", "gs://a/b") && !hides("", "gs://a")
        );
    }
}
