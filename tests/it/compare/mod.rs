//! `tfsmith compare`, on an invented product and against the official provider.

mod accepted;
mod faults;
mod official;

use std::fs;
use std::path::PathBuf;

use serde_json::Value as Json;

use crate::support::{Project, Run};

const PRODUCT: &str = "\
name: Forge
versions: [{name: ga, base_url: 'https://forge.example/v1/'}]
";

const ANVIL: &str = "
name: Anvil
base_url: projects/{{project}}/anvils
update_verb: PATCH
update_mask: true
async: {type: OpAsync, operation: {base_url: '{{op_id}}'}}
custom_code:
  encoder: send_legs
  decoder: read_smiths
  pre_delete: keep_if_bolted
  post_create_failure: leave_remains
virtual_fields: [{name: bolted, type: Boolean, default_value: false}]
properties:
  - {name: name, required: true, immutable: true, validation: {regex: '^[a-z-]+$'}}
  - {name: metal, immutable: true, diff_suppress_func: same_metal}
  - {name: smiths, type: Array, item_type: {type: String}}
  - name: stand
    type: NestedObject
    properties: [{name: legs, type: Integer, send_empty_value: true}, {name: wood}]
";

const ORE: &str = "
name: Ore
base_url: projects/{{project}}/ores
data_source_only: true
data_source: {}
properties: [{name: name, required: true}, {name: grade, output: true}]
";

const HOOKS_FILE: &str = "overrides/forge/hooks.rs";

const HOOKS: &str = r#"
use tfsmith_rest::hook::prelude::*;

#[hook]
pub fn same_metal(change: &Change) -> bool {
    change.old.as_str().to_lowercase() == change.new.as_str().to_lowercase()
}

#[hook]
pub fn send_legs(cx: &mut Context, body: &mut Json) -> Result<()> {
    if !cx.get("stand").is_empty() {
        body.set("stand.legs", cx.get("stand.legs").as_int());
    }
    Ok(())
}

#[hook]
pub fn read_smiths(_cx: &mut Context, body: &mut Json) -> Result<()> {
    if let Some(Json::Array(smiths)) = body.get_mut("smiths") {
        smiths.sort_by_key(Json::to_string);
    }
    Ok(())
}

#[hook]
pub fn keep_if_bolted(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.get("bolted").as_bool() {
        request.skip();
    }
    Ok(())
}

#[hook]
pub fn leave_remains(cx: &mut Context) -> Result<()> {
    cx.warn("an anvil may be left");
    Ok(())
}
"#;

/// The product `forge`, and a provider that was built from it before any edit.
struct Forge {
    project: Project,
    sound: PathBuf,
}

impl Forge {
    fn new() -> Self {
        let project = Project::with(&[
            ("api-specs/forge/product.yaml", PRODUCT),
            ("api-specs/forge/Anvil.yaml", ANVIL),
            (HOOKS_FILE, HOOKS),
        ]);
        let sound = project.path("sound");
        fs::copy(project.run(&["build"]).succeeds().path(), &sound).unwrap();
        Self { project, sound }
    }

    fn compare(&self, flags: &[&str]) -> Run {
        let mut command = self.project.command(&["compare"]);
        Run::of(command.arg(&self.sound).args(flags))
    }
}

/// What a person is told to do for a finding, as one text.
fn steps(finding: &Json) -> String {
    let steps = finding["steps"].as_array().unwrap().iter();
    let parts = steps.flat_map(|step| [&step["action"], &step["configuration"]]);
    Vec::from_iter(parts.filter_map(Json::as_str)).join("\n")
}

#[test]
fn a_provider_does_not_differ_from_itself_and_a_seed_draws_the_same_cases() {
    let forge = Forge::new();
    let whole = forge.compare(&["--format", "json"]).succeeds().json();
    assert_eq!(whole["findings"], Json::Array(Vec::new()));
    assert_eq!(whole["undriven"], serde_json::json!({}));

    let cases = |seed| {
        let run = forge.compare(&["--format", "json", "--sample", "1", "--seed", seed]);
        run.succeeds().json()["cases"].as_u64().unwrap()
    };
    let drawn = ["1", "2", "3", "1"].map(cases);
    assert_eq!(drawn[0], drawn[3]);
    assert!(drawn.iter().any(|own| *own != drawn[0]), "{drawn:?}");
    assert!(drawn[0] < whole["cases"].as_u64().unwrap());
}

#[test]
fn a_wrong_call_names_its_cause() {
    let forge = Forge::new();
    (forge.compare(&["--resource", "google_forge_hammer"]))
        .exits(2)
        .reports("no resource of the chosen products is `google_forge_hammer`");
    (forge.compare(&["--field", "colour"]).exits(2)).reports("have no such field");
    (forge.compare(&["--set", "colour=red"]))
        .exits(1)
        .reports("the schema has no `colour`");
    (forge.project.run(&["compare", "/bin/true"]))
        .exits(1)
        .reports("does not start as a Terraform provider");

    (forge.project).edit("api-specs/forge/Anvil.yaml", "name: Anvil", "name: Vice");
    (forge.compare(&[]).exits(1)).reports("has none of the chosen resources");
}

#[test]
fn schemas_alone_are_compared_even_without_a_hook() {
    let forge = Forge::new();
    let anvil = "api-specs/forge/Anvil.yaml";
    (forge.project).edit(anvil, "{name: wood}", "{name: wood, required: true}");
    forge.project.edit(anvil, "send_legs", "unwritten");
    (forge
        .compare(&["--schemas", "--missing-hooks", "refuse"])
        .exits(1))
    .prints("at schema.stand.wood, during start\n    ours:  \"required String\"\n")
    .prints("0 cases on 1 resource");
}

#[test]
fn a_data_source_is_compared_with_or_without_its_resource() {
    let mut forge = Forge::new();
    let (anvil, ore) = ("api-specs/forge/Anvil.yaml", "api-specs/forge/Ore.yaml");
    (forge.project).edit(anvil, "update_mask:", "data_source: {}\nupdate_mask:");
    forge.project.write(ore, ORE);
    forge.sound = forge.project.path("with-data-sources");
    fs::copy(
        forge.project.run(&["build"]).succeeds().path(),
        &forge.sound,
    )
    .unwrap();
    let only_data = ["--resource", "data.*"];
    (forge.compare(&only_data).succeeds()).prints("on 2 resources");

    (forge.project).edit(anvil, "data_source: {}", "data_source: {unread: [metal]}");
    (forge.project).edit(ore, "data_source: {}", "data_source: {allow_missing: true}");
    (forge.compare(&only_data).exits(1))
        .prints("state: data.google_forge_anvil\n  at state.metal, during look-up\n")
        .prints("failure: data.google_forge_ore\n  at outcome, during look-up with 404")
        .prints("data \"google_forge_ore\" \"this\" {");
}

#[test]
fn a_request_for_another_host_ends_at_the_mock() {
    let forge = Forge::new();
    let stray = r#"cx.send(&Request::new(Method::Post, "https://tools.example/v1/count"))?;"#;
    let guard = r#"if cx.get("bolted")"#;
    (forge.project).edit(HOOKS_FILE, guard, &format!("{stray}\n{guard}"));
    (forge.compare(&["--sample", "0"]).exits(1)).prints("[POST /tools.example/v1/count]");
}
