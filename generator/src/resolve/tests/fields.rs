use super::*;
use crate::ir::{Literal, Presence, Reading, Slot};

const LABELS: &str = "{name: labels, type: KeyValueLabels}";

#[test]
fn the_first_flag_decides_who_sets_a_field() {
    let shelf = Case::with_fields(&[
        "{name: a, required: true}",
        "{name: b, output: true}",
        "{name: c, type: Fingerprint}",
        "{name: d}",
    ])
    .file(
        "terraform.yaml",
        "resources: {Shelf: {fields: {a: {default_from_api: true}}}}",
    )
    .resource();
    let presences = ["a", "b", "c", "d"].map(|name| field(&shelf, name).presence);
    assert_eq!(
        presences,
        [
            Presence::OptionalComputed,
            Presence::Computed,
            Presence::Computed,
            Presence::Optional
        ]
    );
    assert_eq!(
        ["b", "c"].map(|name| field(&shelf, name).send.is_some()),
        [false, true]
    );
}

#[test]
fn immutability_passes_down_only_from_the_resource() {
    let fields = [
        "{name: frame, type: NestedObject, immutable: true, properties: [{name: wood}]}",
        "{name: sign, type: NestedObject, update_url: ':sign', properties: [{name: text}]}",
    ];
    let replacing = |shelf: ir::Resource| {
        ["frame", "frame.wood", "sign", "sign.text"].map(|path| field(&shelf, path).force_new)
    };
    assert_eq!(
        replacing(Case::with_fields(&fields).resource()),
        [true, false, false, false]
    );
    assert_eq!(
        replacing(Case::with_fields(&fields).key("immutable: true").resource()),
        [true, true, false, false]
    );
}

#[test]
fn what_is_injected_depends_on_the_era_and_the_platform() {
    let case = || Case::with_fields(&[LABELS]);
    let twins = [
        "name",
        "labels",
        "terraform_labels",
        "effective_labels",
        "project",
    ];
    assert_eq!(
        names(&case().resource()),
        [&twins[..], &["deletion_policy"]].concat()
    );
    assert_eq!(names(&case().era(Era::V6).resource()), twins);
    assert_eq!(
        names(&case().era(Era::V4).resource()),
        ["name", "labels", "project"]
    );
    let plain = Case::with_fields(&[LABELS, "{name: project}"])
        .product_key("provider: {name: books}")
        .resource();
    assert_eq!(
        (plain.type_name.as_str(), names(&plain)),
        ("books_library_shelf", vec!["name", "labels", "project"])
    );
}

#[test]
fn only_the_effective_labels_are_sent_and_force_replacement() {
    let shelf = Case::with_fields(&[LABELS])
        .key("immutable: true")
        .resource();
    let (own, effective) = (field(&shelf, "labels"), field(&shelf, "effective_labels"));
    assert!(own.send.is_none() && !own.force_new && own.read == Reading::KnownKeys);
    assert!(effective.send.is_some() && effective.force_new && effective.json_name == "labels");
    assert_eq!(
        texts(&shelf.hooks.slots[&Slot::Plan]),
        [
            r#"plan_labels("labels", true)"#,
            r#"plan_platform_default("project")"#,
            r#"plan_deletion_policy("DELETE")"#
        ]
    );
}

#[test]
fn a_required_write_only_field_becomes_a_choice() {
    let shelf =
        Case::with_fields(&["{name: lockCode, required: true, write_only: true}"]).resource();
    let (own, twin) = (field(&shelf, "lock_code"), field(&shelf, "lock_code_wo"));
    assert!(
        own.sensitive
            && own.presence == Presence::Optional
            && twin.write_only
            && twin.json_name == "lockCode"
    );
    assert_eq!(own.groups.exactly_one_of, ["lock_code", "lock_code_wo"]);
    assert_eq!(twin.groups.exactly_one_of, own.groups.exactly_one_of);
    assert_eq!(twin.groups.required_with, ["lock_code_wo_version"]);
    assert!(field(&shelf, "lock_code_wo_version").send.is_none());
}

