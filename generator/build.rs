//! Finds the runtime: the files that the binary carries, and the model that it shares with them.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    // `cargo package` drops the runtime crates and prunes the lock file, but keeps links to both.
    let (runtime, lock) = if root.join("runtime").is_dir() {
        ("runtime", "Cargo.lock")
    } else {
        (
            "generator/packaged/runtime",
            "generator/packaged/Cargo.lock.in",
        )
    };

    let mut code = String::new();
    for (name, folder) in [
        ("RUNTIME", runtime),
        ("TEMPLATES", "templates"),
        ("SPECS", "api-specs"),
        ("OVERRIDES", "overrides"),
    ] {
        writeln!(code, "pub(crate) static {name}: Folder = &[")?;
        for (path, file) in files(&root.join(folder))? {
            if name != "RUNTIME" || builds_a_provider(&path) {
                writeln!(code, "    ({path:?}, include_str!({file:?})),")?;
            }
        }
        writeln!(code, "];")?;
    }
    let lock = root.join(lock);
    println!("cargo::rerun-if-changed={}", lock.display());
    writeln!(
        code,
        "pub(crate) static CARGO_LOCK: &str = include_str!({lock:?});"
    )?;

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("embedded.rs"), code)?;

    let model = root.join(runtime).join("model/src/lib.rs");
    let module = format!("#[path = {model:?}]\npub mod model;\n");
    Ok(fs::write(out.join("model.rs"), module)?)
}

/// The files under a folder that are not hidden, by their relative path.
fn files(folder: &Path) -> Result<BTreeMap<String, PathBuf>, Box<dyn Error>> {
    let mut files = BTreeMap::new();
    if !folder.is_dir() {
        return Ok(files);
    }
    println!("cargo::rerun-if-changed={}", folder.display());
    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    for entry in entries.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
    {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(folder)?.to_string_lossy();
            let path = path
                .replace('\\', "/")
                .replace("Cargo.toml.in", "Cargo.toml");
            files.insert(path, entry.into_path());
        }
    }
    Ok(files)
}

/// Whether a path such as `plugin/src/lib.rs` is needed outside the checkout, as tests are not.
fn builds_a_provider(path: &str) -> bool {
    matches!(
        path.split('/').nth(1),
        Some("src" | "Cargo.toml" | "upstream.yaml")
    )
}
