//! What a build with a fallback says, writes and refuses.

use std::fs;

use super::{RULE, rule, write_script};
use crate::support::{Program, Project, Stage};

#[test]
fn a_type_that_lacks_a_hook_an_attribute_or_a_version_goes_to_the_fallback() {
    let project = Project::with_shipped("appengine");
    let official = Program::OFFICIAL_GOOGLE_PROVIDER.path();
    let build = || project.run(&["build", "--fallback", official.to_str().unwrap()]);
    let whole = build();
    assert!(!whole.succeeds().stderr.contains("warning"), "{whole}");
    project.run(&["generate", "--check"]).succeeds();

    project.edit(
        "api-specs/appengine/FirewallRule.yaml",
        "- name: description",
        "- name: remark",
    );
    let split = "api-specs/appengine/ServiceSplitTraffic.yaml";
    project.write(
        split,
        project.read(split) + "custom_code: {pre_delete: unwritten}\n",
    );
    for folder in ["api-specs", "overrides"] {
        for (path, text) in Project::with_shipped("cloudrun").files(folder) {
            project.write(&format!("{folder}/{path}"), text);
        }
    }
    let mapping = "api-specs/cloudrun/DomainMapping.yaml";
    project.write(
        mapping,
        project.read(mapping) + "incomplete: it waits for no certificate\n",
    );
    project.edit(
        "overrides/cloudrun/terraform.yaml",
        "schema_version: 2",
        "schema_version: 1",
    );
    let partial = build();
    for (name, gap) in [
        ("app_engine_firewall_rule", "the attribute `description`"),
        ("app_engine_service_split_traffic", "the hook `unwritten`"),
        ("cloud_run_service", "schema version 2"),
    ] {
        let warning = format!("google_{name} goes to the fallback, as ours lacks {gap}");
        partial.succeeds().reports(&warning);
    }

    let lack = "is incomplete: it waits for no certificate";
    partial.reports(&format!(
        "google_cloud_run_domain_mapping goes to the fallback, as ours {lack}"
    ));
    (project
        .run(&["check", "--missing-hooks", "refuse"])
        .succeeds())
    .prints(lack);

    let stage = Stage::with(Program::TERRAFORM, &partial.path());
    stage
        .terraform
        .configure(&rule("*").replace("  action", "  description = \"All\"\n  action"));
    stage.terraform.converge();
    assert_eq!(stage.terraform.state(RULE)["description"], "All");
}

#[test]
fn what_cannot_be_a_fallback_is_refused() {
    let project = Project::sample();
    let build = |fallback: &str| project.run(&["build", "--fallback", fallback]);
    build("nowhere").exits(2).reports("No such file");
    build("api-specs").exits(2).reports("it is a folder");
    project.write("notes", "");
    build("notes")
        .exits(1)
        .reports("notes cannot be a fallback");
    write_script(&project.path("greeter"), "#!/bin/sh\necho hello\n");
    build("greeter")
        .exits(1)
        .reports("does not start as a Terraform provider");
    let other = Program::OFFICIAL_KUBERNETES_PROVIDER.path();
    build(other.to_str().unwrap())
        .exits(2)
        .reports("of another provider than `google`");

    let official = Program::OFFICIAL_GOOGLE_PROVIDER.path();
    let joined = build(official.to_str().unwrap()).succeeds().path();
    let before = fs::read(&joined).unwrap();
    build(joined.to_str().unwrap())
        .exits(1)
        .reports("it has a fallback itself");
    assert!(fs::read(&joined).unwrap() == before);
}
