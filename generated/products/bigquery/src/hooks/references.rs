/* Copied by tfsmith. Edit overrides/bigquery/hooks/references.rs instead. */ //! References, whose last id a user may write as a whole path.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::match_form;

/// Each placeholder is a reference's API field.
const DATASET: &str = "projects/{{projectId}}/datasets/{{datasetId}}";
const TABLE: &str = "projects/{{projectId}}/datasets/{{datasetId}}/tables/{{tableId}}";

/// The ids in a path, or in a link that ends in one.
fn ids_in<'f, 't>(form: &'f str, link: &'t str) -> Option<Vec<(&'f str, &'t str)>> {
    match_form(form, &link[link.find("projects/")?..])
}

/// Spreads a path in the field `id` over the reference's fields.
fn split_path(reference: &mut Json, id: &str, form: &str) {
    let path = reference.text(id).to_owned();
    for (field, part) in ids_in(form, &path).into_iter().flatten() {
        reference.set(field, part);
    }
}

/// Puts the path back in the field `id`, if that is how it was `written`.
fn join_path(reference: &mut Json, id: &str, form: &str, written: &Value) {
    if let Some(parts) = ids_in(form, written.as_str()).filter(|_| reference.is_object()) {
        let path = parts.iter().fold(form.to_owned(), |path, (field, _)| {
            path.replace(&format!("{{{{{field}}}}}"), reference.text(field))
        });
        reference.set(id, path);
    }
}

/// `dataset_id` may be a dataset's path.
#[hook]
pub fn send_dataset_reference(site: &Site, value: &Value) -> Result<Json> {
    let mut reference = site.expand(value)?;
    split_path(&mut reference, "datasetId", DATASET);
    Ok(reference)
}

/// Reads a dataset in the form that state has.
#[hook]
pub fn read_dataset_reference(site: &Site, json: &Json) -> Result<Value> {
    let mut reference = json.clone();
    join_path(
        &mut reference,
        "datasetId",
        DATASET,
        site.current().at("0.dataset_id"),
    );
    site.flatten(&reference)
}

/// `table_id` may be a table's path, and must be one unless the other two ids are set.
#[hook]
pub fn send_table_reference(site: &Site, value: &Value) -> Result<Json> {
    let mut reference = site.expand(value)?;
    split_path(&mut reference, "tableId", TABLE);
    let is_whole = ["projectId", "datasetId"]
        .iter()
        .all(|id| !reference.text(id).is_empty());
    ensure!(
        is_whole || value.is_empty(),
        "it needs project_id and dataset_id, or a table_id like projects/p/datasets/d/tables/t"
    );
    Ok(reference)
}

/// Each `table_id` may be a table's path.
#[hook]
pub fn send_table_references(site: &Site, value: &Value) -> Result<Json> {
    let mut references = site.expand(value)?;
    for reference in references.as_array_mut().into_iter().flatten() {
        split_path(reference, "tableId", TABLE);
    }
    Ok(references)
}

/// Reads a table, or a list of them, in the form that state has.
#[hook]
pub fn read_table_references(site: &Site, json: &Json) -> Result<Value> {
    let mut json = json.clone();
    let references = match &mut json {
        Json::Array(list) => list.as_mut_slice(),
        one => std::slice::from_mut(one),
    };
    for (reference, known) in references.iter_mut().zip(site.current().items()) {
        join_path(reference, "tableId", TABLE, known.at("table_id"));
    }
    site.flatten(&json)
}

/// The API answers with the version of the key that it used.
#[hook]
pub fn read_encryption_key(site: &Site, json: &Json) -> Result<Value> {
    let name = json.text("kmsKeyName");
    match name.split_once("/cryptoKeyVersions/") {
        Some((key, _)) => site.flatten(&json!({"kmsKeyName": key, "kmsKeyVersion": name})),
        None => site.flatten(json),
    }
}

/// A resource's reference to itself: its project, and the attribute `<part>_id` for each part.
#[hook]
pub fn send_own_reference(site: &Site, _value: &Value, parts: &[&str]) -> Result<Json> {
    let mut reference = json!({"projectId": site.fill("{{project}}")?});
    for part in parts {
        reference.set(
            &format!("{part}Id"),
            site.context().text(&format!("{part}_id")),
        );
    }
    Ok(reference)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_split_and_joined_again() {
        let path = "projects/p/datasets/d/tables/t";
        let mut reference = json!({"tableId": path});
        split_path(&mut reference, "tableId", TABLE);
        assert_eq!(
            reference,
            json!({"projectId": "p", "datasetId": "d", "tableId": "t"})
        );
        join_path(&mut reference, "tableId", TABLE, &"t".into());
        assert_eq!(reference["tableId"], "t");
        join_path(&mut reference, "tableId", TABLE, &path.into());
        assert_eq!(reference["tableId"], path);
    }

    #[test]
    fn a_self_link_is_split_as_its_path_is() {
        let link = "https://bigquery.googleapis.com/bigquery/v2/projects/p/datasets/d";
        let mut reference = json!({"datasetId": link});
        split_path(&mut reference, "datasetId", DATASET);
        assert_eq!(reference, json!({"projectId": "p", "datasetId": "d"}));
    }
}
