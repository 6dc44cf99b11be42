//! What users made with the last release still works.
//!
//! `project.tar.gz` is `git archive 03d71ad api-specs overrides generated`, kept here so that the
//! tests need no history.

use std::process::Command;

use crate::support::{Project, Run, checkout};

fn released_project() -> Project {
    let project = Project::empty();
    let mut tar = Command::new("tar");
    tar.arg("-xmzf")
        .arg(checkout().join("tests/it/released/project.tar.gz"));
    Run::of(tar.current_dir(project.root())).succeeds();
    project
}

#[test]
fn a_released_project_generates_over_its_output_and_passes_its_tests() {
    let project = released_project();
    project.run(&["generate", "--check"]).exits(1);
    let generated = project.run(&["generate"]);
    assert!(
        !generated.succeeds().stderr.contains("was edited"),
        "{generated}"
    );
    project.run(&["generate", "--check"]).succeeds();

    project
        .run(&["test"])
        .succeeds()
        .prints("test firewall_rule::lifecycle ... ok")
        .prints("test service::lifecycle ... ok")
        .prints("test secret_v1::lifecycle ... ok");
    let providers = project.run(&["build"]);
    assert_eq!(providers.succeeds().stdout.lines().count(), 2);
}

#[test]
fn a_run_for_one_product_renews_the_others_of_a_released_output() {
    let project = released_project();
    project
        .run(&["generate", "--product", "cloudrun"])
        .succeeds();
    project.run(&["generate", "--check"]).succeeds();
}

#[test]
fn a_released_product_whose_definitions_are_gone_is_named_and_left_whole() {
    let project = released_project();
    let listing = project.read("generated/tfsmith-output.json");
    for folder in ["api-specs/appengine", "overrides/appengine"] {
        std::fs::remove_dir_all(project.root().join(folder)).unwrap();
    }
    let run = project.run(&["generate", "--product", "cloudrun"]);
    assert!(
        run.stderr
            .contains("another release of tfsmith wrote appengine, kubernetes in generated"),
        "{run}"
    );
    assert_eq!(project.read("generated/tfsmith-output.json"), listing);
}

#[test]
fn every_released_hook_compiles_and_passes_its_tests() {
    let project = released_project();
    let shipped = |path| std::fs::read_to_string(checkout().join(path)).unwrap();
    for path in ["overrides/build.rs", "overrides/lib.rs", "Cargo.lock"] {
        project.write(path, shipped(path));
    }
    let manifest = shipped("tests/hooks/Cargo.toml")
        .replace("tfsmith-hooks", "released-hooks")
        .replace("../../overrides", "overrides")
        .replace(
            "../../runtime",
            checkout().join("runtime").to_str().unwrap(),
        );
    project.write(
        "Cargo.toml",
        manifest + "[workspace]\n[profile.dev]\ndebug = false\n",
    );

    Run::of(project.cargo().arg("test"))
        .succeeds()
        .prints("test result: ok. 30 passed");
}
