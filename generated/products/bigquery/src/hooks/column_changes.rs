/* Copied by tfsmith. Edit overrides/bigquery/hooks/column_changes.rs instead. */ //! Which changes of a table's columns are none, which can be made in place, and which need a new table.

use tfsmith_plugin::Data;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::{Service, json_text};

use super::columns::{ignores_data_policies, inherit_data_policies, namesake, parse_columns};

static BIG_QUERY: Service = Service {
    name: "big_query",
    base_url: "https://bigquery.googleapis.com/bigquery/v2/",
    ..Service::DEFAULT
};

/// A type by the name that the API answers with.
fn type_of(column: &Json) -> Option<String> {
    let name = column["type"].as_str()?.to_uppercase();
    Some(match name.as_str() {
        "INT64" => "INTEGER".to_owned(),
        "FLOAT64" => "FLOAT".to_owned(),
        "BOOL" => "BOOLEAN".to_owned(),
        _ => name,
    })
}

fn mode_of(column: &Json) -> String {
    column["mode"].as_str().unwrap_or("NULLABLE").to_uppercase()
}

/// The API derives the type and the fields of a column from its foreign type.
fn is_foreign(old: &Json, new: &Json) -> bool {
    [old, new]
        .iter()
        .any(|own| own.get("foreignTypeDefinition").is_some())
}

/// Judges whether the table has what the configuration asks for.
#[derive(Clone, Copy)]
struct Likeness {
    ignores_policies: bool,
}

impl Likeness {
    fn in_any_order(self, old: &[Json], new: &[Json]) -> bool {
        let [old, new] = [old, new].map(|columns| {
            let mut sorted = Vec::from_iter(columns);
            sorted.sort_by_key(|own| own.text("name"));
            sorted
        });
        let is_alike =
            |(old, new): (&&Json, &&Json)| new["name"].is_string() && self.column(old, new);
        old.len() == new.len() && old.iter().zip(&new).all(is_alike)
    }

    fn in_order(self, old: &[Json], new: &[Json]) -> bool {
        old.len() == new.len() && old.iter().zip(new).all(|(old, new)| self.column(old, new))
    }

    fn column(self, old: &Json, new: &Json) -> bool {
        let (Some(had), Some(wanted)) = (old.as_object(), new.as_object()) else {
            return old == new;
        };
        let mut keys = had.keys().chain(wanted.keys());
        keys.all(|key| had.get(key) == wanted.get(key) || self.excuses(key, old, new))
    }

    fn excuses(self, key: &str, old: &Json, new: &Json) -> bool {
        let (had, wanted) = (&old[key], &new[key]);
        match key {
            "type" | "fields" if is_foreign(old, new) => true,
            "type" => had.is_string() && type_of(old) == type_of(new),
            "fields" => {
                (had.is_array() && wanted.is_array())
                    && self.in_any_order(had.items(""), wanted.items(""))
            }
            "mode" => mode_of(old) == mode_of(new),
            // Without one of its own, a column has the dataset's.
            "collation" if wanted.is_null() => true,
            "collation" | "description" => had.is_empty() && wanted.is_empty(),
            "policyTags" => [had, wanted]
                .iter()
                .all(|tags| tags.is_empty() || tags["names"] == json!([])),
            "dataPolicies" => self.ignores_policies && wanted.is_empty(),
            _ => false,
        }
    }
}

/// Sees no change in how columns are spelt. Their order counts only in external data.
#[hook(fields("ignore_schema_changes"))]
pub fn same_columns(change: &Change) -> bool {
    let likeness = Likeness {
        ignores_policies: ignores_data_policies(change.proposed_or_prior("ignore_schema_changes")),
    };
    let [old, new] = [change.old, change.new].map(|text| parse_columns(text.as_str()));
    match old.zip(new) {
        Some((old, new)) if change.path == "schema" => likeness.in_any_order(&old, &new),
        Some((old, new)) => likeness.in_order(&old, &new),
        None => false,
    }
}

/// What it takes to get from some columns to others.
#[derive(Debug, PartialEq)]
enum Migration {
    Update,
    DropColumns,
    Replace,
}

fn migration(old: &[Json], new: &[Json]) -> Migration {
    let added = Vec::from_iter(new.iter().filter(|own| namesake(old, own).is_none()));
    let drops = old.iter().any(|own| namesake(new, own).is_none());
    let is_stuck = |own: &Json| namesake(new, own).is_some_and(|wanted| !can_become(own, wanted));
    // A column that goes while another comes may have been renamed.
    if (drops && !added.is_empty())
        || added.iter().any(|own| own["mode"] == "REQUIRED")
        || old.iter().any(is_stuck)
    {
        Migration::Replace
    } else if drops {
        Migration::DropColumns
    } else {
        Migration::Update
    }
}

fn can_become(old: &Json, new: &Json) -> bool {
    let (had, wanted) = (mode_of(old), mode_of(new));
    let mode_fits = had == wanted || (had == "REQUIRED" && wanted == "NULLABLE");
    // A missing type is a mistake, which the API refuses and no replacement would mend.
    let type_fits = (type_of(old).zip(type_of(new))).is_none_or(|(had, wanted)| had == wanted);
    let fields_fit = match (&old["fields"], &new["fields"]) {
        (Json::Array(had), Json::Array(wanted)) => migration(had, wanted) == Migration::Update,
        (had, wanted) => had == wanted,
    };
    mode_fits && (is_foreign(old, new) || (type_fits && fields_fit))
}

