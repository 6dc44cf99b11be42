//! The crate that `overrides/lib.rs` makes of all hooks. `cargo test` compiles it and runs its unit
//! tests as a member of the workspace; the tests here add the lints.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use walkdir::WalkDir;

use crate::support::{Project, Run, cargo, checkout};

#[test]
fn every_hook_is_formatted() {
    let mut rustfmt = Command::new("rustfmt");
    rustfmt.args(["--edition", "2024", "--check"]);
    Run::of(rustfmt.args(rust_files()).current_dir(checkout())).succeeds();
}

#[test]
fn every_hook_is_in_the_crate_and_passes_clippy() {
    let libraries = Libraries::of_the_hooks();
    let out = Project::empty();
    // What only the tests use is dead code without them.
    for kind in ["--crate-type=lib", "--test"] {
        Run::of(libraries.clippy(out.root()).arg(kind)).succeeds();
    }

    let read = out.read("hooks.d");
    let read: BTreeSet<_> = read.split_whitespace().map(Path::new).collect();
    for file in rust_files() {
        assert!(
            read.contains(file.as_path()) || file == Path::new("overrides/build.rs"),
            "{} is no module of its product's hooks, so nothing compiles it",
            file.display()
        );
    }
}

/// Every Rust file below `overrides/`, by its path in the checkout.
fn rust_files() -> Vec<PathBuf> {
    let entries = WalkDir::new(checkout().join("overrides")).into_iter();
    entries
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .map(|path| path.strip_prefix(checkout()).unwrap().to_owned())
        .collect()
}

/// What `cargo test` has built for the hooks. `cargo clippy` would compile it all a second time.
struct Libraries {
    /// Cargo's messages about the build.
    messages: Vec<Value>,
    dependencies: Vec<String>,
}

impl Libraries {
    fn of_the_hooks() -> Self {
        let build = ["test", "--no-run", "--lib", "--message-format=json"];
        let build = Run::of(cargo(checkout()).args(build));
        let messages = build.succeeds().stdout.lines();

        let manifest = std::fs::read_to_string(checkout().join("tests/hooks/Cargo.toml")).unwrap();
        let manifest: toml_edit::DocumentMut = manifest.parse().unwrap();
        let dependencies = ["dependencies", "dev-dependencies"]
            .into_iter()
            .flat_map(|table| manifest[table].as_table().unwrap())
            .map(|(name, _)| name.replace('-', "_"));
        Self {
            messages: messages.map(|line| line.parse().unwrap()).collect(),
            dependencies: dependencies.collect(),
        }
    }

    fn clippy(&self, out: &Path) -> Command {
        let mut clippy = Command::new("clippy-driver");
        clippy.current_dir(checkout());
        clippy.args(["overrides/lib.rs", "--crate-name=hooks", "--edition=2024"]);
        clippy.args(["--deny=warnings", "--emit=dep-info,metadata", "--out-dir"]);
        clippy.arg(out);
        for message in &self.messages {
            let text = |pointer| message.pointer(pointer).and_then(Value::as_str);
            if let Some(folder) = text("/out_dir")
                && text("/package_id").is_some_and(|id| id.contains("#tfsmith-hooks@"))
            {
                clippy.env("OUT_DIR", folder);
            }
            if let (Some(name), Some(file)) = (text("/target/name"), text("/filenames/0"))
                && self.dependencies.iter().any(|own| own == name)
                && file.ends_with(".rlib")
            {
                let folder = Path::new(file).parent().unwrap().display();
                clippy.arg(format!("--extern={name}={file}"));
                clippy.arg(format!("-Ldependency={folder}"));
            }
        }
        clippy
    }
}
