//! What this repository commits beside its code.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use crate::support::{Program, Project, Run, build_folder, cargo, checkout, tfsmith};

#[test]
fn the_committed_output_is_current() {
    Run::of(tfsmith(checkout()).args(["generate", "--check"])).succeeds();
}

#[test]
fn cargo_run_compiles_only_the_compilers_own_few_crates() {
    // With a target folder of its own, since other tests are running the usual binary.
    let target = Project::empty();
    let mut run = target.cargo();
    run.args(["run", "--message-format=json", "--", "--version"]);
    let run = Run::of(run.current_dir(checkout()));
    let crates: BTreeSet<_> = (run.succeeds().stdout.lines())
        .filter_map(|line| line.parse::<serde_json::Value>().ok())
        .filter_map(|message| Some(message["package_id"].as_str()?.to_owned()))
        .collect();
    let own = crates.iter().filter(|id| id.starts_with("path+"));
    assert_eq!(own.count(), 1, "{crates:#?}");
    assert!(crates.len() <= 102, "{} crates: {crates:#?}", crates.len());
}

#[test]
fn the_crates_below_the_runtime_have_the_same_features_in_every_build() {
    let features = |packages: &[&str]| {
        let mut tree = cargo(checkout());
        tree.args([
            "tree",
            "--locked",
            "--edges=normal,no-proc-macro",
            "--prefix=none",
            "--no-dedupe",
            "--format={p} {f}",
        ]);
        tree.args(packages.iter().map(|name| format!("--package={name}")));
        BTreeSet::from_iter(
            Run::of(&mut tree)
                .succeeds()
                .stdout
                .lines()
                .map(str::to_owned),
        )
    };
    let all = features(&[
        "tfsmith",
        "tfsmith-google",
        "tfsmith-kubernetes",
        "tfsmith-plain",
        "tfsmith-testing",
    ]);
    let alone = features(&["tfsmith-rest"]);
    let poorer = Vec::from_iter(alone.difference(&all));
    assert!(
        alone.len() > 100 && poorer.is_empty(),
        "add to runtime/features what others turn on for {poorer:#?}"
    );
}

#[test]
fn the_readme_leads_to_a_plan_with_the_target_folder_elsewhere() {
    let readme = fs::read_to_string(checkout().join("README.md")).unwrap();
    let section = (readme.split("\n## ")).find(|section| section.starts_with("Plan with"));
    let blocks = section.unwrap().split("```sh\n").skip(1);
    let script: String = blocks
        .map(|rest| rest.split_once("```").unwrap().0)
        .collect();

    let (target, terraform) = (build_folder(), Program::TERRAFORM.path());
    let setting = format!(
        r#"export CARGO_TARGET_DIR={target:?}
        cargo() {{ [ "$1 $2 $3" = "run -q --" ] && tfsmith "${{@:4}}"; }}
        terraform() {{ CHECKPOINT_DISABLE=1 HTTPS_PROXY=http://127.0.0.1:1 {terraform:?} "$@" -no-color; }}
        "#
    );
    Project::with_shipped("cloudrun")
        .shell(&(setting + &script))
        .succeeds()
        .prints("Plan: 1 to add");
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
