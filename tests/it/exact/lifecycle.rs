//! Real Terraform and OpenTofu, which check each plan and result of a provider with exact typing.

use std::fs;

use serde_json::json;

use super::{Aquarium, CONFIGURATION, OVERRIDE, TANK, assert_has, imported};
use crate::support::{Program, unwrapped};

fn tank(attributes: &str) -> String {
    format!("resource \"aquarium_tank\" \"it\" {{\n  title = \"Reef\"\n  {attributes}\n}}\n")
}

#[test]
fn values_of_each_kind_are_created_changed_repaired_and_removed() {
    let project = imported();
    for program in [Program::TERRAFORM, Program::TOFU] {
        let aquarium = Aquarium::new(&project, program);
        let Aquarium { mock, terraform } = &aquarium;
        terraform.configure(CONFIGURATION);
        terraform.converge();
        assert_has(
            &aquarium.held(),
            &json!({
                "heated": false,
                "limit": null,
                "doses": {"iron": 0.5},
                "grid": [[1, 2], [0]],
                "feeds": {"daily": [{"atHour": 8}]},
                "lamps": {"day": {"watts": 20}},
                "filter": {"kind": "canister", "flowRate": 900},
                "spares": [{"kind": "sponge", "pores": 30}],
                "cleaning": {"days": 14},
                "water": {"well": "north"},
            }),
        );
        let id = aquarium.held()["id"].to_string();
        assert_has(&terraform.state(TANK), &json!({"id": id, "limit": null}));

        let changed = CONFIGURATION
            .replace("canister = { flow_rate = 900 }", "sponge = { pores = 0 }")
            .replace("well = ", "tap = ");
        terraform.configure(&changed);
        let plan = terraform.plan();
        let plan = unwrapped(&plan.exits(2).prints("0 to add, 1 to change").stdout);
        assert!(plan.contains("-> (known after apply)"), "{plan}");
        assert!(
            !plan.contains("~ id") && !plan.contains("~ created_at"),
            "{plan}"
        );
        terraform.converge();
        let switched = json!({"filter": {"kind": "sponge", "pores": 0}, "water": {"tap": "north"}});
        assert_has(&aquarium.held(), &switched);

        mock.edit(&id, &json!({"limit": 0, "grid": [[2, 1], [0]]}))
            .unwrap();
        terraform.plan().exits(2).prints("0 -> null");
        terraform.converge();
        assert_has(
            &aquarium.held(),
            &json!({"limit": null, "grid": [[1, 2], [0]]}),
        );

        terraform.configure(&tank(""));
        terraform.converge();
        let gone =
            json!({"heated": null, "lid": null, "filter": null, "plants": null, "doses": null});
        assert_has(&aquarium.held(), &gone);
        terraform.destroy().succeeds();
        assert!(mock.objects().is_empty());
    }
}

#[test]
fn a_union_takes_exactly_one_variant_and_a_subtype_has_its_fields() {
    let aquarium = Aquarium::new(&imported(), Program::TERRAFORM);
    let terraform = &aquarium.terraform;
    for attribute in [
        "filter = {}",
        "filter = { sponge = {}, canister = { flow_rate = 1 } }",
        "spares = [{ sponge = {} }, {}]",
        r#"water = { tap = "a", well = "b" }"#,
    ] {
        terraform.configure(&tank(attribute));
        let refusal = unwrapped(&terraform.plan().exits(1).stderr);
        assert!(refusal.contains("one of `"), "{attribute}: {refusal}");
    }

    for (variant, held) in [
        ("fish = { fins = 2 }", json!({"type": "FISH", "fins": 2})),
        ("snail = {}", json!({"type": "SNAIL", "fins": null})),
    ] {
        terraform.configure(&format!(
            "resource \"aquarium_pet\" \"it\" {{\n  name = \"pip\"\n  {variant}\n}}\n"
        ));
        terraform.converge();
        assert_has(&aquarium.held(), &held);
    }
}

#[test]
fn an_import_by_id_or_identity_generates_a_configuration_that_changes_nothing() {
    let aquarium = Aquarium::new(&imported(), Program::TERRAFORM);
    let terraform = &aquarium.terraform;
    terraform.configure(CONFIGURATION);
    terraform.converge();
    let held = aquarium.held();
    let id = &held["id"];

    for target in [
        format!("id = \"{id}\""),
        format!("identity = {{ id = \"{id}\" }}"),
    ] {
        terraform.run(&["state", "rm", TANK]).succeeds();
        terraform.configure(&format!("import {{\n  to = {TANK}\n  {target}\n}}\n"));
        (terraform
            .run(&["plan", "-generate-config-out=found.tf"])
            .succeeds())
        .prints("1 to import, 0 to add, 0 to change, 0 to destroy");
        terraform.converge();
        assert_eq!(aquarium.held(), held);

        let found = terraform.folder().join("found.tf");
        let text = unwrapped(&fs::read_to_string(&found).unwrap());
        assert!(text.contains("canister = { flow_rate = 900"), "{text}");
        fs::remove_file(found).unwrap();
    }
}

#[test]
fn a_write_only_attribute_reaches_the_api_and_no_state() {
    let project = imported();
    let twins = "resources: {Tank: {fields: {doorCode: {write_only: true}}}}";
    project.write(OVERRIDE, twins);
    let Aquarium { mock, terraform } = Aquarium::new(&project, Program::TERRAFORM);
    for (version, code) in [(1, "open-sesame"), (2, "open-barley")] {
        terraform.configure(&tank(&format!(
            "door_code_wo = \"{code}\"\n  door_code_wo_version = {version}"
        )));
        terraform.converge();
        let sent = mock.objects().into_values().next().unwrap();
        assert_eq!(sent["doorCode"], code);
        let state = fs::read_to_string(terraform.folder().join("terraform.tfstate")).unwrap();
        assert!(!state.contains("open-"), "{state}");
    }
}

#[test]
fn a_secret_shows_in_no_plan_however_deep_it_lies() {
    let project = imported();
    let fields = ["feeds.food", "lamps.tint", "filter.canister.media"];
    let fields = fields
        .map(|path| format!("{path}: {{sensitive: true}}"))
        .join(", ");
    project.write(
        OVERRIDE,
        format!("resources: {{Tank: {{fields: {{{fields}}}}}}}"),
    );
    let Aquarium {
        terraform,
        mock: _mock,
    } = Aquarium::new(&project, Program::TERRAFORM);
    terraform.configure(&tank(
        r#"feeds = { daily = [{ at_hour = 8, food = "hush-1" }] }
        lamps = { day = { watts = 20, tint = "hush-2" } }
        filter = { canister = { flow_rate = 900, media = "hush-3" } }"#,
    ));
    let applied = terraform.apply();
    applied.succeeds().prints("900");
    assert!(!applied.stdout.contains("hush"), "{applied}");
}
