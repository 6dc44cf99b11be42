//! What this repository commits beside its code.

use std::fs;
use std::process::Command;

use crate::support::{Program, Project, Run, cargo, checkout, tfsmith};

#[test]
fn the_committed_output_is_current() {
    Run::of(tfsmith(checkout()).args(["generate", "--check"])).succeeds();
}

#[test]
fn the_workflow_passes_actionlint() {
    let mut actionlint = Command::new(Program::ACTIONLINT.path());
    Run::of(
        actionlint
            .arg(".github/workflows/ci.yml")
            .current_dir(checkout()),
    )
    .succeeds();
}

#[test]
fn the_package_holds_every_source_of_the_runtime() {
    // Outside the repository, since Cargo's look at git's status fails now and then in a fresh clone.
    let copy = Project::outside_checkout();
    let mut cp = Command::new("cp");
    cp.args([
        "-RP",
        "Cargo.toml",
        "Cargo.lock",
        "README.md",
        "generator",
        "overrides",
        "runtime",
        "tests",
    ]);
    Run::of(cp.arg(copy.root()).current_dir(checkout())).succeeds();

    let list = ["package", "--list", "--offline", "--package", "tfsmith"];
    let list = Run::of(cargo(copy.root()).args(list));
    list.succeeds()
        .prints("generator/packaged/Cargo.lock.in\n")
        .prints("overrides/cloudrun/hooks/plan.rs\n");

    for entry in fs::read_dir(checkout().join("runtime")).unwrap() {
        let folder = entry.unwrap().path();
        let name = folder.file_name().unwrap().display();
        for (file, link) in [
            ("Cargo.toml", "Cargo.toml.in"),
            ("src/lib.rs", "src/lib.rs"),
            ("upstream.yaml", "upstream.yaml"),
        ] {
            let link = format!("generator/packaged/runtime/{name}/{link}");
            assert!(
                !folder.join(file).exists() || list.stdout.lines().any(|line| line == link),
                "{link} must lead to runtime/{name}/{file}; add a symbolic link as the other crates have"
            );
        }
    }
}
