/* Copied by tfsmith. Edit overrides/bigquery/hooks/columns.rs instead. */ //! A table's columns, between the JSON text that Terraform holds and what the API takes and gives.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::json_text;

/// What a column can have. A key that the API adds later would otherwise show as drift.
const KEYS: [&str; 18] = [
    "categories",
    "collation",
    "dataPolicies",
    "defaultValueExpression",
    "description",
    "fields",
    "foreignTypeDefinition",
    "generatedColumn",
    "maxLength",
    "mode",
    "name",
    "policyTags",
    "precision",
    "rangeElementType",
    "roundingMode",
    "scale",
    "timestampPrecision",
    "type",
];

/// The columns in a text. `null` is what a table without any reads as.
pub fn parse_columns(text: &str) -> Option<Vec<Json>> {
    let columns: Option<Vec<Json>> = serde_json::from_str(text).ok()?;
    Some(columns.unwrap_or_default())
}

/// The column that has the name of another.
pub fn namesake<'a>(columns: &'a [Json], other: &Json) -> Option<&'a Json> {
    columns.iter().find(|own| own["name"] == other["name"])
}

/// Refuses text that is not a JSON array, or that has a gap in it.
#[hook]
pub fn is_column_list(value: &Value) -> Result<()> {
    let columns: Option<Vec<Json>> =
        serde_json::from_str(value.as_str()).context("it is not a JSON array of columns")?;
    ensure!(
        !columns.iter().flatten().any(Json::is_null),
        "one of its columns is null"
    );
    Ok(())
}

/// A column with its known keys, in whatever case they were written, and without what says nothing.
fn tidy(column: &Json, is_sent: bool) -> Json {
    let mut tidied = json!({});
    for (written, value) in column.as_object().into_iter().flatten() {
        let Some(key) = KEYS
            .into_iter()
            .find(|key| key.eq_ignore_ascii_case(written))
        else {
            continue;
        };
        tidied[key] = match (key, value) {
            (_, Json::Null) => continue,
            // It turns off the collation that the dataset would give.
            ("collation", _) if is_sent => value.clone(),
            ("policyTags" | "categories", _) if value["names"].is_empty() => json!({}),
            ("maxLength" | "precision" | "scale", _) if value == "0" => continue,
            (_, _) if value.is_empty() && !value.is_object() => continue,
            ("fields", Json::Array(inner)) => inner.iter().map(|own| tidy(own, is_sent)).collect(),
            _ => value.clone(),
        };
    }
    tidied
}

/// Absent policy tags would stay as they are, and empty ones are removed.
fn clear_absent_tags(columns: &mut [Json]) {
    for column in columns {
        if !column["fields"].is_null() {
            clear_absent_tags(column.items_mut("fields"));
        } else if column["policyTags"].is_null() {
            column["policyTags"] = json!({});
        }
    }
}

fn columns_to_send(text: &str, owns_tags: bool) -> Result<Vec<Json>> {
    let written = parse_columns(text).context("it is not a JSON array of columns")?;
    ensure!(written.iter().all(Json::is_object), "a column is no object");
    let mut columns = Vec::from_iter(written.iter().map(|own| tidy(own, true)));
    if owns_tags {
        clear_absent_tags(&mut columns);
    }
    Ok(columns)
}

/// Sends the table's columns. Those of a view cannot have policy tags.
#[hook(fields("view", "materialized_view"))]
pub fn send_columns(site: &Site, text: &Value) -> Result<Json> {
    if text.is_empty() {
        return Ok(Json::Null);
    }
    let cx = site.context();
    let is_view = !cx.get("view").is_empty() || !cx.get("materialized_view").is_empty();
    Ok(columns_to_send(text.as_str(), !is_view)?.into())
}

/// Sends the columns of external data, which only a create takes.
#[hook]
pub fn send_source_schema(site: &Site, text: &Value) -> Result<Json> {
    if text.is_empty() || !site.context().is_new() {
        return Ok(Json::Null);
    }
    Ok(json!({"fields": columns_to_send(text.as_str(), true)?}))
}