fn all_have_names(columns: &[Json]) -> bool {
    (columns.iter()).all(|own| own["name"].is_string() && all_have_names(own.items("fields")))
}

/// Leaves alone what the table is told to, and replaces it for a change that the API cannot make.
#[hook(fields(
    "schema",
    "ignore_schema_changes",
    "ignore_auto_generated_schema",
    "external_data_configuration"
))]
pub fn plan_columns(client: &Client, plan: &mut Plan) -> Result<()> {
    let Some(written) = parse_columns(plan.get("schema").as_str()) else {
        return Ok(());
    };
    if plan.is_create() || !plan.has_change("schema") {
        return Ok(());
    }
    let Some(old) = parse_columns(plan.prior("schema").as_str()) else {
        plan.force_replace("schema");
        return Ok(());
    };
    ensure!(all_have_names(&written), "a column in schema has no name");
    let mut new = written.clone();
    if ignores_data_policies(plan.get("ignore_schema_changes")) {
        inherit_data_policies(&mut new, &written, &old);
        plan.set("schema", json_text(&new.clone().into()))?;
    }
    if plan.get("ignore_auto_generated_schema").as_bool() {
        let mut own = old.clone();
        own.retain(|column| namesake(&new, column).is_some());
        if (Likeness {
            ignores_policies: false,
        })
        .in_any_order(&own, &new)
        {
            return plan.keep_prior("schema");
        }
    }
    let replaces = match migration(&old, &new) {
        Migration::Update => false,
        Migration::DropColumns => {
            !plan.get("external_data_configuration").is_empty() || has_row_policies(client, plan)?
        }
        Migration::Replace => true,
    };
    if replaces {
        plan.force_replace("schema");
    }
    Ok(())
}

/// If the API does not tell, the table is kept, and the apply may fail.
fn has_row_policies(client: &Client, plan: &Plan) -> Result<bool> {
    let table = plan.prior("");
    let mut data = Data::detached(plan.schema(), table.clone(), table.clone())?;
    let url = "projects/{{project}}/datasets/{{dataset_id}}/tables/{{table_id}}/rowAccessPolicies";
    let listed = Context::new(client, &BIG_QUERY, &mut data).call(Method::Get, url, Json::Null);
    Ok(listed.is_ok_and(|reply| !reply["rowAccessPolicies"].is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_same(old: Json, new: Json) -> bool {
        let likeness = Likeness {
            ignores_policies: false,
        };
        likeness.in_any_order(old.items(""), new.items(""))
    }

    fn way(old: Json, new: Json) -> Migration {
        migration(old.items(""), new.items(""))
    }

    #[test]
    fn order_and_spelling_are_no_change() {
        assert!(is_same(
            json!([
                {"name": "a", "type": "INTEGER", "mode": "NULLABLE", "policyTags": {}},
                {"name": "b", "type": "RECORD", "fields": [{"name": "c", "type": "BOOLEAN"}, {"name": "d", "type": "FLOAT"}]},
            ]),
            json!([
                {"name": "b", "type": "record", "fields": [{"name": "d", "type": "float64"}, {"name": "c", "type": "BOOL"}]},
                {"name": "a", "type": "INT64", "description": "", "policyTags": {"names": []}},
            ])
        ));
    }

    #[test]
    fn what_the_api_derives_is_no_change() {
        let collated = json!([{"name": "a", "collation": "und:ci"}]);
        assert!(is_same(collated.clone(), json!([{"name": "a"}])));
        assert!(!is_same(collated, json!([{"name": "a", "collation": ""}])));
        assert!(is_same(
            json!([{"name": "a", "type": "RECORD", "fields": [{"name": "b"}], "foreignTypeDefinition": "STRUCT<b:INT>"}]),
            json!([{"name": "a", "type": "FOREIGN", "foreignTypeDefinition": "STRUCT<b:INT>"}])
        ));
    }

    #[test]
    fn a_description_a_tag_or_a_policy_that_goes_is_a_change() {
        for (key, value) in [
            ("description", json!("x")),
            ("policyTags", json!({"names": ["t"]})),
            ("dataPolicies", json!([{"name": "p"}])),
        ] {
            assert!(!is_same(
                json!([{"name": "a", key: value}]),
                json!([{"name": "a"}])
            ));
        }
    }

    #[test]
    fn columns_are_added_relaxed_and_dropped_in_place() {
        let old = || json!([{"name": "a", "mode": "REQUIRED"}, {"name": "b"}]);
        let grown = json!([{"name": "a"}, {"name": "b"}, {"name": "c", "mode": "REPEATED"}]);
        assert_eq!(way(old(), grown), Migration::Update);
        assert_eq!(way(old(), json!([{"name": "b"}])), Migration::DropColumns);
    }

    #[test]
    fn other_changes_need_a_new_table() {
        let a = json!({"name": "a", "type": "STRING"});
        let record = |fields| json!({"name": "r", "type": "RECORD", "fields": fields});
        let r = record(json!([{"name": "x"}, {"name": "y"}]));
        for new in [
            json!([{"name": "a", "type": "BYTES"}, r]),
            json!([{"name": "a", "type": "STRING", "mode": "REQUIRED"}, r]),
            json!([{"name": "renamed", "type": "STRING"}, r]),
            json!([a, r, {"name": "c", "mode": "REQUIRED"}]),
            json!([a, record(json!([{"name": "x"}]))]),
        ] {
            assert_eq!(way(json!([a, r]), new.clone()), Migration::Replace, "{new}");
        }
    }
}
