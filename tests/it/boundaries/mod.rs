//! What each crate and each stage of the compiler may know, as `docs/architecture.md` has it.

mod checks;
mod code;
mod mistakes;

use std::fs;

use crate::support::checkout;
use checks::{Breaks, Table};
use code::Crate;

/// The crates of ours that each may link. One that is not listed may link none.
const CRATES: Table = &[
    ("protocol", &["model"]),
    ("plugin", &["model", "protocol"]),
    ("rest", &["features", "macros", "model", "plugin"]),
    ("google", &["model", "plugin", "rest"]),
    ("kubernetes", &["model", "plugin", "rest"]),
    ("plain", &["model", "plugin", "rest"]),
    ("testing", &["model", "plugin", "protocol"]),
];

/// The parts of the compiler that each may name. One that is not listed may name none.
#[rustfmt::skip]
const STAGES: Table = &[
    ("diagnostic", &["model"]),
    ("read", &["diagnostic"]),
    ("definition", &["diagnostic", "model", "read"]),
    ("load", &["definition", "diagnostic", "model", "read"]),
    ("ir", &["diagnostic", "model"]),
    ("resolve", &["definition", "diagnostic", "ir", "load", "model"]),
    // `read` decodes a user's templates.
    ("emit", &["embedded", "ir", "model", "read"]),
    ("write", &["emit"]),
    // `read` parses the file of accepted breaks.
    ("diff", &["diagnostic", "ir", "model", "read"]),
    // `resolve` has the rules by which its fields get their names.
    ("import", &["definition", "diagnostic", "load", "model", "read", "resolve", "yaml"]),
    ("cli", &["definition", "diagnostic", "diff", "embedded", "emit", "import", "ir", "load", "model", "read", "resolve", "write", "yaml"]),
];

/// Modules that are one type, whose methods call each other and are too many for one file.
const UNITS: [&str; 3] = [
    "crate::import::fields::",
    "crate::import::openapi::variables::",
    "crate::resolve::hooks::paths::trace::",
];

/// A crate, a path, and the only modules of that crate that may name what lies below the path.
#[rustfmt::skip]
const GUARDED: &[(&str, &str, &[&str])] = &[
    ("generator", "crate::definition::product::Platform", &["crate::definition::product", "crate::import", "crate::resolve::conventions"]),
    ("generator", "crate::ir::platform::Platform", &["crate::resolve::conventions"]),
    ("generator", "std::fs", &["crate::cli", "crate::import", "crate::load::tree", "crate::read", "crate::write"]),
    ("runtime/model", "std::env", &[]),
    ("runtime/model", "std::fs", &[]),
    ("runtime/model", "std::io", &[]),
    ("runtime/model", "std::net", &[]),
    ("runtime/model", "std::process", &[]),
];

/// The crates that serve any platform.
const GENERAL_CRATES: [&str; 4] = ["model", "plugin", "rest", "testing"];

/// What belongs to one platform or one product, in snake case.
const PARTICULAR_WORDS: &[&str] = &[
    "cloud_run",
    "cloudrun",
    "gcp",
    "google",
    "googleapis",
    "iam",
    "k8s",
    "kubernetes",
    "older_builtins",
    "project",
    "region",
    "self_link",
    "update_mask",
    "zone",
];

/// The names of platforms and of their settings, and the compiler's files that may spell them.
const PLATFORM_NAMES: &[&str] = &["google", "kubernetes", "project", "region", "zone"];
const PLATFORM_FILES: &[&str] = &[
    "definition/",
    "import/discovery/",
    "import/kubernetes/",
    "ir/platform.rs",
    "resolve/conventions/",
];

fn parse(folder: &str) -> Crate {
    Crate::parse(&code::files(&format!("{folder}/src")))
}

fn inside(folder: &str, breaks: Breaks) -> impl Iterator<Item = String> + use<> {
    let folder = folder.to_owned();
    (breaks.into_iter()).map(move |line| format!("{folder}/src/{line}"))
}

#[track_caller]
fn assert_none(breaks: impl IntoIterator<Item = String>) {
    let lines = Vec::from_iter(breaks);
    assert!(lines.is_empty(), "\n{}\n", lines.join("\n"));
}

#[test]
fn crates_link_only_what_lies_below_them() {
    let runtime = fs::read_dir(checkout().join("runtime")).unwrap();
    let runtime = runtime.map(|entry| entry.unwrap().path());
    let folders = runtime.filter(|path| path.is_dir());
    assert_none(folders.chain([checkout().to_owned()]).flat_map(|folder| {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
        let name = folder.file_name().unwrap().to_string_lossy();
        checks::dependencies(&name, &manifest, CRATES)
    }));
}

#[test]
fn stages_name_only_what_comes_before_them() {
    assert_none(inside(
        "generator",
        checks::stages(&parse("generator"), STAGES),
    ));
}

#[test]
fn no_modules_of_the_compiler_need_each_other() {
    let mut breaks = checks::circles(&parse("generator"));
    for unit in UNITS {
        let all = breaks.len();
        breaks.retain(|line| line.matches(unit).count() < 2);
        assert!(breaks.len() < all, "{unit} needs no exception");
    }
    assert_none(inside("generator", breaks));
}

#[test]
fn what_is_guarded_is_named_only_where_it_may_be() {
    assert_none(GUARDED.iter().flat_map(|(folder, guarded, allowed)| {
        let code = parse(folder);
        assert!(
            !guarded.starts_with("crate::") || code.declares(guarded),
            "{folder} has no {guarded}"
        );
        inside(folder, checks::outsiders(&code, guarded, allowed))
    }));
}

#[test]
fn only_the_conventions_spell_what_belongs_to_a_platform() {
    let breaks = checks::literals(&parse("generator"), PLATFORM_NAMES, PLATFORM_FILES);
    assert_none(inside("generator", breaks));
}

#[test]
fn the_model_can_be_a_module_of_the_compiler() {
    assert_none(inside(
        "runtime/model",
        checks::rooted_paths(&parse("runtime/model")),
    ));
}

#[test]
fn general_crates_speak_of_no_platform_or_product() {
    assert_none(GENERAL_CRATES.iter().flat_map(|name| {
        let folder = format!("runtime/{name}");
        inside(&folder, checks::words(&parse(&folder), PARTICULAR_WORDS))
    }));
}