/// The table's columns: those that `schema` is about, and those that it is told to leave alone.
fn split_columns(site: &Site) -> (Vec<Json>, Vec<Json>) {
    let cx = site.context();
    let takes_all = !cx.get("ignore_auto_generated_schema").as_bool();
    let known = parse_columns(cx.text("schema")).unwrap_or_default();
    let columns = site.enclosing_json().items("fields").iter();
    columns
        .map(|own| tidy(own, false))
        .partition(|own| takes_all || namesake(&known, own).is_some())
}

/// Reads the columns as text.
#[hook(fields("schema", "ignore_auto_generated_schema"))]
pub fn read_columns(site: &Site, json: &Json) -> Result<Value> {
    let cx = site.context();
    let (columns, _) = split_columns(site);
    // State spells "no columns" in two ways, which outputs show.
    let is_list = match cx.get("ignore_auto_generated_schema").as_bool() {
        true => parse_columns(cx.text("schema")).is_none_or(|known| known.is_empty()),
        false => json.is_array(),
    };
    Ok(match columns.is_empty() && !is_list {
        true => "null".into(),
        false => json_text(&columns.into()).into(),
    })
}

/// Reads the columns that are left alone as text.
#[hook(fields("schema", "ignore_auto_generated_schema"))]
pub fn read_generated_columns(site: &Site, _json: &Json) -> Result<Value> {
    Ok(match split_columns(site) {
        (_, generated) if generated.is_empty() => "".into(),
        (_, generated) => json_text(&generated.into()).into(),
    })
}

/// Whether columns keep the data policies that the configuration is silent about.
pub fn ignores_data_policies(ignored: &Value) -> bool {
    ignored.items().contains(&"dataPolicies".into())
}

/// Gives each of `columns` the data policies that it has in `live`, unless it has the key in `written`.
pub fn inherit_data_policies(columns: &mut [Json], written: &[Json], live: &[Json]) {
    for column in columns {
        let (Some(written), Some(live)) = (namesake(written, column), namesake(live, column))
        else {
            continue;
        };
        if written.get("dataPolicies").is_none() && !live["dataPolicies"].is_empty() {
            column.set("dataPolicies", live["dataPolicies"].clone());
        }
        let inner = column.items_mut("fields");
        inherit_data_policies(inner, written.items("fields"), live.items("fields"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_leaves_of_a_table_lose_their_policy_tags() {
        let text = r#"[{"name": "a", "fields": [{"name": "b"}, {"name": "c", "policyTags": {"names": ["t"]}}]}]"#;
        let leaves =
            json!([{"name": "b", "policyTags": {}}, {"name": "c", "policyTags": {"names": ["t"]}}]);
        assert_eq!(
            columns_to_send(text, true).unwrap(),
            [json!({"name": "a", "fields": leaves})]
        );
        assert_eq!(
            columns_to_send(text, false).unwrap()[0].at("fields.0"),
            &json!({"name": "b"})
        );
    }

    #[test]
    fn an_empty_collation_is_the_one_zero_that_is_sent() {
        let column = json!({"Name": "a", "collation": "", "description": "", "fields": [], "scale": "0", "note": "x"});
        assert_eq!(tidy(&column, true), json!({"name": "a", "collation": ""}));
        assert_eq!(tidy(&column, false), json!({"name": "a"}));
    }

    #[test]
    fn a_schema_is_an_array_without_gaps() {
        let passes = |text: &str| is_column_list(&text.into()).is_ok();
        assert!(passes("[]") && passes("null") && passes(r#"[{"name": "a"}]"#));
        assert!(!passes("") && !passes("{}") && !passes("[null]"));
    }

    #[test]
    fn data_policies_are_inherited_at_any_depth_unless_they_are_written() {
        let policies = json!([{"name": "mask"}]);
        let live = [
            json!({"name": "a", "dataPolicies": policies, "fields": [{"name": "b", "dataPolicies": policies}]}),
        ];
        let written = [json!({"name": "a", "dataPolicies": [], "fields": [{"name": "b"}]})];
        let mut columns = written.clone();
        inherit_data_policies(&mut columns, &written, &live);
        assert_eq!(columns[0]["dataPolicies"], json!([]));
        assert_eq!(columns[0].at("fields.0.dataPolicies"), &policies);
    }
}
