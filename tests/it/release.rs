//! What a new project releases: archives, checksums, a signature and pages.

mod keys;
mod pages;

use std::env::{self, consts};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use self::keys::{Keys, PASSPHRASE};
use crate::support::{Program, Project, Run, Terraform, build_folder, checkout};

const ADDRESS: &str = "example.com/local/acme";
const SUMS: &str = "terraform-provider-acme_0.1.0_SHA256SUMS";

fn new_project() -> Project {
    let project = Project::empty();
    project.run(&["init", ".", "--name", "acme"]).succeeds();
    project
}

fn linux() -> String {
    let processor = consts::ARCH.replace("x86_64", "amd64");
    format!("linux_{}", processor.replace("aarch64", "arm64"))
}

fn archive(platform: &str) -> String {
    format!("terraform-provider-acme_0.1.0_{platform}.zip")
}

/// `sh package.sh`, with `tfsmith`, `zip` and these programs first on the path.
fn package(project: &Project, arguments: &[&str], programs: &[Program]) -> Command {
    let mut sh = Command::new("sh");
    sh.arg("package.sh").args(arguments).env_clear();
    sh.current_dir(project.root());
    // What `cargo test` sets would lead to its own toolchain.
    let of_cargo = [
        "CARGO",
        "RUST",
        "LD_LIBRARY_PATH",
        "OUT_DIR",
        "GPG_",
        "SDKROOT",
    ];
    sh.envs(env::vars().filter(|(name, _)| {
        name.ends_with("_HOME") || !of_cargo.iter().any(|start| name.starts_with(start))
    }));
    let programs = (programs.iter().chain([&Program::ZIP])).map(|program| program.path());
    sh.env(
        "PATH",
        path_with(programs.chain([env!("CARGO_BIN_EXE_tfsmith").into()])),
    );
    sh
}

fn path_with(programs: impl IntoIterator<Item = PathBuf>) -> String {
    let folders = (programs.into_iter()).map(|own| format!("{}:", own.parent().unwrap().display()));
    folders.chain([env::var("PATH").unwrap()]).collect()
}

/// The names in the checksums, which must all be right.
fn checked_files(project: &Project) -> Vec<String> {
    let mut check = Command::new("sha256sum");
    let run = Run::of(check.args(["-c", SUMS]).current_dir(project.path("dist")));
    let lines = run.succeeds().stdout.lines();
    (lines.map(|line| line.strip_suffix(": OK").unwrap().to_owned())).collect()
}

/// Holds the manifest against what the binary says to a client of another version.
fn assert_protocol(project: &Project, binary: &Path, version: u32) {
    let manifest = project.read("dist/terraform-provider-acme_0.1.0_manifest.json");
    assert_eq!(
        manifest.parse::<serde_json::Value>().unwrap(),
        serde_json::json!({"version": 1, "metadata": {"protocol_versions": [format!("{version}.0")]}})
    );
    let cookie = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
    let mut start = Command::new(binary);
    start.env("TF_PLUGIN_MAGIC_COOKIE", cookie);
    Run::of(start.env("PLUGIN_PROTOCOL_VERSIONS", "4"))
        .exits(1)
        .prints(&format!("it speaks plugin protocol {version},"));
}

/// With the project's example, and no provider but those in the mirror of its home folder.
fn user(program: Program, project: &Project) -> Terraform {
    let terraform = Terraform::with_program(program, ADDRESS, &project.path("package.sh"));
    terraform.write("cli.tfrc", "");
    terraform.configure(&project.read("overrides/acme/examples/basic.tf"));
    terraform.env("ACME_TOKEN", "unused")
}

/// Installs the Linux archive, which its line of the checksums alone must let in.
fn install(program: Program, project: &Project) -> (Terraform, PathBuf) {
    let (terraform, archive) = (user(program, project), archive(&linux()));
    let mirror = terraform
        .folder()
        .join(".terraform.d/plugins")
        .join(ADDRESS);
    fs::create_dir_all(&mirror).unwrap();
    fs::copy(project.path("dist").join(&archive), mirror.join(&archive)).unwrap();

    let sums = project.read(&format!("dist/{SUMS}"));
    let init_with_sum_of = |file: &str| {
        let sum = &sums.lines().find(|line| line.ends_with(file)).unwrap()[..64];
        let lock = format!(
            "provider {ADDRESS:?} {{\n  version = \"0.1.0\"\n  hashes = [\"zh:{sum}\"]\n}}\n"
        );
        terraform.write(".terraform.lock.hcl", &lock);
        terraform.run(&["init"])
    };
    init_with_sum_of("manifest.json")
        .exits(1)
        .reports("checksums");
    init_with_sum_of(&archive).succeeds().prints("acme v0.1.0");
    let installed = format!(".terraform/providers/{ADDRESS}/0.1.0/{}", linux());
    let binary = (terraform.folder().join(installed)).join("terraform-provider-acme_v0.1.0");
    (terraform, binary)
}

