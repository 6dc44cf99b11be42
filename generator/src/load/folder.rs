//! One folder of a tree, with whatever goes wrong in reading it turned into diagnostics.

use std::sync::Arc;

use super::tree::{Listing, Tree};
use crate::diagnostic::{Diagnostics, Source, Sources, Span};
use crate::read::{self, Node};

pub(super) struct Folder<'a> {
    tree: &'a Tree,
    sources: &'a Sources,
    pub path: String,
    pub listing: Listing,
}

impl<'a> Folder<'a> {
    pub fn open(
        tree: &'a Tree,
        path: &str,
        sources: &'a Sources,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let listing = tree.list(path).unwrap_or_else(|error| {
            diagnostics.error(
                Span::default(),
                format!("cannot list {}: {error}", tree.display(path)),
            );
            Listing::default()
        });
        Folder {
            tree,
            sources,
            path: path.to_owned(),
            listing,
        }
    }

    pub fn subfolder(&self, name: &str, diagnostics: &mut Diagnostics) -> Self {
        Folder::open(self.tree, &self.path_of(name), self.sources, diagnostics)
    }

    /// Each YAML file's stem and whole name.
    pub fn yaml_files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.listing
            .files
            .iter()
            .filter_map(|name| Some((yaml_stem(name)?, name.as_str())))
    }

    pub fn has_yaml(&self, stem: &str) -> bool {
        self.yaml_files().any(|file| file.0 == stem)
    }

    /// A file's text, with no report of a failure: that comes when its product is loaded.
    pub fn peek(&self, name: &str) -> Option<String> {
        self.tree.text(&self.path_of(name)).ok()
    }

    /// The name of the YAML file with this stem, under either extension.
    pub fn find_yaml(&self, stem: &str, diagnostics: &mut Diagnostics) -> Option<&str> {
        let mut found = self
            .yaml_files()
            .filter(|file| file.0 == stem)
            .map(|file| file.1);
        let first = found.next()?;
        if let Some(second) = found.next() {
            let message = format!("{} stands beside {second}", self.display(first));
            diagnostics
                .error(Span::default(), message)
                .help("keep one of the two");
        }
        Some(first)
    }

    /// The path of an entry, as diagnostics show it.
    pub fn display(&self, name: &str) -> String {
        self.tree.display(&self.path_of(name))
    }

    pub fn source(&self, name: &str, diagnostics: &mut Diagnostics) -> Option<Arc<Source>> {
        self.edited_source(name, |text| text, diagnostics)
    }

    pub fn edited_source(
        &self,
        name: &str,
        edit: fn(String) -> String,
        diagnostics: &mut Diagnostics,
    ) -> Option<Arc<Source>> {
        let path = self.path_of(name);
        let shown = self.tree.display(&path);
        match self.tree.text(&path) {
            Ok(text) => Some(self.sources.add(shown, edit(text))),
            Err(error) => {
                diagnostics.error(Span::default(), format!("cannot read {shown}: {error}"));
                None
            }
        }
    }

    pub fn yaml(&self, name: &str, diagnostics: &mut Diagnostics) -> Option<Node> {
        let source = self.source(name, diagnostics)?;
        read::parse(&source, diagnostics)
    }

    fn path_of(&self, name: &str) -> String {
        match self.path.as_str() {
            "" => name.to_owned(),
            path => format!("{path}/{name}"),
        }
    }
}

pub(super) fn yaml_stem(name: &str) -> Option<&str> {
    let (stem, extension) = name.rsplit_once('.')?;
    (extension.eq_ignore_ascii_case("yaml") || extension.eq_ignore_ascii_case("yml"))
        .then_some(stem)
}
