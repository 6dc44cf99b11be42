//! Hooks, generated tests, pages, `diff`, `compare` and the sandbox, for a product with exact typing.

use std::fs;

use super::{Aquarium, CONFIGURATION, DOCUMENT, OVERRIDE, imported};
use crate::support::{FIRST_COMMIT, Program, Project};

const HOOKS_FILE: &str = "overrides/aquarium/hooks.rs";

/// A project in which one hook is the tank's encoder.
fn with_encoder(body: &str) -> Project {
    let project = imported();
    project.write(
        OVERRIDE,
        "resources: {Tank: {custom_code: {encoder: encode}}}",
    );
    project.write(
        HOOKS_FILE,
        format!(
            "use tfsmith_rest::hook::prelude::*;\n\n#[hook]\n\
             pub fn encode(cx: &mut Context, body: &mut Json) -> Result<()> {{\n{body}\nOk(())\n}}\n"
        ),
    );
    project
}

#[test]
fn a_hook_reads_objects_and_variants_by_their_paths_and_tells_null_from_false() {
    let project = with_encoder(
        r#"let flow = cx.get("filter.canister.flow_rate").as_int();
        let unset = [cx.get("heated").is_null(), cx.get("limit").is_null()];
        body["lid"]["colour"] = json!(format!("{} {flow} {unset:?}", cx.text("plants.1.species")));"#,
    );
    let aquarium = Aquarium::new(&project, Program::TERRAFORM);
    aquarium.terraform.configure(CONFIGURATION);
    aquarium.terraform.converge();
    assert_eq!(aquarium.held()["lid"]["colour"], "moss 900 [false, true]");
}

#[test]
fn generated_tests_pass_and_catch_a_lost_removal_and_a_lost_false() {
    let project = with_encoder("let _ = (cx, body);");
    (project.run(&["test"]).succeeds())
        .prints("test tank::lifecycle ... ok")
        .prints("test pet::lifecycle ... ok");

    let mut last = "let _ = (cx, body);";
    for (fault, step) in [
        (
            r#"if cx.get("heated").is_null() && !cx.prior("heated").is_null() {
                body["heated"] = json!(cx.prior("heated").as_bool());
            }"#,
            "removal of `heated`",
        ),
        (
            r#"if cx.prior("heated").as_bool() { body["heated"] = json!(true); }"#,
            "turning off `heated`",
        ),
    ] {
        project.edit(HOOKS_FILE, last, fault);
        project.run(&["test"]).exits(1).prints(step);
        last = fault;
    }
}

#[test]
fn a_page_shows_attributes_with_their_types_and_variants() {
    let project = imported();
    project.run(&["generate"]).succeeds();
    let page = project.read("generated/providers/aquarium/docs/resources/tank.md");
    for text in [
        "- `grid` (list of lists of integers, optional)",
        "- [`feeds`](#nested--feeds) (map of lists of objects, optional)",
        "(object, optional) Set exactly one of `sponge`, `canister`.",
        "### `filter.canister`\n\n- `flow_rate` (integer, required)",
    ] {
        assert!(page.contains(text), "no {text:?} in {page}");
    }
    assert!(
        !page.contains("(block") && !page.contains("`key`"),
        "{page}"
    );
}

#[test]
fn diff_shows_a_switch_as_a_break_and_only_the_way_back_as_lost_state() {
    let project = Project::with(&[("aquarium.yaml", DOCUMENT)]);
    let switch = |typing: &str| format!("tfsmith import aquarium.yaml --typing {typing}");
    (project.shell(&format!(
        "{} && {FIRST_COMMIT} && {}",
        switch("sdk"),
        switch("exact")
    )))
    .succeeds();
    let forth = project.run(&["diff", "main", "."]);
    (forth.exits(1).prints("typing-changed"))
        .prints("the type was `string`, and is `list(list(integer))`");
    assert!(!forth.stdout.contains("state-shape-changed"), "{forth}");

    (project.shell(&format!(
        "git commit --quiet --all --message Exact && {}",
        switch("sdk")
    )))
    .succeeds();
    (project.run(&["diff", "main", "."]).exits(1)).prints("state-shape-changed");
}

#[test]
fn compare_finds_no_difference_from_itself_and_finds_a_zero_in_place_of_null() {
    let project = with_encoder("let _ = (cx, body);");
    let sound = project.path("sound");
    fs::copy(project.run(&["build"]).succeeds().path(), &sound).unwrap();
    let compare = || project.run(&["compare", "sound", "--sample", "3", "--seed", "1"]);
    compare().succeeds();

    let fault = r#"body["limit"] = json!(cx.get("limit").as_int());"#;
    project.edit(HOOKS_FILE, "let _ = (cx, body);", fault);
    compare().exits(1).prints("request.body.limit");
}
