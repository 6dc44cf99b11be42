//! The files of a new provider project.

use anyhow::Result;
use heck::ToUpperCamelCase;
use serde_json::json;

use super::{Files, Templates};
use crate::embedded;

/// Each template below `templates/init`, and where it goes. `NAME` stands for the provider's name.
const FILES: &[(&str, &str)] = &[
    ("README.md", "README.md"),
    ("gitignore", ".gitignore"),
    ("gitattributes", ".gitattributes"),
    ("docs.json", ".tfsmith-docs.json"),
    ("hooks.toml", "Cargo.toml"),
    ("product.yaml", "api-specs/NAME/product.yaml"),
    ("Widget.yaml", "api-specs/NAME/Widget.yaml"),
    ("terraform.yaml", "overrides/NAME/terraform.yaml"),
    ("hooks.rs", "overrides/NAME/hooks.rs"),
    ("basic.tf", "overrides/NAME/examples/basic.tf"),
    ("ci.yml", ".github/workflows/ci.yml"),
    ("release.yml", ".github/workflows/release.yml"),
    ("package.sh", "package.sh"),
];

/// `shared_runtime` leads from the project to the runtime's crates, if its output has no copy.
pub(crate) fn scaffold(
    name: &str,
    shared_runtime: Option<&str>,
    templates: &Templates,
) -> Result<Files> {
    let values = json!({
        "name": name,
        "title": name.to_upper_camel_case(),
        "runtime": shared_runtime.unwrap_or("generated/runtime"),
    });
    let file = |(template, path): &(&str, &str)| {
        let text = templates.render(&format!("init/{template}.tera"), &values)?;
        Ok((path.replace("NAME", name), text))
    };
    // The sources that make one crate of all hooks are the same as in tfsmith's own overrides.
    let hooks_crate = (embedded::OVERRIDES.iter())
        .filter(|(path, _)| path.ends_with(".rs") && !path.contains('/'))
        .map(|(path, text)| Ok((format!("overrides/{path}"), (*text).to_owned())));
    FILES.iter().map(file).chain(hooks_crate).collect()
}