#[test]
fn a_group_path_skips_a_flattened_object() {
    let size = "{name: size, type: NestedObject, flatten_object: true, properties: \
                [{name: maxWidth, conflicts: [size.0.max_depth]}, {name: maxDepth}]}";
    assert_eq!(
        field(&Case::with_fields(&[size]).resource(), "max_width")
            .groups
            .conflicts_with,
        ["max_depth"]
    );
}

#[test]
fn conflicts_held_both_ways_in_the_oldest_era() {
    let case = || Case::with_fields(&["{name: a, conflicts: [b]}", "{name: b}"]);
    assert!(
        field(&case().resource(), "b")
            .groups
            .conflicts_with
            .is_empty()
    );
    assert_eq!(
        field(&case().era(Era::V4).resource(), "b")
            .groups
            .conflicts_with,
        ["a"]
    );
}

#[test]
fn versions_choose_fields_and_the_base_url() {
    let case = || {
        Case::with_fields(&[
            "{name: lamp, min_version: beta}",
            "{name: candle, exact_version: ga}",
        ])
    };
    let (ga, beta) = (case().product(), case().beta().product());
    assert_eq!(names(&ga.resources[0])[..2], ["name", "candle"]);
    assert_eq!(names(&beta.resources[0])[..3], ["name", "lamp", "project"]);
    assert!(ga.base_url.ends_with("/v1/") && beta.base_url.ends_with("/v1beta/"));
    assert!(
        case()
            .key("min_version: beta")
            .product()
            .resources
            .is_empty()
    );
}

#[test]
fn a_text_default_is_unescaped_for_google_only() {
    let case =
        || Case::with_fields(&[r"{name: separator, default_value: '\n'}", "{name: project}"]);
    let default = |case: Case| field(&case.resource(), "separator").default.clone();
    assert_eq!(default(case()), Some(Literal::String("\n".into())));
    assert_eq!(
        default(case().product_key("platform: plain")),
        Some(Literal::String(r"\n".into()))
    );
}

#[test]
fn a_kind_sends_a_computed_value_of_a_list_item_only_if_it_is_configured() {
    let computed = "{name: protocol, default_from_api: true}";
    let items = format!("type: Array, item_type: {{properties: [{computed}, {{name: port}}]}}");
    let mut case = Case::with_fields(&[
        "{name: metadata, properties: [{name: name}]}",
        computed,
        &format!("{{name: listed, {items}}}"),
        &format!("{{name: unordered, is_set: true, {items}}}"),
    ]);
    case.resource = (case.resource).replace("projects/{{project}}", "api/v1");
    let resource = case
        .key("kind: Shelf")
        .product_key("platform: kubernetes")
        .resource();
    let hooks = [
        "listed.protocol",
        "listed.port",
        "unordered.protocol",
        "protocol",
    ]
    .map(|path| {
        let send = field(&resource, path).send.as_ref().unwrap();
        send.hook.as_ref().map(|hook| hook.function.as_str())
    });
    assert_eq!(hooks, [Some("send_if_configured"), None, None, None]);
}

#[test]
fn a_block_that_is_an_attribute_holds_no_block_and_nothing_write_only() {
    let rows = |inner: &str| {
        let items = format!("item_type: {{properties: [{{name: size, properties: [{inner}]}}]}}");
        Case::with_fields(&[&format!(
            "{{name: rows, type: Array, schema_config_mode_attr: true, {items}}}"
        )])
    };
    let shelf = rows("{name: depth}").resource();
    let marks =
        ["rows", "rows.size", "rows.size.depth"].map(|path| field(&shelf, path).as_attribute);
    assert_eq!(marks, [true, true, false]);
    let secret = rows("{name: code, write_only_legacy: true}").run();
    secret.reports("error", 5, &["`code` cannot be write-only"]);
}
