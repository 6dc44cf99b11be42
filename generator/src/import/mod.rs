//! Definitions from an API's own description: a Google Discovery document, or OpenAPI.
//!
//! `document` reads it, `discovery` or `openapi` finds its resources, `fields` merges their
//! schemas into the `model`, and `folder` lays that over what an earlier import wrote.

mod choices;
mod constraints;
mod discovery;
mod document;
mod fields;
mod folder;
mod markers;
mod model;
mod names;
mod openapi;
mod report;
mod schema;
mod template;

use std::path::Path;

use anyhow::Result;
use heck::ToUpperCamelCase;

use crate::diagnostic::{Diagnostics, Sources};
pub(crate) use choices::{Choices, NamedOperations, product_name};
use document::Dialect;
pub(crate) use folder::{Action, Folder, is_imported};
pub(crate) use report::Report;

/// An API document that has been read and found whole.
pub(crate) struct Api {
    document: document::Document,
    /// The product's folder.
    pub name: String,
}

/// What an importer makes of a document.
struct Imported {
    product: model::Product,
    resources: Vec<Found>,
    /// Each operation that no resource uses, and why.
    left_out: Vec<report::LeftOut>,
    /// What the user should know about the product as a whole.
    notes: Vec<String>,
}

struct Found {
    definition: model::Resource,
    /// The operations that it uses. The first creates it, and identifies it from one import to the next.
    operations: Vec<String>,
    notes: Vec<String>,
}

impl Api {
    /// `None` after reporting what is wrong with the document.
    pub fn read(
        path: &Path,
        name: Option<&str>,
        sources: &Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let document = document::Document::read(path, sources, diagnostics)?;
        let root = document.root();
        let own_name = match root.dialect() {
            Dialect::Discovery => root.text("name").map(str::to_ascii_lowercase),
            Dialect::OpenApi => openapi::product_name(root),
        };
        let Some(name) = name
            .or(own_name.as_deref())
            .and_then(|name| product_name(name).ok())
        else {
            diagnostics
                .error(
                    root.span(),
                    "the document gives no name that a product can have",
                )
                .help("give one with --name");
            return None;
        };
        Some(Api { document, name })
    }

    /// Brings `folder` up to this document, in memory. Fails if a choice names what the document lacks.
    pub fn import(&self, choices: &Choices, folder: &mut Folder) -> Result<Report> {
        let root = self.document.root();
        let earlier_names = folder.resource_names();
        let mut imported = match root.dialect() {
            Dialect::Discovery => {
                anyhow::ensure!(
                    choices.operations.is_empty(),
                    "--operations is for OpenAPI documents only"
                );
                discovery::import(root, &self.name, &earlier_names)
            }
            Dialect::OpenApi => {
                openapi::import(root, &self.name, &choices.operations, &earlier_names)?
            }
        };
        choices.keep_chosen(&mut imported)?;
        imported
            .resources
            .sort_by(|one, other| one.definition.name.cmp(&other.definition.name));
        folder.plan(&imported, choices)?;
        Ok(Report::new(&self.name, imported, folder))
    }
}

/// `SecretManager` for `secretmanager`, if the document's own spelling shows where the words part.
fn product_type_name(name: &str, spelled: &str) -> String {
    let words = names::type_name(spelled);
    if words.eq_ignore_ascii_case(name) {
        words
    } else {
        name.to_upper_camel_case()
    }
}
