//! Applications, their parts and service projects.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::json_text;

/// An application is global in both scope and location, or in neither.
#[hook(fields("location", "scope.type"))]
pub fn check_scope(_client: &Client, plan: &mut Plan) -> Result<()> {
    let (location, scope) = (plan.get("location"), plan.get("scope.0.type"));
    let changed = plan.has_change("location") || plan.has_change("scope.0.type");
    if changed && location.is_known() && scope.is_known() {
        let (location, scope) = (location.as_str(), scope.as_str());
        ensure!(
            (location == "global") == (scope == "GLOBAL"),
            "the scope {scope} does not fit the location {location:?}: GLOBAL and \"global\" go only with each other"
        );
    }
    Ok(())
}

/// For an attribute whose value is never used.
#[hook(sees_unknown)]
pub fn never_differs(_change: &Change) -> bool {
    true
}

/// The API gives a map of objects where the schema has a list, and JSON where it has text.
#[hook]
pub fn read_extended_metadata(site: &Site, json: &Json) -> Result<Value> {
    site.flatten(&metadata_entries(json))
}

fn metadata_entries(json: &Json) -> Json {
    let mut entries = match json {
        Json::Object(map) => (map.iter())
            .map(|(key, value)| json!({"key": key, "value": value}))
            .collect(),
        other => other.clone(),
    };
    for entry in entries.as_array_mut().into_iter().flatten() {
        let content = entry.at_mut("value.metadataStruct");
        if let Some(content) = content.filter(|json| !json.is_string() && !json.is_null()) {
            *content = json_text(content).into();
        }
    }
    entries
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn metadata_reads_the_same_from_a_map_and_from_a_list() {
        let listed = json!([{"key": "a.b/c", "value": {"metadataStruct": r#"{"n":1}"#}}]);
        let mapped = json!({"a.b/c": {"metadataStruct": {"n": 1}}});
        assert_eq!(metadata_entries(&mapped), listed);
        assert_eq!(metadata_entries(&listed), listed);
        assert_eq!(metadata_entries(&Json::Null), Json::Null);
    }
}
