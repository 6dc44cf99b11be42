//! Hooks that come, go or change their code.

use super::{Product, shelf, told};
use crate::resolve::tests::Case;

const SHELF: &str = "google_library_shelf";

#[test]
fn a_list_of_hooks_tells_what_came_went_and_moved() {
    let (a, b) = (r#"remove_json(["a"])"#, r#"remove_json(["b"])"#);
    let with = |hooks: &[&str]| shelf(&format!("custom_code: {{encoder: {hooks:?}}}"));
    let cases: [(&[&str], &[&str], String); 5] = [
        (&[a], &[], format!("no longer runs `{a}`")),
        (&[a], &[a, b], format!("now runs `{b}`")),
        (&[a], &[b], format!("runs `{b}` in place of `{a}`")),
        (
            &[a, b],
            &[b, a],
            format!("ran `{a}` and `{b}`, and runs `{b}` and `{a}`"),
        ),
        (
            &[a],
            &[a, a],
            format!("ran `{a}`, and runs `{a}` and `{a}`"),
        ),
    ];
    for (old, new, detail) in cases {
        let expected = format!("hook-changed {SHELF}: `encoder` {detail}");
        assert_eq!(told(&with(old), &with(new)), [expected]);
    }
}

/// The keys that take a hook, each with its signature and a definition in which `KEY` stands for it.
#[rustfmt::skip]
const KEYS: &[(&[&str], &str, &str)] = &[
    (&["encoder", "update_encoder", "decoder", "post_create", "post_read", "post_update", "post_delete"], "(_: &mut Context, _: &mut Json) -> Result<()>", "custom_code: {KEY}"),
    (&["pre_create", "pre_read", "pre_update", "pre_delete"], "(_: &mut Context, _: &mut Request) -> Result<()>", "custom_code: {KEY}"),
    (&["custom_create", "custom_update", "custom_delete", "custom_import", "post_import", "post_create_failure"], "(_: &mut Context) -> Result<()>", "custom_code: {KEY}"),
    (&["raw_resource_config_validation"], "(_: &Value) -> Result<()>", "custom_code: {KEY}"),
    (&["custom_diff"], "(_: &Client, _: &mut Plan) -> Result<()>", "KEY"),
    (&["error_retry_predicates", "error_abort_predicates", "read_error_transform"], "(_: &ApiError) -> bool", "KEY"),
    (&["waiter"], "(_: &Context, _: &Json) -> Result<Json>", "async: {operation: {KEY}}"),
    (&["check_response_func_existence", "check_response_func_absence"], "(_: &Json, _: Result<&Json, &ApiError>) -> Result<Progress>", "async: {type: PollAsync, KEY}"),
    (&["diff_suppress_func"], "(_: &Change) -> bool", "  - {name: a, properties: [{name: b, KEY}]}"),
    (&["state_func"], "(_: &Value) -> Value", "  - {name: a, flatten_object: true, properties: [{name: b, KEY}]}"),
    (&["custom_expand"], "(_: &Site, _: &Value) -> Result<Json>", "  - {name: a, flatten_object: true, KEY, properties: [{name: b}]}"),
    (&["custom_flatten"], "(_: &Site, _: &Json) -> Result<Value>", "  - {name: a, KEY}"),
    (&["custom_flatten"], "(_: &Site, _: &Json) -> Result<Value>", "  - {name: a, KEY}\ndata_source: {only: [a]}"),
    (&["set_hash_func"], "(_: &Value) -> String", "  - {name: a, type: Array, is_set: true, item_type: {type: String}, KEY}"),
    (&["key_expander"], "(_: &Site, _: &Value) -> Result<Json>", "  - {name: a, type: Map, key_name: k, value_type: {properties: [{name: b}]}, KEY}"),
    (&["key_diff_suppress_func"], "(_: &Change) -> bool", "  - {name: a, type: Map, key_name: k, value_type: {properties: [{name: b}]}, KEY}"),
    (&["custom_diff_suppress"], "(_: &Change) -> bool", "iam_policy: {KEY}"),
    (&["error_retry_predicates", "error_abort_predicates"], "(_: &ApiError) -> bool", "KEY\nexclude_resource: true\niam_policy: {}"),
];

#[test]
fn at_every_key_another_hook_and_other_code_are_changes() {
    for (keys, signature, definition) in KEYS {
        for key in *keys {
            let side = |name: &str, body: &str| {
                let code = format!("#[hook]\npub fn {name}{signature} {{ {body}!() }}\n");
                let definition = definition.replace("KEY", &format!("{key}: {name}"));
                [Case::with_fields(&[])
                    .key(&definition)
                    .file("hooks.rs", &code)
                    .product()]
            };
            let old = side("first", "todo");
            for (new, rule) in [
                (side("second", "todo"), "hook-changed "),
                (side("first", "panic"), "hook-code-changed "),
            ] {
                let told = told(&old, &new);
                let is_right = !told.is_empty() && told.iter().all(|own| own.starts_with(rule));
                assert!(is_right, "{key} in {definition}: {told:?}");
            }
        }
    }
}

#[test]
fn a_suppressor_that_is_bound_to_nothing_is_lost() {
    let side = |bound: &str| {
        let case = Case::with_fields(&["{name: a, diff_suppress_func: sameA}"]);
        [case
            .file("upstream.yaml", &format!("hooks: {{sameA: {bound}}}"))
            .product()]
    };
    assert_eq!(
        told(&side("same_json"), &side("[]")),
        [format!(
            "suppression-lost {SHELF}.a: lost its diff suppression"
        )]
    );
}

#[test]
fn checks_in_another_order_are_no_looser() {
    let side = |checks: &str| shelf(&format!("{{name: a, validation: {{function: {checks}}}}}"));
    let told = told(
        &side("[string_is_json, 'string_len_between(1, 2)']"),
        &side("['string_len_between(1, 2)', string_is_json]"),
    );
    assert!(
        matches!(&told[..], [only] if only.starts_with("hook-changed")),
        "{told:?}"
    );
}

const ENCODER: &str = r#"use tfsmith_rest::hook::prelude::*;
use tfsmith_google::hooks::shorten;

use super::wood::{Plank, sand as smooth};

const LABEL: &str = "label";
const UNUSED: u32 = 1;

/// Finishes a shelf.
#[hook]
pub fn encode(cx: &mut Context, body: &mut Json) -> Result<()> {
    body.paint(format!("{LABEL}"), smooth(Plank::new()), super::wood::oil(), shorten());
    Ok(())
}

fn paint() -> u32 { 2 }

#[cfg(test)]
mod tests {
    fn encode() -> u32 { 3 }
}
"#;

const WOOD: &str = "pub(super) struct Plank;
impl Plank { pub fn new() -> Self { saw!(4) } }
macro_rules! saw { ($n:expr) => { 5 } }
pub(super) fn sand(plank: Plank) -> u32 { GRIT }
pub(super) fn oil() -> u32 { oil() + 6 }
const GRIT: u32 = 7;
const LABEL: u32 = 8;
";

fn encoded(edit: impl Fn(&str) -> String) -> [Product; 1] {
    let case = Case::with_fields(&[]).key("custom_code: {encoder: encode}");
    let case = case.rack("properties: [{name: name}]");
    [(case
        .file("hooks/shelf.rs", &edit(ENCODER))
        .file("hooks/wood.rs", &edit(WOOD)))
    .product()]
}

#[test]
fn code_counts_where_a_hook_reaches_it() {
    let old = encoded(str::to_owned);
    for (from, to, item) in [
        ("Ok(())", "Ok(drop(cx))", Some("encode")),
        (r#""label""#, r#""tag""#, Some("LABEL")),
        ("tfsmith_google::", "another::", Some("shorten")),
        ("(4)", "(40)", Some("impl Plank")),
        ("{ 5 }", "{ 50 }", Some("saw")),
        ("+ 6", "+ 60", Some("oil")),
        ("= 7", "= 70", Some("GRIT")),
        ("= 1", "= 10", None),
        ("{ 2 }", "{ 20 }", None),
        ("{ 3 }", "{ 30 }", None),
        ("= 8", "= 80", None),
        ("Finishes", "Paints", None),
        ("shorten());", "\n shorten(),\n ); // Done.", None),
        ("\n", "\r\n", None),
    ] {
        assert!(ENCODER.contains(from) || WOOD.contains(from), "{from}");
        let expected = item.map(|item| {
            format!("hook-code-changed {SHELF}: `encoder` runs other code in `{item}`")
        });
        let new = encoded(|text| text.replace(from, to));
        assert_eq!(told(&old, &new), Vec::from_iter(expected), "{from}");
    }
}

#[test]
fn a_built_in_hook_changes_only_when_the_user_replaces_it() {
    let hook = |name: &str, body: &str| {
        format!(
            "#[hook]\npub fn {name}(cx: &mut Context, body: &mut Json) -> Result<()> {{ {body} }}\n"
        )
    };
    let case = || {
        Case::with_fields(&[])
            .key("custom_code: {encoder: encode}")
            .built_in("hooks.rs", &hook("encode", "Ok(())"))
    };
    let with = |name| {
        [case()
            .file("hooks.rs", &hook(name, "crate::built_in::encode(cx, body)"))
            .product()]
    };
    let old = [case().product()];
    assert_eq!(told(&old, &with("another")), [""; 0]);
    assert_eq!(
        told(&old, &with("encode")),
        [format!(
            "hook-code-changed {SHELF}: `encoder` runs other code in `encode`"
        )]
    );
}

#[test]
fn a_handwritten_type_goes_by_the_name_in_its_schema() {
    let code = r#"pub static LAMP: Lamp = Lamp;
pub static BELL: Bell = Bell;
static SCHEMA: Schema = Schema { name: "google_library_lamp", ..Schema::EMPTY };
pub struct Lamp;
pub struct Bell;
impl Resource<Client> for Lamp { fn schema(&self) -> &Schema { &SCHEMA } fn watts() -> u32 { 40 } }
impl Resource<Client> for Bell { fn rings() -> u32 { 3 } }
"#;
    let side = |listed: &str, code: &str| {
        let case =
            Case::with_fields(&[]).product_key(&format!("handwritten: {{resources: [{listed}]}}"));
        [case.file("hooks.rs", code).product()]
    };
    let old = side("LAMP, BELL", code);
    assert_eq!(
        told(&old, &side("LAMP, BELL", &code.replace("40", "60"))),
        [
            "hook-code-changed google_library_lamp: it is handwritten, and runs other code in `impl Lamp`"
        ]
    );
    assert_eq!(
        told(&old, &side("LAMP", code)),
        ["type-removed library::BELL: removed"]
    );
}