#[test]
fn a_signed_static_release_installs_and_plans() {
    let (project, keys) = (new_project(), Keys::new());
    let tools = [
        Program::CARGO_ZIGBUILD,
        Program::RUSTC_WITH_SOURCE,
        Program::GPG,
    ];
    let mut package = package(&project, &["0.1.0", &linux()], &tools);
    package.env("CARGO_TARGET_DIR", build_folder().join("cross"));
    package.envs([
        // conda-forge has no standard library for musl, only its source.
        ("CARGO_UNSTABLE_BUILD_STD", "std,panic_unwind"),
        ("RUSTC_BOOTSTRAP", "1"),
        ("RUSTFLAGS", "-Clink-self-contained=no"),
        // Optimizing would double the test's time.
        ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
    ]);
    Run::of(keys.lend(&keys.generate("rsa2048"), PASSPHRASE, &mut package)).succeeds();

    assert_eq!(
        checked_files(&project),
        [
            &archive(&linux()),
            "terraform-provider-acme_0.1.0_manifest.json"
        ]
    );
    keys.assert_signed(&project.path("dist").join(SUMS));

    for program in [Program::TERRAFORM, Program::TOFU] {
        let (terraform, binary) = install(program, &project);
        let mut readelf = Command::new(Program::READELF.path());
        let elf = Run::of(readelf.args(["--segments", "--dynamic"]).arg(&binary));
        elf.succeeds().prints("LOAD");
        assert!(
            !elf.stdout.contains("INTERP") && !elf.stdout.contains("NEEDED"),
            "{elf}"
        );
        assert_protocol(&project, &binary, 6);
        terraform.plan().exits(2).prints("Plan: 1 to add");
    }
}

#[test]
fn it_packs_binaries_that_were_put_there_and_forgets_those_that_are_gone() {
    let project = new_project();
    project.edit(
        "api-specs/acme/product.yaml",
        "typing: exact",
        "typing: sdk",
    );
    let binary = project.run(&["build"]).succeeds().path();
    let place = format!("binaries/{}/terraform-provider-acme", linux());
    project.write(&place, fs::read(binary).unwrap());
    project.write("binaries/windows_amd64/terraform-provider-acme.exe", "MZ");
    let pack = || Run::of(&mut package(&project, &["0.1.0"], &[]));

    pack()
        .succeeds()
        .reports("will not start on Alpine")
        .reports("Not signed");
    let windows = project.path("dist").join(archive("windows_amd64"));
    let mut list = Command::new(Program::ZIP.path());
    Run::of(list.arg("--show-files").arg(&windows))
        .succeeds()
        .prints(" terraform-provider-acme_v0.1.0.exe\n");
    assert_eq!(checked_files(&project).len(), 3);
    let first = project.read(&format!("dist/{SUMS}"));

    fs::remove_dir_all(project.path("binaries/windows_amd64")).unwrap();
    project.write(&format!("dist/{SUMS}.sig"), "of other checksums");
    pack().succeeds();
    assert_eq!(checked_files(&project).len(), 2);
    assert_eq!(fs::read_dir(project.path("dist")).unwrap().count(), 3);
    let second = project.read(&format!("dist/{SUMS}"));
    assert!(second.lines().all(|line| first.contains(line)), "{second}");

    let (terraform, binary) = install(Program::TERRAFORM, &project);
    assert_protocol(&project, &binary, 5);
    terraform.plan().exits(2).prints("Plan: 1 to add");
}

#[test]
fn a_run_for_one_product_keeps_the_protocol_that_another_needs() {
    let project = new_project();
    let product = project.read("api-specs/acme/product.yaml");
    let product = product
        .replacen("\"Acme\"", "Old", 1)
        .replace("exact", "sdk");
    project.write("api-specs/old/product.yaml", product);
    let widget = project.read("api-specs/acme/Widget.yaml");
    project.write(
        "api-specs/old/Gadget.yaml",
        widget.replace("idget", "adget").replace("Wad", "Gad"),
    );
    let manifest_after = |arguments: &[&str]| {
        project.run(arguments).succeeds();
        project.read("generated/providers/acme/terraform-registry-manifest.json")
    };
    assert!(manifest_after(&["generate", "--product", "old"]).contains("5.0"));
    assert!(manifest_after(&["generate", "--product", "acme"]).contains("6.0"));
    assert!(manifest_after(&["generate", "--product", "old"]).contains("6.0"));
    project.run(&["generate", "--check"]).succeeds();
}

