//! Gives `lib.rs` a module for each product's hooks, laid out as in the product's own crate.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let overrides = (0..env::current_dir()?.components().count())
        .map(|depth| PathBuf::from("../".repeat(depth) + "overrides"))
        .find(|folder| folder.is_dir())
        .ok_or(io::ErrorKind::NotFound)?;
    println!("cargo::rerun-if-changed={}", overrides.display());

    let (mut items, mut products) = (String::new(), Vec::new());
    for folder in names(&overrides)? {
        if let Some(hooks) = hooks_module(&overrides.join(&folder))? {
            let name = folder.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            let name = format!("product_{}", name.to_lowercase());
            items += &format!("#[path = {folder:?}] pub mod {name} {{ {hooks} }}\n");
            products.push(name);
        }
    }
    if let [only] = &products[..] {
        items += &format!("pub use {only}::hooks;\n");
    }

    // In a macro, paths start at `lib.rs`, which calls it, and not at the included file.
    let code = format!("macro_rules! hook_modules {{ () => {{\n{items}}} }}\n");
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&out).join("modules.rs"), code)
}

fn hooks_module(product: &Path) -> io::Result<Option<String>> {
    if product.join("hooks.rs").is_file() || product.join("hooks/mod.rs").is_file() {
        return Ok(Some("pub mod hooks;".to_owned()));
    }
    let modules: String = (names(&product.join("hooks"))?.iter())
        .filter_map(|file| file.strip_suffix(".rs"))
        .map(|name| format!("mod {name}; #[allow(unused_imports)] pub use {name}::*; "))
        .collect();
    Ok((!modules.is_empty()).then(|| format!("pub mod hooks {{ {modules}}}")))
}

/// What a folder holds that is not hidden, in order.
fn names(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    if folder.is_dir() {
        for entry in folder.read_dir()? {
            names.push(entry?.file_name().to_string_lossy().into_owned());
        }
    }
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}
