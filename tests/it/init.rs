//! `tfsmith init`, and the project that it makes.

use std::env::{self, consts};
use std::fs;
use std::process::Command;

use crate::support::{Program, Project, Run, Terraform};

fn new_project() -> Project {
    let project = Project::empty();
    project.run(&["init", ".", "--name", "acme"]).succeeds();
    project
}

#[test]
fn a_new_project_has_no_warning_and_passes_its_tests() {
    let project = new_project();
    project
        .run(&["check", "--deny-warnings"])
        .succeeds()
        .prints("1 of 1 resource complete");
    project.run(&["test"]).succeeds().prints("... ok");
}

/// rust-analyzer loads the manifest of the folder that is opened, and shows what `cargo check` says.
#[test]
fn cargo_finds_every_hook_from_the_projects_folder() {
    let project = new_project();
    project.run(&["generate"]).succeeds();
    project.write("Cargo.lock", project.read("generated/Cargo.lock"));
    let test = || {
        Run::of(
            project
                .cargo()
                .args(["test", "--config=profile.dev.debug=false"]),
        )
    };

    let hooks = project.read("overrides/acme/hooks.rs");
    let paths = "#[test]\nfn paths() {\n    let _ = (crate::hooks::has_no_outer_space, &crate::SERVICE);\n}\n";
    project.write("overrides/acme/hooks.rs", format!("{hooks}{paths}"));
    test().succeeds().prints("paths ... ok");
    project.write("overrides/acme/hooks.rs", hooks);

    let added = "overrides/2nd-api/hooks/sizes.rs";
    project.write(added, "pub const SIZE: u8 = true;\n");
    test().exits(101).reports(&format!("--> {added}:1:22"));
    project.write(added, "#[test]\nfn planted() {\n    panic!();\n}\n");
    test()
        .exits(101)
        .prints(&format!("panicked at {added}:3:5"));
}

#[test]
fn outside_the_checkout_the_hooks_crate_uses_the_outputs_runtime() {
    let project = Project::outside_checkout();
    project
        .shell("tfsmith init . --name acme && tfsmith generate")
        .succeeds();
    project.write("Cargo.lock", project.read("generated/Cargo.lock"));
    Run::of(project.cargo().args(["tree", "--depth=1"]))
        .succeeds()
        .prints("generated/runtime/rest)");
}

#[test]
fn terraform_installs_its_release_archive_from_a_mirror() {
    let project = new_project();
    let binary = project.run(&["build"]).succeeds().path();
    let os = consts::OS.replace("macos", "darwin");
    let arch = consts::ARCH
        .replace("x86_64", "amd64")
        .replace("aarch64", "arm64");
    project.write(
        &format!("binaries/{os}_{arch}/terraform-provider-acme"),
        fs::read(&binary).unwrap(),
    );

    let zip = Program::ZIP.path();
    let path = format!(
        "{}:{}",
        zip.parent().unwrap().display(),
        env::var("PATH").unwrap()
    );
    let mut package = Command::new("sh");
    package.args(["package.sh", "1.2.3"]).env("PATH", path);
    Run::of(package.current_dir(project.root())).succeeds();
    let archive = format!("terraform-provider-acme_1.2.3_{os}_{arch}.zip");
    let mut verify = Command::new("shasum");
    verify.args(["-c", "terraform-provider-acme_1.2.3_SHA256SUMS"]);
    Run::of(verify.current_dir(project.path("dist")))
        .succeeds()
        .prints(&format!("{archive}: OK"))
        .prints("terraform-provider-acme_1.2.3_manifest.json: OK");

    let terraform = Terraform::new("example.com/local/acme", &binary);
    // Without the development override, so that only the mirror can supply the provider.
    terraform.write("cli.tfrc", "");
    let mirror = terraform
        .folder()
        .join(".terraform.d/plugins/example.com/local/acme");
    fs::create_dir_all(&mirror).unwrap();
    fs::copy(project.path("dist").join(&archive), mirror.join(&archive)).unwrap();
    let example = project.read("overrides/acme/examples/basic.tf");
    terraform.configure(&example);
    terraform
        .run(&["init"])
        .succeeds()
        .prints("example.com/local/acme v1.2.3");
    terraform.run(&["validate"]).succeeds();

    let index = project.read("generated/providers/acme/docs/index.md");
    let schema = terraform.schema();
    let settings = schema["provider"]["block"]["attributes"]
        .as_object()
        .unwrap();
    assert!(settings.contains_key("token"));
    for setting in settings.keys() {
        assert!(index.contains(&format!("\n| `{setting}` |")), "{setting}");
    }

    terraform.configure(&example.replace("My first", " My first"));
    terraform
        .run(&["validate"])
        .exits(1)
        .reports("with a space");
}

#[test]
fn the_name_comes_from_the_folder() {
    let project = Project::empty();
    project
        .run(&["init", "terraform-provider-My_Shop"])
        .succeeds();
    assert!(
        project
            .path("terraform-provider-My_Shop/api-specs/myshop/product.yaml")
            .is_file()
    );
    project.run(&["init", "2nd"]).exits(2).reports("--name");
    assert!(!project.path("2nd").exists());
}

#[test]
fn it_writes_nothing_if_a_file_is_in_the_way() {
    let project = Project::with(&[("acme/README.md", "mine")]);
    let before = project.files("acme");
    project.run(&["init", "acme"]).exits(1).reports("README.md");
    assert_eq!(project.files("acme"), before);
}

#[test]
fn a_run_that_failed_or_was_cut_short_can_be_repeated() {
    let whole = new_project().files(".");
    let init = ["init", ".", "--name", "acme"];
    // The folder `overrides` comes late, and cannot be made.
    let project = Project::with(&[("overrides", "in the way")]);
    project.run(&init).exits(1).reports("cannot write");
    assert_eq!(Vec::from_iter(project.files(".").keys()), ["overrides"]);
    fs::remove_file(project.path("overrides")).unwrap();
    project.run(&init).succeeds();

    fs::remove_dir_all(project.path("overrides")).unwrap();
    project.run(&init).succeeds();
    assert_eq!(project.files("."), whole);
    project.run(&init).exits(1).reports("exist already");
}
