use super::*;

#[test]
fn each_mistake_in_a_field_is_an_error_on_its_line() {
    let cases: &[(&str, &[&str])] = &[
        (
            "{name: name}",
            &["two fields are named `name`", "remove one"],
        ),
        ("{name: Name}", &["two fields are named `name`", "api_name"]),
        (
            "{name: count, type: Integer}",
            &["reserves the name `count`", "api_name: count"],
        ),
        ("{name: id, required: true}", &["reserves the name `id`"]),
        ("{name: 'a b'}", &["cannot be a name"]),
        ("{name: tags, type: Array}", &["no `item_type`"]),
        ("{name: rows, type: Map}", &["needs a `key_name`"]),
        (
            "{name: width, type: Integer, default_value: wide}",
            &["wrong type", "a whole number"],
        ),
        (
            "{name: tags, type: KeyValuePairs, default_value: x}",
            &["cannot have a default"],
        ),
        (
            "{name: wood, type: Enum, enum_values: [PINE, BIRCH], default_value: PINNE}",
            &["not a value", "`PINE`"],
        ),
        (
            "{name: wood, required: true, output: true}",
            &["both `required` and `output`"],
        ),
        (
            "{name: wood, default_value: x, default_from_api: true}",
            &["both `default_value` and `default_from_api`"],
        ),
        (
            "{name: wood, flatten_object: true}",
            &["only a NestedObject"],
        ),
        (
            "{name: wood, validation: {regex: '(a'}}",
            &["not a regular expression"],
        ),
        ("{name: wood, validation: {min: 1}}", &["min_length"]),
        (
            "{name: width, type: Integer, validation: {min: 2, max: 1}}",
            &["`min` is above `max`"],
        ),
    ];
    for (field, texts) in cases {
        Case::with_fields(&[field]).run().reports("error", 5, texts);
    }
}

#[test]
fn flaws_that_magic_modules_lets_through_are_warnings() {
    Case::with_fields(&[])
        .key("self_link: shelves/{{nmae}}")
        .run()
        .reports("warning", 5, &["`{{nmae}}` names no field", "`name`"]);
    Case::with_fields(&[])
        .key("self_link: shelves/{name}")
        .run()
        .reports("warning", 5, &["no placeholder"]);
    let outcome = Case::with_fields(&["{name: wood, conflicts: [metl]}", "{name: metal}"]).run();
    outcome.reports("warning", 5, &["`metl` names no field", "`metal`"]);
    assert!(
        field(&outcome.products[0].resources[0], "wood")
            .groups
            .is_empty()
    );
}

#[test]
fn a_group_cannot_reach_into_a_list_or_hold_a_required_field() {
    let rows = "{name: rows, type: Array, item_type: {type: NestedObject, properties: [{name: a, conflicts: [rows.0.b]}, {name: b}]}}";
    Case::with_fields(&[rows])
        .run()
        .reports("warning", 5, &["may have many items"]);
    Case::with_fields(&["{name: wood, conflicts: [name]}"])
        .run()
        .reports("warning", 5, &["`name` is required"]);
}

#[test]
fn one_run_reports_every_mistake() {
    let outcome =
        Case::with_fields(&["{name: count}", "{name: tags, type: Array}", "{name: name}"]).run();
    assert_eq!(
        outcome.diagnostics.as_array().unwrap().len(),
        3,
        "{}",
        outcome.report
    );
}
