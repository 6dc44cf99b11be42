//! An API document and the local files that it refers to, with every reference checked and resolved.

mod catalog;
mod dialect;
mod files;
mod item;
mod link;
mod manifests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostics, Sources, Span};
use crate::read::Id;
use catalog::Catalog;
pub(super) use dialect::Dialect;
use files::Files;
pub(super) use item::Item;
pub(super) use manifests::{CRD, KIND_KEY};

/// Of one schema. A property takes a few bytes in a document, and thousands as a field.
pub(super) const MAX_PROPERTIES: usize = 50_000;

/// Of all types together. A few shared schemas can unfold into more fields than memory holds.
pub(super) const MAX_FIELDS: usize = 500_000;

pub(super) struct Document(Contents);

/// What every item of a document can look up.
struct Contents {
    dialect: Dialect,
    /// Whether it is a folder or a file of manifests, and so has no one root.
    is_manifests: bool,
    files: Files,
    /// The files that were given, and that no reference led to.
    given: Vec<usize>,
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
        let paths = match path.is_dir() {
            true => manifests::files_in(path, diagnostics),
            false => vec![path.to_owned()],
        };
        let open = |path: &PathBuf| files.open(path, Span::default(), sources, diagnostics);
        let given: Vec<_> = paths.iter().map(open).collect::<Option<_>>()?;
        let first = files.get(*given.first()?);
        let is_manifests = path.is_dir() || manifests::are_in(first.tree.root());
        let dialect = match is_manifests {
            true => Dialect::OpenApi,
            false => dialect::of(first, diagnostics)?,
        };
        // In a manifest, `$ref` is data.
        let mut roots = Vec::from_iter(given.iter().map(|file| files.root(*file)));
        roots.retain(|root| !manifests::are_in(files.node(*root)));
        let targets = link::targets(&mut files, roots, dialect, sources, diagnostics);
        let mut contents = Contents {
            dialect,
            is_manifests,
            files,
            given,
            targets,
            catalog: Catalog::default(),
        };
        contents.catalog = Item::root(&contents).catalog();
        (!diagnostics.has_errors()).then_some(Document(contents))
    }

    pub fn root(&self) -> Item<'_> {
        Item::root(&self.0)
    }

    pub fn is_manifests(&self) -> bool {
        self.0.is_manifests
    }

    /// Each file that was given, with all that it holds.
    pub fn files(&self) -> impl Iterator<Item = (&Path, Item<'_>)> {
        let files = &self.0.files;
        let file = |number: &usize| {
            (
                &*files.get(*number).path,
                self.root().at_address(files.root(*number)),
            )
        };
        self.0.given.iter().map(file)
    }
}
