//! The rules that every user of the model relies on.

use serde_json::json;
use tfsmith_model::{Part, Template, Type, Value, from_json, path, template, to_json};

#[test]
fn a_template_has_plain_wide_and_nested_placeholders() {
    let source = "a/{{one}}/{{%two}}?n={{meta.0.name}}";
    let parsed = Template::parse(source);
    assert_eq!(
        Vec::from_iter(parsed.names()),
        ["one", "two", "meta.0.name"]
    );
    assert!(parsed.names().eq(template::placeholders(source)));
    assert!(!parsed.has_stray_braces());
    assert_eq!(parsed.to_string(), source);
    let filled = parsed.fill(|name| (name == "one").then(|| "1".to_owned()));
    assert_eq!(filled, "a/1/{{%two}}?n={{meta.0.name}}");
}

#[test]
fn braces_that_enclose_no_name_are_text() {
    for source in ["{{", "{{}}", "{{%}}", "{one}", "{{a b}}", "{{é}}", "{{one}"] {
        let parsed = Template::parse(source);
        assert_eq!(parsed.parts, [Part::Text(source.to_owned())]);
        assert!(parsed.has_stray_braces(), "{source}");
    }
    assert_eq!(Vec::from_iter(template::placeholders("{{{a}}}")), ["a"]);
}

#[test]
fn a_placeholder_may_end_in_any_key_of_a_map() {
    assert!(Template::parse("{{labels.app-name}}").has("labels.app-name"));
    assert!(Template::parse("{{app-name}}").has_stray_braces());
}

#[test]
fn paths_split_and_join_at_whole_steps() {
    assert_eq!(Vec::from_iter(path::names("spec.0.name")), ["spec", "name"]);
    assert_eq!(path::split_first("spec"), ("spec", ""));
    assert_eq!(path::split_last("spec"), ("", "spec"));
    assert_eq!([path::join("", "a"), path::join("a", "b")], ["a", "a.b"]);
    assert!(path::is_within("spec.0", "spec") && !path::is_within("specs", "spec"));
}

#[test]
fn a_path_through_a_single_block_needs_no_index() {
    let value = from_json(&json!({"spec": [{"size": [{"gb": 3}], "none": []}]}));
    for path in ["spec.0.size.0.gb", "spec.size.gb", "spec.0.size.gb"] {
        assert_eq!(value.at(path), &Value::Int(3), "{path}");
    }
    assert!(value.at("spec.none.gb").is_null());
    let unknown = Value::map([("spec", Value::List(vec![Value::Unknown]))]);
    assert!(unknown.at("spec.size").is_unknown());
}

#[test]
fn json_keeps_whole_numbers_of_any_size() {
    let json = serde_json::from_str("[123456789012345678901234567890, 1.5, -3]").unwrap();
    assert_eq!(to_json(&from_json(&json)), json);
}

#[test]
fn a_type_reads_back_from_terraforms_notation() {
    let json =
        json!(["object", {"a": ["list", ["map", "number"]], "b": ["tuple", ["bool", "dynamic"]]}]);
    assert_eq!(Type::from_json(&json).unwrap().to_json(), json);
    assert_eq!(Type::from_json(&json!(["list"])), None);
}
