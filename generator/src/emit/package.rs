//! The manifests of an output's own packages, and what keeps those apart from another output's.
//!
//! Cargo takes path crates with one name, version and relative path for one crate, even in
//! different workspaces (rust-lang/cargo#12516). A hash of the sources in the version would tell
//! them apart, but no two branches of a committed output would merge. So each package depends on
//! an empty one, which Cargo builds again whenever it finds it in another folder.

use anyhow::{Context, Result};
use quote::quote;
use serde_json::{Value, json};
use toml_edit::{DocumentMut, InlineTable};

use super::{Files, Templates, rust};

/// The name of the empty package.
pub(crate) const LOCATION: &str = "tfsmith-location";
pub(super) const LOCATION_FOLDER: &str = "location";
pub(super) const VERSION: &str = "0.1.0";

/// The manifest of a package that lies two folders deep in the output.
pub(super) fn manifest(template: &str, mut values: Value, templates: &Templates) -> Result<String> {
    values["version"] = VERSION.into();
    let not_a_manifest = || format!("the template {template} gives no valid manifest");
    let text = templates.render(template, &values)?;
    let mut manifest: DocumentMut = text.parse().with_context(not_a_manifest)?;

    // Not in the template, where a user's replacement could lack it.
    let location = InlineTable::from_iter([("path", format!("../../{LOCATION_FOLDER}"))]);
    let dependencies = manifest.entry("dependencies").or_insert(toml_edit::table());
    (dependencies.as_table_like_mut())
        .with_context(not_a_manifest)?
        .insert(LOCATION, toml_edit::value(location));
    Ok(manifest.to_string())
}

/// The files of the empty package.
pub(super) fn location(templates: &Templates) -> Result<Files> {
    let values = json!({"package": LOCATION, "version": VERSION});
    let manifest = templates.render("workspace/location.toml.tera", &values)?;
    let library = rust::render(quote! {
        //! Keeps this workspace's crates apart from their namesakes in a shared target folder.
    });
    let script = rust::render(quote! {
        //! Cargo runs this again, and rebuilds each dependent, once the path is not in its package.

        fn main() -> Result<(), std::env::VarError> {
            let folder = std::env::var("CARGO_MANIFEST_DIR")?;
            println!("cargo::rerun-if-changed={folder}/build.rs");
            Ok(())
        }
    });
    Ok(Files::from([
        ("Cargo.toml".to_owned(), manifest),
        ("build.rs".to_owned(), script),
        ("src/lib.rs".to_owned(), library),
    ]))
}
