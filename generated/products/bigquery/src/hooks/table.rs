/* Copied by tfsmith. Edit overrides/bigquery/hooks/table.rs instead. */ //! A table's fields, where the API has them otherwise than Terraform.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::match_form;

use super::references::read_encryption_key;

/// Names the table. An empty list of columns is a schema, and a type system alone is none.
#[hook(fields("dataset_id", "table_id", "schema"))]
pub fn encode_table(cx: &mut Context, table: &mut Json) -> Result<()> {
    table["tableReference"] = json!({
        "projectId": cx.placeholder("project")?,
        "datasetId": cx.text("dataset_id"),
        "tableId": cx.text("table_id"),
    });
    let schema = table.remove("schema");
    if !cx.text("schema").is_empty() {
        table["schema"] = if schema.is_null() { json!({}) } else { schema };
    }
    drop_nulls(table);
    Ok(())
}

fn drop_nulls(json: &mut Json) {
    if let Json::Object(fields) = json {
        fields.retain(|_, own| !own.is_null());
        fields.values_mut().for_each(drop_nulls);
    }
}

/// The API answers with the need for a partition filter in two places. State keeps it in the one that is in use.
#[hook(fields(
    "require_partition_filter",
    "time_partitioning.require_partition_filter"
))]
pub fn decode_table(cx: &mut Context, table: &mut Json) -> Result<()> {
    if cx
        .get("time_partitioning.require_partition_filter")
        .as_bool()
    {
        table.set(
            "requirePartitionFilter",
            cx.get("require_partition_filter").as_bool(),
        );
    } else {
        table.remove("timePartitioning.requirePartitionFilter");
    }
    Ok(())
}

/// Keeps a block that the reply lacks, as it may for some kinds of table and some values of `table_metadata_view`.
#[hook]
pub fn keep_unless_returned(site: &Site, json: &Json) -> Result<Value> {
    match json {
        Json::Null => Ok(site.current().clone()),
        _ => site.flatten(json),
    }
}

/// In the data source, such a block is null.
#[hook]
pub fn unset_absent_blocks(cx: &mut Context) -> Result<()> {
    for attribute in cx.data().schema().attributes {
        if *cx.get(attribute.name) == Value::List(Vec::new()) {
            cx.data_mut().unset(attribute.name)?;
        }
    }
    Ok(())
}

/// Keeps the key in the same way. The API answers with its version.
#[hook]
pub fn read_table_key(site: &Site, json: &Json) -> Result<Value> {
    match json {
        Json::Null => Ok(site.current().clone()),
        _ => read_encryption_key(site, json),
    }
}

/// Reads Bigtable's families or columns, also those that have nothing set.
#[hook]
pub fn read_cell_groups(site: &Site, json: &Json) -> Result<Value> {
    let mut groups = json.clone();
    for group in groups.items_mut("").iter_mut().filter(|own| own.is_empty()) {
        group.set("type", "");
    }
    site.flatten(&groups)
}

/// Sends a 64-bit number as text.
#[hook]
pub fn send_digits(_site: &Site, number: &Value, sends_zero: bool) -> Result<Json> {
    Ok(match number.as_int() {
        0 if !sends_zero => Json::Null,
        number => number.to_string().into(),
    })
}

/// Sends what the configuration sets, be it `false`, and never what the API chose.
#[hook]
pub fn send_if_configured(site: &Site, _planned: &Value) -> Result<Json> {
    Ok(to_json(site.context().config(&site.path())))
}

/// The API answers a connection's path with `project.location.name`, and its location in lower case.
#[hook]
pub fn same_connection(change: &Change) -> bool {
    let forms = [
        "projects/{{project}}/locations/{{location}}/connections/{{name}}",
        "projects/{{project}}/regions/{{location}}/connections/{{name}}",
    ];
    let written = change.new.as_str();
    let path = &written[written.find("projects/").unwrap_or_default()..];
    let parts = forms.iter().find_map(|form| match_form(form, path));
    // The id of a project may hold dots.
    let stored = Vec::from_iter(change.old.as_str().rsplitn(3, '.'));
    match (parts.as_deref(), &stored[..]) {
        (Some([(_, project), (_, location), (_, name)]), [own_name, own_location, own_project]) => {
            (project, name) == (own_project, own_name)
                && location.eq_ignore_ascii_case(own_location)
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_connections_path_is_the_same_as_its_dotted_name() {
        let is_same = |old: &str, new: &str| {
            let [old, new] = [old, new].map(|id| Value::from(json!({ "connection_id": id })));
            same_connection(&Change::at("connection_id", &old, &new))
        };
        assert!(is_same(
            "p.us.lake",
            "projects/p/locations/US/connections/lake"
        ));
        assert!(is_same(
            "a.com:p.us.lake",
            "projects/a.com:p/regions/us/connections/lake"
        ));
        assert!(!is_same(
            "p.us.lake",
            "projects/p/locations/eu/connections/lake"
        ));
        assert!(!is_same("p.us.lake", "p.us.pond"));
    }
}
