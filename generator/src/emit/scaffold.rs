//! The files of a new provider project.

use anyhow::Result;
use heck::ToUpperCamelCase;
use serde_json::json;

use super::{Files, Templates};
use crate::definition::{SCHEMA_FILE, json_schema};

/// Each template below `templates/init`, and where it goes. `NAME` stands for the provider's name.
const FILES: &[(&str, &str)] = &[
    ("README.md", "README.md"),
    ("gitignore", ".gitignore"),
    ("gitattributes", ".gitattributes"),
    ("product.yaml", "api-specs/NAME/product.yaml"),
    ("Widget.yaml", "api-specs/NAME/Widget.yaml"),
    ("terraform.yaml", "overrides/NAME/terraform.yaml"),
    ("hooks.rs", "overrides/NAME/hooks.rs"),
    ("basic.tf", "overrides/NAME/examples/basic.tf"),
    ("ci.yml", ".github/workflows/ci.yml"),
    ("release.yml", ".github/workflows/release.yml"),
    ("package.sh", "package.sh"),
];

pub(crate) fn scaffold(name: &str, templates: &Templates) -> Result<Files> {
    let values = json!({"name": name, "title": name.to_upper_camel_case()});
    let file = |(template, path): &(&str, &str)| {
        let text = templates.render(&format!("init/{template}.tera"), &values)?;
        Ok((path.replace("NAME", name), text))
    };
    let schema = (format!("api-specs/{SCHEMA_FILE}"), json_schema());
    FILES.iter().map(file).chain([Ok(schema)]).collect()
}
