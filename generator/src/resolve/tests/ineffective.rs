//! Keys that can have no effect, checks that nothing passes, and names that cannot be written.

use super::*;

const TEXTS: &str = "type: Array, item_type: {type: String}";

#[track_caller]
fn assert_ineffective(case: Case, line: u64, key: &str) {
    case.run()
        .reports("warning", line, &[&format!("`{key}` has no effect on")]);
}

fn key_of(entry: &str) -> &str {
    entry.split(':').next().unwrap()
}

#[test]
fn a_key_that_the_type_or_another_key_leaves_without_effect_is_a_warning() {
    let block = "properties: [{name: a}]";
    let on_text = [
        "enum_values: [A]",
        "exclude_docs_values: true",
        "properties: [{name: a}]",
        "is_set: true",
        "min_size: 1",
        "max_size: 1",
        "key_name: k",
        "key_description: k",
        "value_type: {properties: [{name: a}]}",
        "item_type: {type: String}",
        "item_validation: {regex: a}",
        "unordered_list: true",
        "allow_empty_object: true",
        "format: int64",
        "resource: Shlef",
        "imports: name",
        "arguments: {a: 1}",
        "update_verb: PUT",
        "update_mask_fields: [a]",
        "sent_in_update: true",
    ];
    let others = [
        (TEXTS, "enum_values: [A]"),
        (TEXTS, block),
        (TEXTS, "max_size: 0"),
        ("immutable: true", "nullable: true"),
        ("output: true", "nullable: true"),
        ("output: true, sent_in_update: true", "nullable: true"),
        (TEXTS, "validation: {regex: a}"),
        (TEXTS, "set_hash_func: case_insensitive_hash"),
        (block, "validation: {regex: a}"),
        (block, "max_size: 1"),
        (block, "sensitive: true"),
        (
            "flatten_object: true, properties: [{name: a}]",
            "required: true",
        ),
        ("default_from_api: true", "required: true"),
        ("output: true", "validation: {regex: a}"),
        ("output: true", "send_empty_value: true"),
        ("url_param_only: true", "custom_expand: never_bound"),
        ("ignore_read: true", "custom_flatten: never_bound"),
    ];
    for (beside, entry) in on_text
        .map(|entry| ("type: String", entry))
        .into_iter()
        .chain(others)
    {
        let field = format!("{{name: wood, {beside}, {entry}}}");
        assert_ineffective(Case::with_fields(&[&field]), 5, key_of(entry));
    }
}

#[test]
fn a_key_in_the_wrong_place_is_a_warning() {
    for entry in [
        "sensitive: true",
        "validation: {regex: a}",
        "is_set: true",
        "enum_values: [A]",
        "default_value: a",
    ] {
        let field = format!("{{name: tags, type: Array, item_type: {{{entry}}}}}");
        assert_ineffective(Case::with_fields(&[&field]), 5, key_of(entry));
    }
    for entry in [
        "write_only: true",
        "update_url: rows",
        "url_param_only: true",
    ] {
        let field = format!(
            "{{name: rows, type: Array, item_type: {{properties: [{{name: a, {entry}}}]}}}}"
        );
        assert_ineffective(Case::with_fields(&[&field]), 5, key_of(entry));
    }
    let width = "{name: width, type: Integer, validation: {max_length: 3}}";
    assert_ineffective(Case::with_fields(&[width]), 5, "max_length");
}

#[test]
fn a_key_of_a_resource_without_effect_is_a_warning() {
    for (beside, entry, key) in [
        ("immutable: true", "update_mask: true", "update_mask"),
        ("immutable: true", "update_verb: PATCH", "update_verb"),
        ("exclude_delete: true", "delete_url: shelves", "delete_url"),
        ("exclude_read: true", "read_verb: POST", "read_verb"),
        (
            "deletion_policy_exclude: true",
            "deletion_policy_default: PREVENT",
            "deletion_policy_default",
        ),
        (
            "exclude_read: true",
            "null_when_gone: true",
            "null_when_gone",
        ),
        (
            "exclude_read: true",
            "not_found_body: any",
            "not_found_body",
        ),
        (
            "list: {items: shelves}",
            "null_when_gone: true",
            "null_when_gone",
        ),
        ("", "delete_verb: NOOP", "delete_verb"),
        ("", "state_upgraders: true", "state_upgraders"),
        ("", "async: {suppress_error: true}", "suppress_error"),
        (
            "",
            "async: {type: PollAsync, operation: {base_url: a}}",
            "base_url",
        ),
        (
            "",
            "list: {paging: {type: offset, parameter: skip, first: 1}}",
            "first",
        ),
    ] {
        assert_ineffective(Case::with_fields(&[]).key(beside).key(entry), 6, key);
    }
}

#[test]
fn the_warning_is_on_the_line_of_the_key_in_whichever_file_has_it() {
    let listed = "name: wood\n    enum_values:\n      - PINE";
    assert_ineffective(Case::with_fields(&[listed]), 6, "enum_values");
    let text = "resources: {Shelf: {fields: {name: {is_set: true}}}}";
    let outcome = Case::with_fields(&[]).file("terraform.yaml", text).run();
    outcome.reports(
        "warning",
        1,
        &["terraform.yaml", "`is_set` has no effect on `name`"],
    );
    let shaped = Case::with_fields(&["{name: a, shape: Tag}", "{name: b, shape: Tag}"]);
    assert_ineffective(
        shaped.product_key("shapes: {Tag: {field: {max_size: 1}}}"),
        6,
        "max_size",
    );
}

