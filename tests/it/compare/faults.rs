//! Faults planted in hooks, one at a time. Each shows only in a case that one example would miss.

use serde_json::Value as Json;

use super::{Forge, HOOKS_FILE, steps};
use crate::support::Terraform;

/// The worst finding once a text of the hooks is replaced.
fn worst(forge: &Forge, sound: &str, faulty: &str) -> Json {
    forge.project.edit(HOOKS_FILE, sound, faulty);
    let report = forge.compare(&["--format", "json"]).exits(1).json();
    report["findings"][0].clone()
}

#[track_caller]
fn assert_differs(finding: &Json, harm: &str, at: &str) {
    let found = (&finding["harm"], &finding["differences"][0]["at"]);
    assert_eq!(found, (&harm.into(), &at.into()), "{finding:#}");
}

#[test]
fn a_suppressor_that_minds_case_replaces_the_object() {
    let finding = worst(&Forge::new(), "new.as_str().to_lowercase()", "new.as_str()");
    assert_differs(&finding, "replacement", "action");
    assert_eq!(finding["differences"][0]["ours"], "replace for metal");
    assert!(steps(&finding).contains("metal = \"METAL-A\""));
}

#[test]
fn an_encoder_that_drops_zero_sends_a_wrong_write() {
    let forge = Forge::new();
    let sound = r#"cx.get("stand.legs").as_int());"#;
    let finding = worst(&forge, sound, r#"cx.get("stand.legs").as_int().max(1));"#);
    assert_differs(&finding, "write", "request.body.stand.legs");
    let smallest =
        "Apply\nresource \"google_forge_anvil\" \"this\" {\n  name = \"name-a\"\n  stand {}\n}\n";
    assert_eq!(steps(&finding), smallest);
}

#[test]
fn a_guard_that_is_ignored_deletes_the_object() {
    let finding = worst(&Forge::new(), "request.skip();", "let _ = request;");
    assert_differs(&finding, "delete", "requests");
    assert!(steps(&finding).ends_with("name = \"name-a\"\n  bolted = true\n}\n\nDestroy"));
}

#[test]
fn a_decoder_that_keeps_the_servers_order_stores_another_state() {
    let finding = worst(
        &Forge::new(),
        "smiths.sort_by_key(Json::to_string);",
        "let _ = smiths;",
    );
    let mut differences = finding["differences"].as_array().unwrap().iter();
    assert!(
        differences.any(|own| own["at"] == "state.smiths.0"),
        "{finding:#}"
    );
    assert!(steps(&finding).contains(r#"smiths = ["smiths-b", "smiths-a"]"#));
}

#[test]
fn a_clean_up_after_a_failed_create_deletes_what_the_other_leaves() {
    let sound = r#"cx.warn("an anvil may be left");"#;
    let finding = worst(&Forge::new(), sound, "cx.standard_delete()?;");
    assert_differs(&finding, "delete", "requests");
    assert!(steps(&finding).starts_with("In the next step, let "));
}

#[test]
fn a_fault_that_takes_two_fields_is_shrunk_to_them() {
    let forge = Forge::new();
    let both = r#"!cx.text("stand.wood").is_empty() && !cx.get("smiths").is_empty()"#;
    let fault = format!(r#"if {both} {{ body.set("metal", "tin"); }} else if !cx"#);
    let finding = worst(&forge, "if !cx", &fault);
    let configuration = finding["steps"][0]["configuration"].as_str().unwrap();
    assert_eq!(
        Vec::from_iter(configuration.lines().skip(1).map(str::trim)),
        [
            "name = \"name-a\"",
            "smiths = [\"smiths-a\"]",
            "stand {",
            "wood = \"wood-a\"",
            "}",
            "}"
        ]
    );
    assert_valid(&forge, configuration);
}

#[test]
fn a_suppressor_that_hides_an_unknown_misses_a_replacement() {
    let forge = Forge::new();
    (forge.project).edit(HOOKS_FILE, "#[hook]", "#[hook(sees_unknown)]");
    let finding = worst(&forge, "change.old", "!change.new.is_known() || change.old");
    assert_differs(&finding, "replacement", "action");
    let configuration = finding["steps"][1]["configuration"].as_str().unwrap();
    assert!(configuration.contains("metal = terraform_data.later.output"));
    assert_valid(&forge, configuration);
}

#[track_caller]
fn assert_valid(forge: &Forge, configuration: &str) {
    let terraform = Terraform::new("hashicorp/google", &forge.sound);
    terraform.configure(configuration);
    terraform.run(&["validate"]).succeeds();
}
