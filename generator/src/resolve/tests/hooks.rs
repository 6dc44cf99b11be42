use super::*;
use crate::ir::{Home, Slot};

const HOOKS: &str = r#"
#[hook(fields("sign.text"), json("sign"))]
pub fn encode_shelf(cx: &mut Context<'_>, body: &mut tfsmith_rest::Json) -> Result<()> { Ok(()) }

#[hook]
pub fn stamp(cx: &mut Context, body: &mut Json, fields: &[(Field, f64)]) -> Result<()> { Ok(()) }
"#;

fn shelf(encoder: &str) -> Case {
    Case::with_fields(&["{name: sign, type: NestedObject, properties: [{name: text}]}"])
        .key(&format!("custom_code: {{encoder: '{encoder}'}}"))
        .file("hooks.rs", HOOKS)
}

fn encoders(case: Case) -> Vec<(Home, String)> {
    let bound = case
        .resource()
        .hooks
        .slots
        .remove(&Slot::Encoder)
        .unwrap_or_default();
    bound
        .iter()
        .map(|hook| (hook.home, hook.to_string()))
        .collect()
}

#[test]
fn a_rust_name_and_a_template_of_that_name_bind_alike() {
    for name in [
        "encode_shelf",
        "templates/terraform/encoders/encode_shelf.go.tmpl",
        "encoders/encode_shelf.erb",
    ] {
        assert_eq!(
            encoders(shelf(name)),
            [(Home::Product, "encode_shelf".to_owned())]
        );
    }
}

#[test]
fn a_table_binds_a_name_to_several_hooks_or_to_none() {
    let bound = |calls: &str| {
        encoders(
            shelf("encoders/x.go.tmpl")
                .file("upstream.yaml", &format!("hooks: {{encoders/x: {calls}}}")),
        )
    };
    assert_eq!(
        bound(r#"['remove_json(["a"])', 'stamp([("sign.0.text", 1)])']"#),
        [
            (Home::Rest, r#"remove_json(["a"])"#.to_owned()),
            (Home::Product, r#"stamp([("sign.0.text", 1.0)])"#.to_owned())
        ]
    );
    assert_eq!(bound("[]"), []);
}

#[test]
fn a_renamed_field_is_reported_with_the_hook_that_uses_it() {
    let rename = "resources: {Shelf: {fields: {sign.text: {name: texts}}}}";
    let outcome = shelf("encode_shelf").file("terraform.yaml", rename).run();
    outcome.reports(
        "error",
        6,
        &["`encode_shelf` uses `sign.text`", "sign.texts", "hooks.rs"],
    );
}

#[test]
fn a_constant_that_names_a_field_is_checked_too() {
    shelf(r#"stamp([("lamp", 1)])"#)
        .run()
        .reports("error", 6, &["`stamp` uses `lamp`"]);
}

#[test]
fn an_unwritten_hook_comes_with_its_signature() {
    let signature = "pub fn encode_shelve(cx: &mut Context, body: &mut Json) -> Result<()>";
    shelf("encode_shelve")
        .run()
        .reports("error", 6, &[signature, "`encode_shelf`"]);
}

#[test]
fn wrong_constants_and_a_wrong_signature_are_errors() {
    shelf("stamp(1)")
        .run()
        .reports("error", 6, &["takes the constants (&[(Field,f64)])"]);
    shelf("string_is_json").run().reports(
        "error",
        6,
        &["fn(&mut Context, &mut Json) -> Result<()>"],
    );
}

#[test]
fn a_file_of_hooks_that_is_not_rust_is_reported_where_it_breaks() {
    let case = Case::with_fields(&[])
        .key("custom_code: {encoder: broken}")
        .file("hooks.rs", "#[hook]\npub fn broken(a b) {}");
    case.run().reports("error", 2, &["hooks.rs"]);
}

#[test]
fn an_incomplete_resource_is_left_out_or_marked_but_never_in_silence() {
    let skipped = shelf("absent").missing_hooks(MissingHooks::Skip).run();
    assert!(
        skipped.products[0].resources.is_empty() && skipped.report.contains("google_library_shelf")
    );
    let refused = shelf("absent").missing_hooks(MissingHooks::Refuse).run();
    assert_eq!(refused.products[0].resources[0].missing_hooks, ["absent"]);
    assert!(refused.report.contains("google_library_shelf"));
}

#[test]
fn a_hook_learns_what_a_reference_points_to() {
    let reference = r#"{name: twin, type: ResourceRef, resource: Shelf, custom_expand: 'expand_reference("$collection", "$scope")'}"#;
    let shelf = Case::with_fields(&[reference]).resource();
    let hook = field(&shelf, "twin").send.clone().unwrap().hook.unwrap();
    assert_eq!(hook.to_string(), r#"expand_reference("shelves", "global")"#);
}

#[test]
fn a_key_that_cannot_be_acted_on_is_never_passed_over() {
    let outcome = Case::with_fields(&[])
        .key("rpc_read_method: GetShelf")
        .run();
    outcome.reports("error", 5, &["rpc_read_method", "cannot act on this key"]);
}

#[test]
fn only_the_oldest_era_takes_a_schema_version_from_upstream_yaml() {
    let facts = "{hooks: {plan: []}, resources: {Shelf: {old_schema_version: 1}}}";
    let version = |era| {
        Case::with_fields(&[])
            .key("custom_diff: [plan]")
            .file("upstream.yaml", facts)
            .era(era)
            .resource()
            .schema_version
    };
    assert_eq!([Era::V4, Era::V5].map(version), [1, 0]);
}

#[test]
fn inline_code_binds_by_how_it_starts() {
    let table = "hooks: {'func(b) {...': [], 'func(a) {...': encode_shelf}";
    let case = shelf("func(a)  { return a }").file("upstream.yaml", table);
    assert_eq!(encoders(case), [(Home::Product, "encode_shelf".to_owned())]);
}

const NAMESAKES: &str =
    "custom_code: {encoder: encoders/x.go.tmpl, update_encoder: update_encoder/x.go.tmpl}";

fn body_hook(name: &str) -> String {
    format!("#[hook] pub fn {name}(cx: &mut Context, body: &mut Json) -> Result<()>")
}

#[test]
fn two_templates_of_one_name_never_share_a_function_in_silence() {
    let shelf = |functions: &[&str]| {
        let file: String = functions
            .iter()
            .map(|name| body_hook(name) + " {}\n")
            .collect();
        Case::with_fields(&[])
            .key(NAMESAKES)
            .file("hooks.rs", &file)
    };
    let lines = [
        "encoders/x: encoders_x",
        "update_encoder/x: update_encoder_x",
    ];
    shelf(&["x"])
        .run()
        .reports("error", 5, &["both bind to `x`", lines[0], lines[1]]);

    let table = format!("hooks: {{{}}}", lines.join(", "));
    let advised = shelf(&["encoders_x", "update_encoder_x"]).file("upstream.yaml", &table);
    assert_eq!(
        encoders(advised),
        [(Home::Product, "encoders_x".to_owned())]
    );
    let shared = shelf(&["x"]).file(
        "upstream.yaml",
        "hooks: {encoders/x: x, update_encoder/x: x}",
    );
    assert_eq!(encoders(shared), [(Home::Product, "x".to_owned())]);
}

#[test]
fn templates_of_two_resources_are_namesakes_too_and_one_template_is_not() {
    let with_rack = |decoder: &str| {
        let rack = format!("properties: [{{name: name}}]\ncustom_code: {{decoder: {decoder}}}");
        let case = Case::with_fields(&[]).key("custom_code: {encoder: encoders/x.erb}");
        case.rack(&rack)
            .file("hooks.rs", &(body_hook("x") + " {}"))
            .run()
    };
    with_rack("decoders/x.erb").reports("error", 4, &["`encoders/x` and `decoders/x`"]);
    assert_eq!(with_rack("encoders/x.erb").report, "");
}

#[test]
fn the_advice_for_unwritten_namesakes_gives_each_a_name_of_its_own() {
    let report = Case::with_fields(&[]).key(NAMESAKES).run().report;
    for (key, name) in [
        ("encoders/x", "encoders_x"),
        ("update_encoder/x", "update_encoder_x"),
    ] {
        assert!(report.contains(&body_hook(name)), "{report}");
        assert!(report.contains(&format!("`{key}: {name}`")), "{report}");
    }

    let case = Case::with_fields(&[]).key("custom_code: {pre_create: pre_create/stamp.erb}");
    (case.file("hooks.rs", HOOKS).run()).reports("error", 5, &["pub fn pre_create_stamp("]);
}

#[test]
fn each_older_identity_has_an_upgrader() {
    let first = r#"hooks: {upgrade_shelf_identity_v1: 'fill_state("name", "title")'}"#;
    let outcome = Case::with_fields(&[])
        .key("identity_upgraders: true\nidentity_schema_version: 3")
        .file("upstream.yaml", first)
        .run();
    outcome.reports("error", 5, &["`upgrade_shelf_identity_v2` is not written"]);
    let upgraders = &outcome.products[0].resources[0].hooks.identity_upgraders;
    let bound = Vec::from_iter(upgraders.iter().map(|(from, hooks)| (*from, hooks.len())));
    assert_eq!(bound, [(1, 1), (2, 0)]);
}
