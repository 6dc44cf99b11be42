//! A node of a document, from which references can be followed.

use std::hash::{Hash, Hasher};

use serde_json::Value as Json;

use super::catalog::Catalog;
use super::{Address, Contents, Dialect};
use crate::diagnostic::Span;
use crate::read::Cursor;

/// Two items are equal if they are the same node.
#[derive(Clone, Copy)]
pub(in crate::import) struct Item<'d> {
    document: &'d Contents,
    node: Cursor<'d>,
}

impl<'d> Item<'d> {
    pub(super) fn root(document: &'d Contents) -> Self {
        let node = document.files.node(document.files.root(0));
        Item { document, node }
    }

    pub(super) fn at_address(self, address: Address) -> Self {
        self.at(self.document.files.node(address))
    }

    fn at(self, node: Cursor<'d>) -> Self {
        Item { node, ..self }
    }

    pub fn dialect(self) -> Dialect {
        self.document.dialect
    }

    pub fn span(self) -> Span {
        self.node.span()
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.node.get(key).map(|node| self.at(node))
    }

    pub fn text(self, key: &str) -> Option<&'d str> {
        self.get(key)?.as_str()
    }

    pub fn flag(self, key: &str) -> bool {
        self.node
            .get(key)
            .and_then(Cursor::as_bool)
            .unwrap_or(false)
    }

    /// The items of the list under a key.
    pub fn list(self, key: &str) -> impl Iterator<Item = Self> + use<'d> {
        self.get(key).into_iter().flat_map(Self::own_items)
    }

    /// The entries of the mapping under a key.
    pub fn entries(self, key: &str) -> impl Iterator<Item = (&'d str, Self)> + use<'d> {
        self.get(key).into_iter().flat_map(Self::own_entries)
    }

    pub fn own_items(self) -> impl Iterator<Item = Self> {
        self.node.items().map(move |node| self.at(node))
    }

    pub fn own_entries(self) -> impl Iterator<Item = (&'d str, Self)> {
        (self.node.entries()).map(move |(key, value)| (key, self.at(value)))
    }

    pub fn as_str(self) -> Option<&'d str> {
        self.node.as_str()
    }

    pub fn scalar(self) -> Option<Json> {
        self.as_str().map(|_| self.to_json())
    }

    pub fn is_null(self) -> bool {
        self.node.is_null()
    }

    pub fn is_mapping(self) -> bool {
        self.node.is_mapping()
    }

    /// What this node's `$ref` refers to.
    pub fn target(self) -> Option<Self> {
        let address = self.document.targets.get(&self.get("$ref")?.span())?;
        Some(self.at_address(*address))
    }

    /// The schemas that the document lists by name.
    pub fn named_schemas(self) -> impl Iterator<Item = (&'d str, Self)> {
        self.schema_lists().flat_map(Self::own_entries)
    }

    /// The named schemas that have these names, in the document's order.
    pub fn schemas_named<'n>(self, names: impl IntoIterator<Item = &'n str>) -> Vec<Self> {
        let lists = Vec::from_iter(self.schema_lists());
        let named = |name| lists.iter().filter_map(move |list| list.node.entry(name));
        let mut schemas = Vec::from_iter(names.into_iter().flat_map(named));
        schemas.sort_by_key(|schema| schema.id());
        schemas.into_iter().map(|node| self.at(node)).collect()
    }

    fn schema_lists(self) -> impl Iterator<Item = Self> {
        let root = Self::root(self.document);
        let components = root.get("components").and_then(|own| own.get("schemas"));
        components.into_iter().chain(root.get("definitions"))
    }

    /// The name under which the document lists this schema.
    pub fn listed_name(self) -> Option<&'d str> {
        self.document.catalog.name_of(self.node)
    }

    /// The named schemas whose `allOf` has this one.
    pub fn extenders(self) -> Vec<Self> {
        let ids = self.document.catalog.extenders_of(self.node).iter();
        ids.map(|&id| self.at_address(Address { file: 0, id }))
            .collect()
    }

    pub(super) fn catalog(self) -> Catalog {
        let mut catalog = Catalog::default();
        for (name, schema) in self.named_schemas() {
            let bases = schema.list("allOf").map(|base| base.resolved().node);
            catalog.add(name, schema.node, bases);
        }
        catalog
    }

    /// Whether the two say the same, in any order of keys.
    pub fn is_alike(self, other: Self) -> bool {
        let (ours, theirs) = (self.node, other.node);
        let size = |node: Cursor| {
            (
                node.is_mapping(),
                node.is_null(),
                node.entries().count(),
                node.items().count(),
            )
        };
        let are_alike = |(one, other)| self.at(one).is_alike(self.at(other));
        self == other
            || size(ours) == size(theirs)
                && self.scalar() == other.scalar()
                && ours.items().zip(theirs.items()).all(are_alike)
                && (ours.entries())
                    .all(|(key, value)| Some(value).zip(theirs.entry(key)).is_some_and(are_alike))
    }

    pub fn to_json(self) -> Json {
        self.node.to_node().to_json()
    }

    /// The end of a chain of references. One that goes in a circle ends on a reference, which says nothing.
    pub fn resolved(self) -> Self {
        const MAX_LINKS: usize = 32;
        std::iter::successors(Some(self), |item| item.target())
            .take(MAX_LINKS)
            .last()
            .unwrap_or(self)
    }
}

impl PartialEq for Item<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl Eq for Item<'_> {}

impl Hash for Item<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.node.hash(state);
    }
}
