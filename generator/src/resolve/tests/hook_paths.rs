//! The literal paths in a hook's body.

use super::*;

const FIELDS: [&str; 7] = [
    "{name: height, type: Integer}",
    "{name: tags, type: KeyValuePairs}",
    "{name: colours, type: Array, item_type: {type: String}}",
    "{name: sign, properties: [{name: text}, {name: font}]}",
    "{name: rows, type: Array, item_type: {properties: [{name: depth, type: Integer}]}}",
    "{name: frame, flatten_object: true, properties: [{name: wood}]}",
    "{name: lamp, min_version: beta}",
];

/// A shelf whose encoder has this body, on line 2.
fn encoder(body: &str) -> Case {
    Case::with_fields(&FIELDS)
        .key("custom_code: {encoder: it}")
        .file("hooks.rs", &encoder_file(body))
}

fn encoder_file(body: &str) -> String {
    format!("#[hook] pub fn it(c: &mut Context, body: &mut Json) -> Result<()> {{\n{body}\n}}\n")
}

/// With `good` in place of `@` the case is clean. With a slip of it, the one error is at the
/// literal that holds the slip, and gives the right spelling.
#[track_caller]
fn checks(case: impl Fn(&str) -> Case, code: &str, good: &str) {
    assert_eq!(case(&code.replace('@', good)).run().report, "", "{code}");
    let outcome = case(&code.replace('@', &format!("{good}x"))).run();
    assert_ne!(outcome.report, "", "{code}");
    let before = &code[..code.find('@').unwrap()];
    outcome.reports("error", 2, &["hooks.rs", "did you mean"]);
    let found = &outcome.diagnostics[0];
    assert_eq!(found["column"], before.rfind('"').unwrap() + 1, "{code}");
    let help = found["help"][0].as_str().unwrap();
    assert!(
        help.contains(good) && !help.contains(&format!("{good}x")),
        "{help}"
    );
}