#[test]
fn a_key_that_is_off_or_has_an_effect_somewhere_is_no_mistake() {
    Case::with_fields(&["{name: wood, is_set: false, enum_values: [], key_name: ''}"]).product();
    Case::with_fields(&[
        "{name: a, shape: Tag}",
        "{name: b, shape: Tag, output: true}",
    ])
    .product_key("shapes: {Tag: {field: {validation: {regex: a}}}}")
    .product();
    let text = "resources: {Shelf: {fields: {wood: {type: String}, size: {type: Json}}}}";
    Case::with_fields(&[
        "{name: wood, type: Enum, enum_values: [PINE]}",
        "{name: size, properties: [{name: a}]}",
    ])
    .file("terraform.yaml", text)
    .product();
}

#[test]
fn a_check_that_nothing_passes_is_an_error_where_the_field_is_required() {
    for keys in [
        "validation: {min_length: 5, max_length: 2}",
        "type: Integer, validation: {min: 1.2, max: 1.8}",
        "type: Integer, validation: {function: 'int_between(5, 1)'}",
        &format!("{TEXTS}, item_validation: {{min_length: 5, max_length: 2}}"),
    ] {
        for (required, severity) in [(false, "warning"), (true, "error")] {
            Case::with_fields(&[&format!("{{name: wood, required: {required}, {keys}}}")])
                .run()
                .reports(severity, 5, &["no value of `wood` can pass"]);
        }
    }
}

#[test]
fn a_default_is_held_against_its_validation() {
    for (keys, sound, faulty) in [
        ("type: Integer, validation: {min: 1, max: 9}", "9", "10"),
        (
            "type: Integer, validation: {function: 'int_at_least(1)'}",
            "1",
            "0",
        ),
        ("type: Double, validation: {max: 1}", "0.5", "1.5"),
        ("validation: {regex: '^[a-z]+$'}", "pine", "Pine"),
        ("validation: {min_length: 2, max_length: 3}", "äöü", "pine"),
        (
            r#"validation: {function: 'string_in_slice(["pine"], true)'}"#,
            "PINE",
            "oak",
        ),
    ] {
        let case = |default| {
            Case::with_fields(&[&format!("{{name: wood, {keys}, default_value: {default}}}")])
        };
        case(sound).product();
        case(faulty)
            .run()
            .reports("warning", 5, &["the default of `wood` fails"]);
    }
}

#[test]
fn a_name_that_the_language_cannot_spell_is_a_warning() {
    for (field, name) in [
        ("{name: 3dModel}", "3d_model"),
        ("{name: a, properties: [{name: 2fa}]}", "2fa"),
        (
            "{name: a, properties: [{name: dynamic, properties: [{name: b}]}]}",
            "dynamic",
        ),
        ("{name: locals, properties: [{name: b}]}", "locals"),
    ] {
        let message = format!("cannot spell the name `{name}`");
        Case::with_fields(&[field])
            .run()
            .reports("warning", 5, &[&message]);
    }
    Case::with_fields(&["{name: dynamic}", "{name: model, api_name: 3dModel}"]).product();
}

#[test]
fn a_placeholder_that_names_no_field_is_an_error_if_it_leaves_no_id() {
    let with = |key| Case::with_fields(&[]).key(key).run();
    with("id_format: shelves/{{nmae}}").reports("warning", 5, &["`{{nmae}}` names no field"]);
    with("id_format: shelves/{{id}}").reports("warning", 5, &["`{{id}}` names no field"]);
    with("id_format: '{{id}}'").reports("error", 5, &["is always empty"]);
    assert!(
        with("id_format: '{{nmae}}'")
            .report
            .contains("is always empty")
    );
    with("read_query_params: ?view={{veiw}}").reports("warning", 5, &["`{{veiw}}` names no field"]);
}

#[test]
fn a_server_default_is_held_against_the_values_of_its_field() {
    for (keys, sound, faulty) in [
        ("type: Integer, validation: {min: 1, max: 9}", "9", "10"),
        ("validation: {regex: '^[a-z]+$'}", "true", "Pine"),
        ("type: Enum, enum_values: [PINE]", "PINE", "OAK"),
    ] {
        let case = |default| {
            Case::with_fields(&[&format!(
                "{{name: wood, {keys}, server_default: {default}}}"
            )])
        };
        case(sound).product();
        (case(faulty).run()).reports("warning", 5, &["the `server_default` of `wood`"]);
    }
}

#[test]
fn an_identity_or_samples_that_name_nothing_are_reported() {
    let with = |key| Case::with_fields(&[]).key(key);
    with("identity: [name]").product();
    (with("identity: [nope]").run()).reports(
        "warning",
        5,
        &["`nope` in `identity` names no field"],
    );
    with("samples: [{name: basic}]").product();
    (with("samples: {nope: 1}").run()).reports("warning", 5, &["`samples` has no effect"]);
}
