//! Overrides that mend what a document gets wrong.

use super::{ORCHARD, imported};
use crate::support::Project;

const OVERRIDE: &str = "overrides/orchard/terraform.yaml";
const REPAIRS: &str = include_str!("documents/orchard-repairs.yaml");

fn mock(project: &Project) -> String {
    project.run(&["generate"]).succeeds();
    project.read("generated/products/orchard/tests/api.json")
}

#[test]
fn a_repaired_document_passes_its_generated_tests() {
    let project = imported(ORCHARD);
    project.write(OVERRIDE, REPAIRS);
    project.run(&["import", "api", "--check"]).succeeds();
    project.run(&["check", "--deny-warnings"]).succeeds();
    let mock = mock(&project);
    for learnt in ["rootstock", "strands", "building", "/retract", "ponds"] {
        assert!(mock.contains(learnt), "{learnt}");
    }
    let tests = project.run(&["test"]);
    tests.succeeds().prints("pond::lifecycle");
    assert!(!tests.stdout.contains("... ignored"), "{tests}");
}

#[test]
fn the_mock_still_demands_a_field_that_is_only_hidden_from_terraform() {
    let project = imported(ORCHARD);
    let before = mock(&project);
    project.write(
        OVERRIDE,
        "resources: {TreeNest: {fields: {bird: {exclude: true}}}}",
    );
    assert_eq!(mock(&project), before);
    project.edit(OVERRIDE, "exclude: true", "exclude: true, required: false");
    assert_ne!(mock(&project), before);
}

#[test]
fn following_the_advice_mends_an_error_in_an_imported_file() {
    let project = imported(ORCHARD);
    project.write(OVERRIDE, "resources:\n  Tree:\n    immutable: true\n");
    (project.run(&["check"]).exits(1))
        .reports("Tree.yaml is imported, so make any change in overrides/orchard/terraform.yaml:")
        .reports("fenced: {update_only: VALUE}  # or {remove: [update_only]}");
    let advised = "    fields:\n      fenced: {remove: [update_only]}\n";
    project.write(OVERRIDE, project.read(OVERRIDE) + advised);
    project.run(&["check", "--deny-warnings"]).succeeds();
}
