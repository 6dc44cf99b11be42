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

#[test]
fn a_bare_schema_has_only_names_and_types() {
    let fields = fields("data_source: {optional: [wood, code], bare_schema: true}");
    let [wood, code] = ["wood", "code"].map(|name| ir::attribute_at(&fields, name).unwrap());
    assert!(wood.default.is_none() && wood.allowed.is_empty());
    assert!(!code.sensitive && code.checks.is_empty());
}

#[test]
fn a_part_of_the_id_may_be_optional() {
    let paths = ["name", "project"];
    assert_eq!(
        presences("data_source: {optional: [name]}", paths),
        [Optional, Computed].map(Some)
    );
    assert_eq!(
        presences("data_source: {optional_computed: [project]}", paths),
        [Required, ir::Presence::OptionalComputed].map(Some)
    );
}

#[test]
fn its_own_fields_are_as_written_and_replace_their_namesakes() {
    let key = "data_source:
  exactly_one_of: [name, query]
  optional: [name, project]
  fields: [{name: query, url_param_only: true}, {name: wood, default_value: ASH}]";
    let resource = Case::with_fields(&["{name: wood}"]).key(key).resource();
    assert!(ir::attribute_at(&resource.fields, "query").is_none());
    let source = resource.data_source.unwrap();
    assert_eq!(source.own_fields, ["query"]);
    let [query, wood] =
        ["query", "wood"].map(|name| ir::attribute_at(&source.fields, name).unwrap());
    assert_eq!(query.groups.exactly_one_of, ["name", "query"]);
    assert!(wood.presence == Optional && wood.default.is_some());
}

#[test]
fn the_paths_in_its_hooks_may_name_its_own_fields_and_no_others() {
    let case = |path: &str| {
        let hook = format!(
            "#[hook]\npub fn find(cx: &mut Context) -> Result<()> {{ cx.set({path:?}, \"x\") }}"
        );
        let key = "data_source: {fields: [{name: query}], before_read: find}";
        Case::with_fields(&[]).key(key).file("hooks.rs", &hook)
    };
    let source = case("query").resource().data_source.unwrap();
    assert_eq!(source.before_read[0].function, "find");
    let report = case("qeury").run().report;
    assert!(report.contains("`qeury` is no attribute"), "{report}");
}

fn upstream(source: &str) -> String {
    format!("resources: {{Shelf: {{data_source: {source}}}}}")
}

#[test]
fn upstream_describes_one_from_release_7_on_unless_the_definition_does() {
    let case = || {
        Case::with_fields(&["{name: code, sensitive: true}"])
            .built_in("upstream.yaml", &upstream("{optional: [code]}"))
    };
    let code = |case: Case| {
        let fields = case.resource().data_source?.fields;
        ir::attribute_at(&fields, "code").map(|own| (own.presence, own.sensitive))
    };
    assert_eq!(code(case()), Some((Optional, false)));
    assert_eq!(code(case().era(Era::V6)), None);
    assert_eq!(code(case().key("data_source: false")), None);
    assert_eq!(
        code(case().key("data_source: true")),
        Some((Computed, true))
    );
}

#[test]
fn only_the_built_in_file_may_name_what_a_release_lacks() {
    for source in [
        "{optional: [colour]}",
        "{id_format: '{{colour}}'}",
        r#"{after_read: 'clear_attributes(["colour"])'}"#,
    ] {
        let built_in = Case::with_fields(&[]).built_in("upstream.yaml", &upstream(source));
        assert!(built_in.resource().data_source.is_none(), "{source}");
        let own = Case::with_fields(&[]).file("upstream.yaml", &upstream(source));
        assert!(own.run().report.contains("colour"), "{source}");
    }
}
