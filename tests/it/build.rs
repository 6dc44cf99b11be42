//! `tfsmith build` and `tfsmith test`, which run Cargo.

use std::path::Path;

use crate::support::{Project, Run, Terraform, checkout, scratch, tfsmith};

fn widget_attributes(provider: &Path) -> serde_json::Value {
    let schema = Terraform::new("hashicorp/google", provider).schema();
    schema["resource_schemas"]["google_shop_widget"]["block"]["attributes"].clone()
}

#[test]
fn two_outputs_in_one_target_folder_keep_their_own_code() {
    let [a, b] = ["colour", "shade"].map(|field| {
        let project = Project::sample();
        project.edit(
            "api-specs/shop/Widget.yaml",
            "name: colour",
            &format!("name: {field}"),
        );
        // Both are written before either is built, so file times cannot tell Cargo of a change.
        project.run(&["generate"]).succeeds();
        project
    });

    let builds = [
        (&a, "colour", "shade"),
        (&b, "shade", "colour"),
        (&a, "colour", "shade"),
    ];
    let builds =
        builds.map(|(project, own, other)| (project.run(&["build"]).succeeds().path(), own, other));
    for (provider, own, other) in builds {
        assert!(provider.is_absolute());
        let attributes = widget_attributes(&provider);
        assert!(
            attributes[own].is_object() && attributes[other].is_null(),
            "{attributes}"
        );
    }
}

#[test]
fn an_output_with_its_own_runtime_builds() {
    let project = Project::outside_checkout();
    project.add_product("shop");
    // From the checkout, so that the dependencies need not compile again.
    let mut command = tfsmith(checkout());
    command
        .arg("build")
        .arg("--specs")
        .arg(project.path("api-specs"));
    command
        .arg("--out")
        .arg(project.path("a folder with spaces"));
    let provider = Run::of(&mut command).succeeds().path();

    assert!(
        project
            .path("a folder with spaces/runtime/plugin/src/lib.rs")
            .is_file()
    );
    assert!(widget_attributes(&provider)["colour"].is_object());
}

#[test]
fn a_hook_that_does_not_compile_fails_the_build_with_the_compilers_message() {
    let project = Project::sample();
    project.write(
        "overrides/shop/hooks.rs",
        "pub const SIZE: u8 = \"large\";\n",
    );
    let run = project.run(&["build"]);
    run.exits(1).reports("mismatched types");
    assert_eq!(run.stdout, "");
}

#[test]
fn test_runs_the_generated_tests_even_after_a_failure() {
    let project = Project::sample();
    project.write(
        "overrides/shop/hooks.rs",
        "#[test]\nfn planted() {\n    panic!();\n}\n",
    );
    project
        .run(&["test"])
        .exits(1)
        .prints("planted ... FAILED")
        .prints("test result: ok.");
    project.run(&["test", "--", "--skip", "planted"]).succeeds();
}

#[test]
fn the_shipped_products_pass_their_generated_tests() {
    let mut command = tfsmith(checkout());
    let run = Run::of(
        command
            .arg("test")
            .arg("--out")
            .arg(scratch().join("shipped")),
    );
    let passed = run
        .succeeds()
        .stdout
        .lines()
        .filter(|line| line.ends_with("... ok"));
    assert!(passed.count() > 0, "{run}");
}
