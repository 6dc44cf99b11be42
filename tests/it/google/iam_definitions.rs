//! What an `iam_policy` key resolves to.

use serde_json::{Value, json};

use super::library;
use crate::support::Project;

fn with_policy_keys(keys: &str) -> Project {
    let project = library();
    let policy = format!("iam_policy:\n  {}\n", keys.replace('\n', "\n  "));
    project.edit("api-specs/library/Shelf.yaml", "iam_policy:\n", &policy);
    project
}

fn resolved(keys: &str) -> Value {
    let inspected = with_policy_keys(keys).run(&["inspect", "--format", "json"]);
    inspected.succeeds().json()[0]["iam"][0].clone()
}

fn attributes(iam: &Value) -> Value {
    let fields = iam["fields"].as_array().unwrap().iter();
    fields
        .map(|field| json!([field["name"], field["presence"]]))
        .collect()
}

#[test]
fn each_placeholder_is_an_attribute_and_no_value_is_escaped() {
    let iam =
        resolved("base_url: '{{%roomId}}/shelves/{{name}}'\nparent_resource_attribute: shelf_id");
    assert_eq!(iam["path"], "{{room_id}}/shelves/{{shelf_id}}");
    assert_eq!(
        attributes(&iam),
        json!([["room_id", "required"], ["shelf_id", "required"]])
    );
    assert_eq!(iam["stores_path"], true);
}

#[test]
fn a_location_that_is_the_object_is_required_and_stays_short() {
    let keys = "base_url: projects/{{project}}/locations/{{location}}/desk\nparent_resource_attribute: location\nparent_is_resource_id: true";
    let iam = resolved(keys);
    assert_eq!(
        attributes(&iam),
        json!([["project", "optional_computed"], ["location", "required"]])
    );
    assert_eq!(iam["stores_path"], false);
}

#[test]
fn a_policy_of_a_later_version_or_an_excluded_one_yields_nothing() {
    assert_eq!(resolved("min_version: beta"), Value::Null);
    assert_eq!(resolved("exclude: true"), Value::Null);
}

#[test]
fn a_missing_hook_marks_the_three_iam_types_only() {
    let project = with_policy_keys("custom_diff_suppress: same_shelf");
    let arguments = ["check", "--missing-hooks", "refuse", "--format", "json"];
    let report = project.run(&arguments).succeeds().json();
    let resources = report["resources"].as_array().unwrap().iter();
    let found: Value = resources
        .map(|own| json!([own["name"], own["missing_hooks"]]))
        .collect();
    let expected = json!([
        ["google_library_shelf", []],
        ["google_library_shelf_iam_binding", ["same_shelf"]],
        ["google_library_shelf_iam_member", ["same_shelf"]],
        ["google_library_shelf_iam_policy", ["same_shelf"]],
    ]);
    assert_eq!(found, expected);
}

#[test]
fn mistakes_are_reported() {
    for (keys, message) in [
        (
            "base_url: rooms/{{room}}",
            "has neither `{{name}}` nor `{{shelf}}`",
        ),
        (
            "base_url: rooms/{room}/shelves/{{name}}",
            "malformed placeholder",
        ),
        (
            "parent_resource_attribute: role",
            "`role` cannot be an attribute",
        ),
        ("id_format: '{{name}}'", "need `verbatim`"),
        ("verbatim: true", "either `name_format` or `import_format`"),
        ("iam_policy_version: latest", "a whole number"),
    ] {
        with_policy_keys(keys)
            .run(&["check"])
            .exits(1)
            .reports(message);
    }
}
