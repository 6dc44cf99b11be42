//! The shipped products against the official provider, with this repository's accepted differences.

use crate::support::{Program, Project, Run, checkout};

#[test]
fn a_sample_of_cloud_run_shows_only_the_accepted_differences() {
    let project = Project::with_shipped("cloudrun");
    let mut command = project.command(&["compare", "--sample", "3", "--format", "json"]);
    command.arg(Program::OFFICIAL_GOOGLE_PROVIDER.path());
    command.arg("--accepted");
    let run = Run::of(command.arg(checkout().join("accepted-differences.yaml")));
    let report = run.succeeds().json();
    assert_eq!(report["resources"], 7);
    assert_eq!(report["undriven"], serde_json::json!({}));
}