#[test]
fn each_method_of_a_context_that_names_an_attribute_is_checked() {
    for method in [
        "get",
        "text",
        "prior",
        "config",
        "has_change",
        "set",
        "expand",
        "expand_value",
        "flatten",
        "flatten_field",
        "placeholder",
        "data().get",
        "data_mut().unset",
    ] {
        checks(encoder, &format!(r#"c.{method}("@");"#), "name");
    }
    for code in [
        r#"c.expand_fields(&["height", "@"]);"#,
        r#"c.url("a/{{project}}/{{@}}");"#,
        r#"c.fill("{{%@}}");"#,
        r#"c.find("{{@}}");"#,
        r#"c.lock("{{@}}");"#,
        r#"c.call(Method::Get, "{{@}}", Json::Null);"#,
        r#"c.request(Method::Get, "{{@}}");"#,
        r#"c.perform(&Operation::new(Method::Post, "{{@}}"), Json::Null);"#,
        r#"const LIST: Operation = Operation { paging, ..Operation::new(GET, "{{@}}") }; c.list(&LIST, "a");"#,
        r#"c.list(&Operation { url: "{{@}}", ..Operation::new(GET, "{{a}}") }, "a");"#,
        r#"c.get("").at("@");"#,
        r#"refuse_while(c, &mut request, "@");"#,
        r#"let mut data = c.data().clone(); Context::new(c.client(), &API, &mut data).url("{{@}}");"#,
    ] {
        checks(encoder, code, "name");
    }
}

#[test]
fn a_literal_is_followed_to_where_it_is_used() {
    for code in [
        r#"let own = &*c; let path = "@"; own.text(path);"#,
        r#"const PATH: &str = "@"; c.text(PATH);"#,
        r#"for path in ["height", "@"] { c.get(path); }"#,
        r#"for (path, key) in [("height", "h"), ("@", "n")] { body.set(key, c.get(path)); }"#,
        r#"["@"].iter().any(|path| c.has_change(path));"#,
        r#"let read = |path| c.text(path); read("@");"#,
        r#"body.as_str().map(|_| c.text("@"));"#,
        r#"c.get(if body.is_null() { "height" } else { "@" });"#,
        r#"c.get(match body.text("a") { "b" => "@", _ => return Ok(()) });"#,
        r#"json!({"a": [{"b": c.text("@")}], "c": null});"#,
        r#"ensure!(true, "{}", c.text("@"));"#,
        r#"bail!("{a}", a = c.text("@"))"#,
        r#"matches!(c.text("@"), "a" | "b");"#,
        r#"const URL: &str = "a/{{@}}"; c.url(&format!("{URL}/{}", body.text("a")));"#,
        r#"c.url(&format!("{}/{{{{@}}}}", body.text("a")));"#,
        r#"fn read(cx: &Context, path: &str) { cx.text(path); } read(c, "@");"#,
    ] {
        checks(encoder, code, "name");
    }
}

#[test]
fn a_path_is_followed_into_blocks() {
    for (code, good) in [
        (r#"c.text("sign.0.@");"#, "font"),
        (r#"c.text("sign.@");"#, "font"),
        (r#"c.get("@.0").at("font");"#, "sign"),
        (r#"let sign = c.prior("sign"); sign.at("@");"#, "font"),
        (r#"c.get("sign").item(0).field("@");"#, "font"),
        (
            r#"for row in c.get("rows").items() { row.at("@"); }"#,
            "depth",
        ),
        (
            r#"if let Some(row) = c.get("rows").items().first() { row.at("@"); }"#,
            "depth",
        ),
        (
            r#"for at in 0..2 { c.get(&format!("rows.{at}.@")); }"#,
            "depth",
        ),
        (r#"c.get(&format!("@.{}", body.text("a")));"#, "tags"),
        (r#"c.get("rows").items()[0].at("@");"#, "depth"),
        (
            r#"if let [row] = c.get("rows").items() { row.at("@"); }"#,
            "depth",
        ),
        (
            r#"c.get("rows").items().first().context("none")?.at("@");"#,
            "depth",
        ),
        (
            r#"for (old, new) in c.prior("rows").items().iter().zip(c.get("rows").items()) { new.at("@"); }"#,
            "depth",
        ),
        (r#"c.text(&String::from("@"));"#, "wood"),
        (r#"c.text("@");"#, "wood"),
        (r#"c.expand("@");"#, "frame"),
    ] {
        checks(encoder, code, good);
    }
}

#[test]
fn the_hooks_of_fields_and_plans_are_checked_from_where_they_stand() {
    let hook = |key: &'static str, signature: &'static str| {
        move |body: &str| {
            let (of_sign, of_text, of_shelf) = match key {
                "set_hash_func" => ("set_hash_func: it,", String::new(), String::new()),
                "custom_diff" => ("", String::new(), "custom_diff: [it]".to_owned()),
                "raw_resource_config_validation" => {
                    ("", String::new(), format!("custom_code: {{{key}: it}}"))
                }
                _ => ("", format!("{key}: it"), String::new()),
            };
            let signs = format!(
                "{{name: signs, type: Array, is_set: true, {of_sign} item_type: {{properties: \
                 [{{name: font}}, {{name: text, properties: [{{name: word}}], {of_text}}}]}}}}"
            );
            let file = format!("#[hook] pub fn it{signature} {{\n{body}\n}}");
            Case::with_fields(&[&signs])
                .key(&of_shelf)
                .file("hooks.rs", &file)
        }
    };
    let expand = hook("custom_expand", "(s: &Site, v: &Value) -> Result<Json>");
    checks(expand, r#"s.sibling("@");"#, "font");
    checks(expand, r#"s.context().get("@");"#, "name");
    checks(expand, r#"s.fill("{{@}}");"#, "name");
    checks(expand, r#"v.at("0.@");"#, "word");
    expand(r#"s.sibling("name");"#)
        .run()
        .reports("error", 2, &["`name` is no attribute"]);
    let flatten = hook("custom_flatten", "(s: &Site, j: &Json) -> Result<Value>");
    checks(flatten, r#"j.at("other"); s.current().at("@");"#, "word");
    let suppress = hook("diff_suppress_func", "(c: &Change) -> bool");
    checks(suppress, r#"c.prior.at("@");"#, "name");
    checks(
        suppress,
        r#"let Change { proposed, .. } = c; proposed.at("@");"#,
        "name",
    );
    checks(suppress, r#"c.proposed_or_prior("@");"#, "name");
    checks(
        hook("set_hash_func", "(v: &Value) -> String"),
        r#"v.at("@");"#,
        "font",
    );
    let validate = hook(
        "raw_resource_config_validation",
        "(v: &Value) -> Result<()>",
    );
    checks(validate, r#"v.at("@");"#, "name");
    let plan = hook("custom_diff", "(_: &Client, p: &mut Plan) -> Result<()>");
    for method in [
        "get",
        "set",
        "has_known_change",
        "keep_prior",
        "force_replace",
        "change_in_place",
        "tell_null_from_zero",
    ] {
        checks(plan, &format!(r#"p.{method}("@");"#), "name");
    }
}

#[test]
fn a_helper_in_another_file_is_checked_in_that_file() {
    let helper = "pub(super) fn title(cx: &Context) -> &str {\n\n cx.text(\"nme\") }";
    for (import, call) in [
        ("use super::names::title;", "title(c)"),
        ("use super::names::{title as heading};", "heading(c)"),
        ("use super::names::*;", "title(c)"),
        ("use super::names;", "names::title(c)"),
        ("", "crate::hooks::names::title(c)"),
    ] {
        let case = Case::with_fields(&[])
            .key("custom_code: {encoder: it}")
            .file("hooks/shelf.rs", &(encoder_file(call) + import))
            .file("hooks/other.rs", "fn title() {}")
            .file("hooks/names.rs", helper);
        case.run()
            .reports("error", 3, &["hooks/names.rs", "`name`"]);
    }
}

#[test]
fn a_path_that_reads_as_null_or_as_the_wrong_type_is_an_error() {
    for (code, texts) in [
        (
            r#"c.get("rows.depth");"#,
            ["repeated block", "`rows.0.depth`"],
        ),
        (r#"c.get("name.0");"#, ["`name.0` goes on", "below `name`"]),
        (r#"c.get("tags.a.b/c");"#, ["entry of a map", ".field(key)"]),
        (r#"c.get("font");"#, ["no attribute", "`sign.font`"]),
        (
            r#"c.expand("sign.font");"#,
            ["no top-level", "google_library_shelf"],
        ),
        (r#"c.text("height");"#, ["is a number", "read as text"]),
        (
            r#"c.get("rows.0").at("depth").as_bool();"#,
            ["`depth` is a number", "as_int()"],
        ),
        (
            r#"c.prior("name").as_int();"#,
            ["is text", "read as a number"],
        ),
        (r#"c.get("tags").items();"#, ["is a map", "read as a list"]),
    ] {
        encoder(code).run().reports("error", 2, &texts);
    }
}

#[test]
fn what_is_there_or_is_no_attribute_path_is_never_reported() {
    for code in [
        r#"c.text("id"); c.get("timeouts.create"); c.text("project"); c.text("deletion_policy");"#,
        r#"c.text("tags.any"); c.get("tags").field("a.b"); c.text("colours.1");"#,
        r#"c.url("{{region}}/{{zone}}"); c.placeholder("zone");"#,
        r#"c.text("lamp");"#,
        r#"body.set("a.b", 1); body.text("a"); body.at("a").at("b"); c.reply().at("a");"#,
        r#"c.expand("sign")?.at("a"); c.data().note("a"); c.match_import(&["{{part}}"]);"#,
        r#"let c = body; c.get("a");"#,
        r#"body.items("a").iter().for_each(|c| { c.text("a"); });"#,
        r#"if let Thing::One(c) = thing() { c.text("a"); }"#,
        r#"matches!(thing(), Some(c) if c.text("a").is_empty());"#,
        r#"let mut path = "a"; path = "name"; c.text(path);"#,
        r#"let [path, key] = ["name", "a"]; c.text(path);"#,
        r#"for path in ["name", "a"] { if path == "name" { c.text(path); } }"#,
        r#"for (own, path) in [(true, "name"), (false, "a")] { if own { c.text(path); } }"#,
        r#"for (a, b) in [("sign", "font"), ("rows", "depth")] { c.get(&format!("{a}.0.{b}")); }"#,
        r#"let (a, b) = if x() { ("sign", "font") } else { ("rows", "depth") }; c.get(&format!("{a}.0.{b}"));"#,
        r#"c.get(&format!("na{}", body.text("a")));"#,
        r#"c.url(&"{{a}}".replace("{{a}}", "b"));"#,
        r#"(if x() { c.get("sign") } else { other() }).at("a");"#,
        r#"it(c, body); it(c, body)"#,
    ] {
        assert_eq!(encoder(code).run().report, "", "{code}");
    }
}

#[test]
fn a_data_source_lends_its_own_fields() {
    let case = encoder(r#"c.get("height").as_int();"#).key("data_source: {only: [height]}");
    assert_eq!(case.run().report, "");
}

#[test]
fn one_resource_that_names_the_hook_is_enough_at_any_version() {
    let with_rack = |keys: &str| {
        let rack = format!("properties: [{{name: name}}, {{name: wheels}}]\n{keys}");
        encoder(r#"c.text("wheels");"#).rack(&rack).run()
    };
    assert_eq!(with_rack("custom_code: {decoder: it}").report, "");
    assert_eq!(
        with_rack("min_version: beta\ncustom_code: {decoder: it}").report,
        ""
    );
    with_rack("").reports(
        "error",
        2,
        &["`wheels` is no attribute of google_library_shelf"],
    );
}

#[test]
fn a_hook_that_declares_what_its_resource_lacks_is_missing_and_no_more() {
    let file =
        encoder_file(r#"c.text("wheels");"#).replace("[hook]", r#"[hook(fields("wheels"))]"#);
    let case = Case::with_fields(&[])
        .key("custom_code: {encoder: it}")
        .file("hooks.rs", &file);
    let outcome = case.missing_hooks(MissingHooks::Refuse).run();
    assert!(!outcome.report.contains("error"), "{}", outcome.report);
    assert_eq!(outcome.products[0].resources[0].missing_hooks, ["it"]);
}

#[test]
fn a_built_in_hook_may_name_what_an_older_release_lacks_and_so_may_a_copy() {
    let shipped = encoder_file(r#"c.text("wheels");"#);
    let case = |era| {
        let case = Case::with_fields(&[]).key("custom_code: {encoder: it}");
        case.built_in("hooks.rs", &shipped).era(era)
    };
    assert_eq!(case(Era::V6).run().report, "");
    assert_eq!(case(Era::V6).file("hooks.rs", "").run().report, "");
    assert_eq!(case(Era::V6).file("hooks.rs", &shipped).run().report, "");
    let edited = encoder_file("c.text(\"wheels\");\nc.text(\"nme\");");
    (case(Era::V6).file("hooks.rs", &edited).run()).reports("error", 3, &["`nme`"]);

    let newest = case(Era::V7).run();
    newest.reports("warning", 2, &["`wheels`", "built in"]);
    assert!(newest.products[0].resources[0].missing_hooks.is_empty());
    // In tfsmith's own checkout, whatever is written in `overrides` is also built in.
    (case(Era::V7).file("hooks.rs", &shipped).run()).reports("error", 2, &["`wheels`"]);
}

#[test]
fn loops_and_formats_that_multiply_come_to_an_end() {
    let loops = r#"for a in ["name", "height", "tags"] {"#.repeat(25) + &"}".repeat(25);
    let formats = r#"let a = format!("{a}{a}{a}{a}");"#.repeat(40);
    let body = format!(r#"c.text("nme"); let a = "a"; {formats} c.url(&a); {loops}"#);
    encoder(&body).run().reports("error", 2, &["`nme`"]);
}

#[test]
fn code_that_picks_a_reader_by_the_type_is_not_refused() {
    for code in [
        r#"fn show(v: &Value) { match v { Value::Int(_) => {} _ => { v.as_str(); } } } show(c.get("height"));"#,
        r#"let v = c.get("height"); matches!(v, Value::String(_)) && v.as_str() == "a";"#,
        r#"let v = c.get("height"); is_text(v).then(|| v.as_str());"#,
        r#"for (path, kind) in [("name", Text), ("height", Number)] { match kind { Text => c.text(path), Number => c.get(path).as_int() }; }"#,
        r#"for (path, number) in [("name", false), ("height", true)] { if number { continue; } c.text(path); }"#,
        r#"let [a, b] = ["name", "height"].map(|path| c.get(path)); a.as_str(); b.as_int();"#,
        r#"for path in ["", "name"] { if !path.is_empty() { c.text(path); } }"#,
    ] {
        assert_eq!(encoder(code).run().report, "", "{code}");
    }
    let in_a_branch = encoder(r#"if body.is_null() { c.text("height"); }"#);
    in_a_branch.run().reports("error", 2, &["is read as text"]);
}

#[test]
fn a_block_is_no_map() {
    let outcome = encoder(r#"c.get("sign").field("font");"#).run();
    outcome.reports("error", 2, &["is read as a map", "`at(name)`"]);
}

#[test]
fn many_closures_and_long_sums_are_followed_to_the_end() {
    let closures = r#"let read = |path| c.text(path);"#.repeat(200);
    let sum = "1 + ".repeat(500);
    checks(
        encoder,
        &format!(r#"{closures} {sum}1; read("@");"#),
        "name",
    );
}
