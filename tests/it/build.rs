//! `tfsmith build` and `tfsmith test`, which run Cargo.

use std::path::Path;

use crate::support::{Project, Run, Terraform, checkout, scratch, tfsmith};

fn widget_attributes(provider: &Path) -> serde_json::Value {
    let schema = Terraform::new("hashicorp/google", provider).schema();
    schema["resource_schemas"]["google_shop_widget"]["block"]["attributes"].clone()
}

/// The field that the widget has in each of two outputs, and the one that it lacks.
const FIELDS: [[&str; 2]; 2] = [["colour", "shade"], ["shade", "colour"]];

/// Two outputs whose crates have the same names and paths, and whose files are older than any build.
fn two_outputs() -> [Project; 2] {
    FIELDS.map(|[field, _]| {
        let project = Project::sample();
        project.edit("api-specs/shop/Widget.yaml", "colour", field);
        let test = format!("#[test]\nfn of_{field}() {{}}\n");
        project.write("overrides/shop/hooks.rs", test);
        project
            .shell("tfsmith generate && find generated -exec touch -t 200101010000 {} +")
            .succeeds();
        project
    })
}

#[track_caller]
fn assert_has_field(provider: &Path, [own, other]: [&str; 2]) {
    let attributes = widget_attributes(provider);
    assert!(
        attributes[own].is_object() && attributes[other].is_null(),
        "{attributes}"
    );
}

#[test]
fn two_outputs_in_one_target_folder_keep_their_own_code_and_their_builds() {
    let outputs = two_outputs();
    let [first, second, first_again] = [0, 1, 0].map(|index| outputs[index].run(&["build"]));
    for (run, index) in [(&first, 0), (&second, 1), (&first_again, 0)] {
        let provider = run.succeeds().path();
        assert!(provider.is_absolute());
        assert_has_field(&provider, FIELDS[index]);
    }
    assert!(
        !first_again.stderr.contains("Compiling product-shop"),
        "{first_again}"
    );
}

#[test]
fn two_outputs_keep_their_own_code_under_plain_cargo() {
    let (outputs, shared) = (two_outputs(), Project::empty());
    let cargo = |index: usize, arguments: &[&str]| {
        let manifest = outputs[index].path("generated/Cargo.toml");
        Run::of(
            shared
                .cargo()
                .args(arguments)
                .arg("--manifest-path")
                .arg(manifest),
        )
    };
    let provider = shared.path("target/debug/terraform-provider-google");
    for index in [0, 1, 0, 1] {
        cargo(index, &["build"]).succeeds();
        assert_has_field(&provider, FIELDS[index]);
        cargo(index, &["test", "--package=product-shop", "--lib"])
            .succeeds()
            .prints(&format!("of_{} ... ok", FIELDS[index][0]));
    }
    let again = cargo(1, &["build"]);
    assert!(
        !again.succeeds().stderr.contains("Compiling product-shop"),
        "{again}"
    );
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

#[cfg(target_os = "linux")]
#[test]
fn a_release_runs_at_a_fixed_address_and_serves_the_schemas_that_it_carries() {
    let project = Project::sample();
    project.add_product("aisle");
    let schema = |provider: &Path| Terraform::new("hashicorp/google", provider).schema();
    let plain = project.run(&["build"]).succeeds().path();
    let expected = schema(&plain);

    // Optimizing all dependencies would take minutes.
    let unoptimized = r#"for word; do shift; [ "$word" = --release ] || set -- "$@" "$word"; done"#;
    project.write(
        "cargo",
        format!(
            "#!/bin/sh\n{unoptimized}\nexec {:?} \"$@\"\n",
            env!("CARGO")
        ),
    );
    project.shell("chmod +x cargo").succeeds();
    let release = || {
        let mut build = project.command(&["build", "--release"]);
        let provider = Run::of(build.env("CARGO", project.path("cargo")))
            .succeeds()
            .path();
        (std::fs::read(&provider).unwrap(), provider)
    };
    let (bytes, provider) = release();
    const ELF_TYPE: usize = 16;
    const FIXED_ADDRESS: u8 = 2;
    assert_eq!(bytes[ELF_TYPE], FIXED_ADDRESS);
    assert!(bytes.ends_with(b"tfsmith attached"));
    assert!(release().0 == bytes, "a second build gives another file");
    assert_eq!(schema(&provider), expected);

    let terraform = Terraform::new("hashicorp/google", &provider);
    terraform.configure(
        r#"provider "google" {
          project              = "p"
          access_token         = "unused"
          shop_custom_endpoint = "http://127.0.0.1:1/"
        }
        resource "google_shop_widget" "one" { name = "one" }
        resource "google_aisle_widget" "two" { name = "two" }"#,
    );
    terraform.plan().prints("Plan: 2 to add");

    // What is attached to it is no fallback, so it may be one.
    let fallback = project.path("terraform-provider-earlier");
    std::fs::copy(&provider, &fallback).unwrap();
    let joined = project.run(&["build", "--fallback", fallback.to_str().unwrap()]);
    assert_eq!(schema(&joined.succeeds().path()), expected);
}
