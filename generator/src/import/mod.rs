//! Definitions from an API's own description: a Google Discovery document, or OpenAPI.
//!
//! `document` reads it, `discovery` or `openapi` finds its resources, `fields` merges their
//! schemas into the `model`, and `folder` lays that over what an `earlier` import wrote.

mod choices;
mod constraints;
mod defaults;
mod discovery;
mod document;
mod earlier;
mod fields;
mod folder;
mod lineage;
mod markers;
mod model;
mod names;
mod openapi;
mod report;
mod schema;
mod scope;
mod secrets;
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
    pub fn read(path: &Path, sources: &Sources, diagnostics: &mut Diagnostics) -> Option<Self> {
        let document = document::Document::read(path, sources, diagnostics)?;
        Some(Api { document })
    }

    /// What the document calls the API, if a product can have that name.
    pub fn own_name(&self) -> Option<String> {
        let root = self.document.root();
        let name = match root.dialect() {
            Dialect::Discovery => root.text("name").map(str::to_ascii_lowercase),
            Dialect::OpenApi => openapi::product_name(root),
        };
        product_name(&name?).ok()
    }

    /// The product in `out` that came from an older version of this document. Fails if that is in doubt.
    pub fn continued(&self, out: &Path) -> Result<Option<String>> {
        let root = self.document.root();
        match root.dialect() {
            // Its name is an identifier, which stays.
            Dialect::Discovery => Ok(None),
            Dialect::OpenApi => lineage::continued(root, self.own_name().as_deref(), out),
        }
    }

    /// Brings `folder` up to this document, in memory. Fails if a choice names what the document lacks.
    pub fn import(&self, name: &str, choices: &Choices, folder: &mut Folder) -> Result<Report> {
        let root = self.document.root();
        let earlier = folder.earlier();
        let mut imported = match root.dialect() {
            Dialect::Discovery => {
                anyhow::ensure!(
                    choices.operations.is_empty(),
                    "--operations is for OpenAPI documents only"
                );
                discovery::import(root, name, &earlier)
            }
            Dialect::OpenApi => openapi::import(root, name, &choices.operations, &earlier)?,
        };
        for Found {
            definition, notes, ..
        } in &mut imported.resources
        {
            let was = earlier.resource(&definition.name);
            was.keep_secrets(definition);
            let block = &was.block;
            notes.extend(scope::unexpected_names(&definition.properties, block, ""));
        }
        choices.keep_chosen(&mut imported)?;
        imported
            .resources
            .sort_by(|one, other| one.definition.name.cmp(&other.definition.name));
        folder.plan(&imported, choices)?;
        Ok(Report::new(name, imported, folder))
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
