//! An API document and the local files that it refers to, with every reference checked and resolved.

mod catalog;
mod dialect;
mod files;
mod item;
mod link;

use std::collections::HashMap;
use std::path::Path;

use crate::diagnostic::{Diagnostics, Sources, Span};
use crate::read::Id;
use catalog::Catalog;
pub(super) use dialect::Dialect;
use files::Files;
pub(super) use item::Item;

/// Of one schema. A property takes a few bytes in a document, and thousands as a field.
pub(super) const MAX_PROPERTIES: usize = 50_000;

pub(super) struct Document(Contents);

/// What every item of a document can look up.
struct Contents {
    dialect: Dialect,
    files: Files,
    /// Where each `$ref` leads, by the place of its text.
    targets: HashMap<Span, Address>,
    catalog: Catalog,
}

/// A node, and the number of its file. The document itself is the first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Address {
    file: usize,
    id: Id,
}

impl Document {
    /// `None` after reporting why the file is not a whole API document.
    pub fn read(path: &Path, sources: &Sources, diagnostics: &mut Diagnostics) -> Option<Self> {
        let mut files = Files::default();
        let own = files.open(path, Span::default(), sources, diagnostics)?;
        let dialect = dialect::of(files.get(own), diagnostics)?;
        let targets = link::targets(&mut files, dialect, sources, diagnostics);
        let mut contents = Contents {
            dialect,
            files,
            targets,
            catalog: Catalog::default(),
        };
        contents.catalog = Item::root(&contents).catalog();
        (!diagnostics.has_errors()).then_some(Document(contents))
    }

    pub fn root(&self) -> Item<'_> {
        Item::root(&self.0)
    }
}
