//! The schema that a data source takes from its resource.

use super::*;
use crate::ir::Presence::{Computed, Optional, Required};

fn fields(key: &str) -> Vec<ir::Field> {
    let case = Case::with_fields(&[
        "{name: wood, type: Enum, enum_values: [OAK], default_value: OAK, immutable: true}",
        "{name: code, sensitive: true, conflicts: [wood], validation: {regex: x}}",
        "{name: sign, properties: [{name: text, required: true}, {name: font}]}",
        "{name: size, flatten_object: true, properties: [{name: depth, type: Integer}]}",
        "{name: rows, type: Array, is_set: true, max_size: 3, item_type: {properties: [{name: full, type: Boolean}]}}",
    ]);
    case.key(key).resource().data_source.unwrap().fields
}

fn presences<const N: usize>(key: &str, paths: [&str; N]) -> [Option<ir::Presence>; N] {
    let fields = fields(key);
    paths.map(|path| Some(ir::attribute_at(&fields, path)?.presence))
}

#[test]
fn the_id_gives_the_arguments_and_all_else_is_computed() {
    let paths = ["name", "project", "wood", "sign.text", "depth"];
    let expected = [Required, Optional, Computed, Computed, Computed];
    assert_eq!(presences("data_source: true", paths), expected.map(Some));
}

#[test]
fn a_listed_block_brings_its_arguments_and_a_listed_path_only_itself() {
    let paths = ["sign", "sign.text", "sign.font"];
    assert_eq!(
        presences("data_source: {optional: [sign]}", paths),
        [Optional, Required, Optional].map(Some)
    );
    assert_eq!(
        presences("data_source: {required: [sign.font]}", paths),
        [Required, Computed, Required].map(Some)
    );
}

#[test]
fn omitted_attributes_are_gone_at_any_depth() {
    let paths = ["sign.font", "depth", "sign.text"];
    assert_eq!(
        presences("data_source: {omit: [sign.font, depth]}", paths),
        [None, None, Some(Computed)]
    );
}

#[test]
fn only_an_argument_keeps_its_rules() {
    let rules = |key| {
        let fields = fields(key);
        let [wood, code, rows] =
            ["wood", "code", "rows"].map(|name| ir::attribute_at(&fields, name).unwrap());
        assert!(!wood.force_new && code.groups.is_empty());
        [
            wood.default.is_some(),
            !wood.allowed.is_empty(),
            !code.checks.is_empty(),
            rows.collection().unwrap().max.is_some(),
        ]
    };
    assert_eq!(rules("data_source: true"), [false; 4]);
    assert_eq!(
        rules("data_source: {optional: [wood, code, rows]}"),
        [true; 4]
    );
}

#[test]
fn secrets_show_only_in_what_magic_modules_generates() {
    let hides = |key| ir::attribute_at(&fields(key), "code").unwrap().sensitive;
    assert!(hides("data_source: true"));
    assert!(!hides("datasource_experimental: {generate: true}"));
}

#[test]
fn a_computed_block_keeps_its_type() {
    let fields = fields("data_source: true");
    let type_of = |name| {
        let field = ir::attribute_at(&fields, name).unwrap();
        let members = field
            .members()
            .into_iter()
            .map(|own| (&own.name, own.leaf()));
        serde_json::json!([field.layers(), field.leaf(), Vec::from_iter(members)])
    };
    let expected = [
        serde_json::json!([["list"], null, [["text", "string"], ["font", "string"]]]),
        serde_json::json!([["set"], null, [["full", "bool"]]]),
        serde_json::json!([[], "int", []]),
    ];
    assert_eq!(["sign", "rows", "depth"].map(type_of), expected);
}