#[test]
fn a_key_that_the_registry_refuses_stops_it_before_any_work() {
    let (project, keys) = (new_project(), Keys::new());
    let (elliptic, rsa) = (keys.generate("ed25519"), keys.generate("rsa2048"));
    let attempt = |key: &str, passphrase: &str| {
        let mut package = package(&project, &["0.1.0"], &[Program::GPG]);
        Run::of(keys.lend(key, passphrase, &mut package))
    };
    attempt(&rsa, "wrong")
        .exits(1)
        .reports("cannot sign with the key");
    attempt(&elliptic, PASSPHRASE)
        .exits(1)
        .reports("only RSA and DSA");
    // GnuPG signs with the newest subkey, and the Registry is given the whole key.
    for (key, subkey) in [(&rsa, "ed25519"), (&elliptic, "rsa2048")] {
        keys.add_subkey(key, subkey);
        attempt(key, PASSPHRASE)
            .exits(1)
            .reports("only RSA and DSA");
    }
    assert!(!project.path("dist").exists() && !project.path("generated").exists());
}

#[test]
fn it_names_what_is_wrong_or_missing() {
    let project = new_project();
    let run = |arguments: &[&str]| {
        Run::of(&mut package(
            &project,
            arguments,
            &[Program::RUSTC_WITH_SOURCE],
        ))
    };
    run(&[]).exits(1).reports("give a version");
    run(&["v0.1.0"]).exits(1).reports("write it like 1.2.3");
    run(&["0.1.0", "plan9_386"])
        .exits(1)
        .reports("plan9_386 is not one of");
    run(&["--build", "windows_amd64", "darwin_arm64"])
        .exits(1)
        .reports("rustup target add x86_64-pc-windows-gnu")
        .reports("To build for darwin_arm64")
        .reports("SDKROOT");
    project.write("binaries/linux_amd64/notes", "");
    run(&["0.1.0"])
        .exits(1)
        .reports("holds no terraform-provider-acme");
    assert!(!project.path("dist").exists());
}

/// A second real build would take minutes, so a script in Cargo's place shows what it is asked.
#[test]
fn with_no_cross_tool_it_builds_for_this_machine_and_names_the_rest() {
    let project = new_project();
    let target = format!("{}-unknown-linux-gnu", consts::ARCH);
    let built = format!("generated/target/{target}/release");
    project.write(
        "bin/cargo",
        format!(
            "#!/bin/sh\necho \"$@\" && mkdir -p {built} && : >{built}/terraform-provider-acme\n"
        ),
    );
    project.shell("chmod +x bin/cargo").succeeds();
    let programs = [
        project.path("bin/cargo"),
        Program::RUSTC_WITH_SOURCE.path(),
        Program::ZIP.path(),
        env!("CARGO_BIN_EXE_tfsmith").into(),
    ];
    Run::of(package(&project, &["0.1.0"], &[]).env("PATH", path_with(programs)))
        .succeeds()
        .prints(&format!("--target {target} "))
        .prints("-- -C target-feature=+crt-static")
        .reports("do not publish it")
        .reports("To build for windows_amd64, this machine lacks");
    assert_eq!(checked_files(&project)[0], archive(&linux()));
    assert_eq!(project.files("docs").len(), 2);
}

#[test]
fn terraform_finds_what_pack_adds_to_the_home_folder() {
    let project = new_project();
    for program in [Program::TERRAFORM, Program::TOFU] {
        let terraform = user(program, &project);
        let mut pack = project.command(&["pack", "--debug", "--version", "0.1.0", "--mirror"]);
        Run::of(pack.arg(terraform.folder().join(".terraform.d/plugins"))).succeeds();
        terraform.run(&["init"]).succeeds().prints("acme v0.1.0");
        terraform.plan().exits(2).prints("Plan: 1 to add");
    }
}

#[test]
fn its_script_and_workflows_pass_their_linters() {
    let project = new_project();
    let mut shellcheck = Command::new(Program::SHELLCHECK.path());
    Run::of(shellcheck.arg(project.path("package.sh"))).succeeds();
    // In a repository, actionlint also follows the call from one workflow to the other.
    project.shell("git init --quiet").succeeds();
    let mut actionlint = Command::new(Program::ACTIONLINT.path());
    actionlint
        .arg("-shellcheck")
        .arg(Program::SHELLCHECK.path());
    Run::of(actionlint.arg("-verbose").current_dir(project.root()))
        .succeeds()
        .reports("Found 0 errors in 2 files");
}

#[test]
fn it_asks_for_the_cross_tools_that_are_tested() {
    let project = new_project();
    let tested = fs::read_to_string(checkout().join("environment.yml")).unwrap();
    let wheels = tested.split_whitespace().filter(|word| word.contains("=="));
    let install = format!(" install {}", Vec::from_iter(wheels).join(" "));
    for file in ["package.sh", ".github/workflows/release.yml"] {
        assert!(project.read(file).contains(&install), "{file}:{install}");
    }
}
