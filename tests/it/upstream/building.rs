//! What becomes of an unverified resource in an output.

use super::*;
use crate::support::Program;

#[test]
fn generate_keeps_it_and_its_check_says_so() {
    let library = Library::new();
    library.tfsmith("generate", &["--out", "out"]).succeeds();
    let check = || library.tfsmith("generate", &["--out", "out", "--check"]);
    check().succeeds().reports("out is up to date");
    library.append(&in_checkout(ENCODER), "sand()\n");
    (check().succeeds())
        .reports("`encoders/shelf` is unverified")
        .reports("out is what the definitions give, with 1 unverified resource");
}

#[test]
fn a_fallback_serves_it_and_its_data_source_until_it_is_accepted() {
    let library = Library(Project::with_shipped("cloudrun"));
    for (path, text) in library.files("api-specs") {
        library.write(&format!("{SPECS}/{path}"), text);
    }
    library.write_source(ENCODER, "return nil\n");
    library.write(
        "overrides/cloudrun/upstream.yaml",
        "hooks: {encoders/shelf: []}\n",
    );
    let key = format!("custom_code:\n      post_read: {ENCODER}\n");
    library.edit("overrides/cloudrun/terraform.yaml", "custom_code:\n", &key);

    let official = Program::OFFICIAL_GOOGLE_PROVIDER.path();
    let flags = [
        "--overrides",
        "overrides",
        "--out",
        "out",
        "--fallback",
        official.to_str().unwrap(),
    ];
    let doubted = library.tfsmith("build", &flags);
    for name in [
        "warning: google_cloud_run_service",
        "data.google_cloud_run_service",
    ] {
        doubted.succeeds().reports(&format!(
            "{name} goes to the fallback, as ours has the unverified hook `encoders/shelf`"
        ));
    }
    library.accept(&flags[..2]);
    let accepted = library.tfsmith("build", &flags);
    assert!(
        !accepted.succeeds().stderr.contains("warning"),
        "{accepted}"
    );
}
