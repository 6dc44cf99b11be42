use super::*;

fn exact(fields: &[&str]) -> Case {
    Case::with_fields(fields).plain("typing: exact")
}

#[test]
fn a_variant_that_cannot_work_is_refused() {
    for (keys, problem) in [
        ("variant: key, required: true", "is not `required`"),
        ("variant: key, default_value: x", "has no default"),
        ("variant: fields", "is for a NestedObject"),
        (
            "variant: fields, flatten_object: true, properties: [{name: b}]",
            "cannot be flattened",
        ),
        (
            "variant: fields, tag: {kind: [x]}, properties: [{name: b}]",
            "text, a number or a boolean",
        ),
    ] {
        let outcome = exact(&[&format!("{{name: a, {keys}}}")]).run();
        outcome.reports("error", 5, &[problem]);
    }
}

#[test]
fn the_keys_of_exact_typing_are_reported_without_it() {
    let sdk = |field| Case::with_fields(&[field]).plain("typing: sdk").run();
    sdk("{name: a, variant: key}").reports("error", 5, &["needs `typing: exact`"]);
    sdk("{name: a, output: true, stable: true}").reports("warning", 5, &["`typing: exact`"]);
    sdk("{name: a, immutable_once_set: true}").reports("warning", 5, &["`typing: exact`"]);
}

#[test]
fn a_list_key_a_default_and_a_format_must_fit_their_field() {
    let items = "type: Array, item_type: {properties: [{name: b}]}";
    for (keys, severity, problem) in [
        (
            format!("{items}, list_keys: [c]"),
            "error",
            "no single value `c`",
        ),
        (
            format!("{items}, default_value: [{{b: [1]}}]"),
            "error",
            "what the API would take",
        ),
        (
            "list_keys: [b]".to_owned(),
            "warning",
            "an `Array` of objects",
        ),
        (
            "format: quantity".to_owned(),
            "warning",
            "the kinds of a cluster",
        ),
    ] {
        let outcome = exact(&[&format!("{{name: a, {keys}}}")]).run();
        outcome.reports(severity, 5, &[problem]);
    }
}

#[test]
fn a_google_product_cannot_be_exact() {
    let outcome = Case::with_fields(&[]).product_key("typing: exact").run();
    outcome.reports("error", 6, &["`platform: plain`"]);
}

#[test]
fn the_id_is_the_apis_own_or_else_the_shortest_import_id() {
    let own_id = |case: Case| case.resource().lifecycle.own_id;
    let serial = "{name: serial, type: Integer, output: true}";
    let by_serial = "self_link: 'projects/{{project}}/shelves/{{serial}}'";
    assert_eq!(own_id(exact(&[serial]).key(by_serial)).unwrap(), "serial");
    let declared = "{name: id, type: Integer, output: true}";
    assert_eq!(own_id(exact(&[declared])).unwrap(), "id");
    assert_eq!(own_id(exact(&[serial])), None);

    let secret = "{name: serial, output: true, sensitive: true}";
    assert_eq!(own_id(exact(&[secret]).key(by_serial)), None);
}

#[test]
fn outputs_in_the_url_stay_known_in_an_update_and_others_if_they_say_so() {
    let resource = exact(&[
        "{name: serial, output: true}",
        "{name: built, output: true, stable: true}",
        "{name: load, output: true}",
    ])
    .key("self_link: 'projects/{{project}}/shelves/{{serial}}'")
    .resource();
    let is_stable = |name| field(&resource, name).exact.as_ref().unwrap().stable;
    assert_eq!(
        ["serial", "built", "load"].map(is_stable),
        [true, true, false]
    );
}
