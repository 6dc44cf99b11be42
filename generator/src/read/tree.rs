//! A file as it was parsed: read-only, and compact enough for the densest text of the largest size.
//!
//! A value takes 20 bytes and no allocation of its own, and an alias shares what it names.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use super::node::{Entry, Node, Value, boolean};
use crate::diagnostic::{Span, Spanned};

/// Up to this many entries, comparing every key costs less than sorting them.
pub(super) const SMALL_MAPPING: usize = 32;

pub(crate) struct Tree {
    /// Any place in the file.
    pub(super) file: Span,
    /// The children of one collection stand together on one page, each key before its value.
    pub(super) pages: Vec<Vec<Slot>>,
    /// The text of every scalar.
    pub(super) texts: String,
    /// For each large mapping, by its first child, the numbers of its entries in the order of their keys.
    pub(super) sorted: HashMap<Id, Box<[u32]>>,
    pub(super) root: Id,
    /// The bytes that anchors and aliases would take as copies.
    pub(super) copied: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub kind: Kind,
    /// A scalar's bytes in `texts`, or a collection's children on a page.
    pub page: u16,
    pub first: u32,
    pub length: u32,
    /// Its bytes in the file.
    pub place: [u32; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Null,
    Plain,
    Quoted,
    Sequence,
    Mapping,
    /// Its children are a tag and the value that has it.
    Tagged,
}

/// Where a value is within its tree. Those of one collection have the order of the file.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id {
    page: u16,
    index: u32,
}

/// A value of a tree. Two cursors are equal if they are at the same one.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'t> {
    tree: &'t Tree,
    id: Id,
}

impl Tree {
    pub fn root(&self) -> Cursor<'_> {
        self.at(self.root)
    }

    pub fn at(&self, id: Id) -> Cursor<'_> {
        Cursor { tree: self, id }
    }

    pub fn copied_bytes(&self) -> usize {
        self.copied
    }

    pub(super) fn text(&self, scalar: &Slot) -> &str {
        &self.texts[scalar.first as usize..][..scalar.length as usize]
    }

    pub(super) fn children(&self, collection: &Slot) -> &[Slot] {
        let page = &self.pages[usize::from(collection.page)];
        &page[collection.first as usize..][..collection.length as usize]
    }

    pub(super) fn untagged<'t>(&'t self, slot: &'t Slot) -> &'t Slot {
        match slot.kind {
            Kind::Tagged => &self.children(slot)[1],
            _ => slot,
        }
    }

    pub(super) fn span(&self, slot: &Slot) -> Span {
        self.file.moved_to(slot.place)
    }

    /// What a value is, for "expected this, found that".
    pub(super) fn describe(&self, slot: &Slot) -> String {
        Node::new(self.outside(self.untagged(slot)), self.file).describe()
    }

    /// A value without its children.
    fn outside(&self, slot: &Slot) -> Value {
        match slot.kind {
            Kind::Null | Kind::Tagged => Value::Null,
            Kind::Plain => Value::Plain(self.text(slot).to_owned()),
            Kind::Quoted => Value::Quoted(self.text(slot).to_owned()),
            Kind::Sequence => Value::Sequence(Vec::new()),
            Kind::Mapping => Value::Mapping(Vec::new()),
        }
    }

    fn node(&self, slot: &Slot) -> Node {
        let entry = |[key, value]: &[Slot; 2]| Entry {
            key: Spanned::new(self.text(key).to_owned(), self.span(key)),
            value: self.node(value),
        };
        let value = match slot.kind {
            Kind::Tagged => {
                let tag = Some(self.text(&self.children(slot)[0]).into());
                let node = self.node(self.untagged(slot));
                return Node { tag, ..node };
            }
            Kind::Sequence => {
                let items = self.children(slot).iter();
                Value::Sequence(items.map(|item| self.node(item)).collect())
            }
            Kind::Mapping => {
                let (entries, _) = self.children(slot).as_chunks();
                Value::Mapping(entries.iter().map(entry).collect())
            }
            Kind::Null | Kind::Plain | Kind::Quoted => self.outside(slot),
        };
        Node::new(value, self.span(slot))
    }
}

impl Slot {
    pub fn child(&self, index: u32) -> Id {
        Id {
            page: self.page,
            index: self.first + index,
        }
    }
}

impl<'t> Cursor<'t> {
    pub fn id(self) -> Id {
        self.id
    }

    /// A scalar's text, or where a collection starts.
    pub fn span(self) -> Span {
        self.tree.span(self.slot())
    }

    pub fn is_null(self) -> bool {
        self.slot().kind == Kind::Null
    }

    pub fn is_mapping(self) -> bool {
        self.slot().kind == Kind::Mapping
    }

    /// The text of any scalar but null.
    pub fn as_str(self) -> Option<&'t str> {
        let slot = self.slot();
        matches!(slot.kind, Kind::Plain | Kind::Quoted).then(|| self.tree.text(slot))
    }

    /// As [`Node::as_bool`].
    pub fn as_bool(self) -> Option<bool> {
        boolean(self.as_str().filter(|_| self.slot().kind == Kind::Plain)?)
    }

    /// A sequence's item.
    pub fn item(self, index: u32) -> Option<Self> {
        (index < self.count(Kind::Sequence)).then(|| self.child(index))
    }

    /// A sequence's items, and none for any other value.
    pub fn items(self) -> impl Iterator<Item = Self> {
        (0..self.count(Kind::Sequence)).map(move |index| self.child(index))
    }

    /// A mapping's entries, and none for any other value.
    pub fn entries(self) -> impl Iterator<Item = (&'t str, Self)> {
        (0..self.count(Kind::Mapping)).step_by(2).map(move |index| {
            let key = self.tree.text(self.child(index).slot());
            (key, self.child(index + 1))
        })
    }

    /// The value of a key. A key with no value counts as absent.
    pub fn get(self, key: &str) -> Option<Self> {
        self.entry(key).filter(|value| !value.is_null())
    }

    /// The value of a key, even if it is null.
    pub fn entry(self, key: &str) -> Option<Self> {
        let (tree, slot) = (self.tree, self.slot());
        if slot.kind != Kind::Mapping {
            return None;
        }
        let (entries, _) = tree.children(slot).as_chunks::<2>();
        let number = if entries.len() <= SMALL_MAPPING {
            let is_it = |own: &Slot| own.length as usize == key.len() && tree.text(own) == key;
            entries.iter().position(|[own, _]| is_it(own))? as u32
        } else {
            let sorted = &tree.sorted[&slot.child(0)];
            let key_of = |number: &u32| tree.text(&entries[*number as usize][0]);
            sorted[sorted.binary_search_by_key(&key, key_of).ok()?]
        };
        Some(self.child(2 * number + 1))
    }

    pub fn describe(self) -> String {
        self.tree.describe(self.slot())
    }

    /// A copy that can be edited, with every alias expanded.
    pub fn to_node(self) -> Node {
        self.tree.node(self.tagged_slot())
    }

    fn tagged_slot(self) -> &'t Slot {
        &self.tree.pages[usize::from(self.id.page)][self.id.index as usize]
    }

    fn slot(self) -> &'t Slot {
        self.tree.untagged(self.tagged_slot())
    }

    fn count(self, kind: Kind) -> u32 {
        let slot = self.slot();
        if slot.kind == kind { slot.length } else { 0 }
    }

    fn child(self, index: u32) -> Self {
        self.tree.at(self.slot().child(index))
    }
}

impl PartialEq for Cursor<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.tree, other.tree) && self.id == other.id
    }
}

impl Eq for Cursor<'_> {}

impl Hash for Cursor<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.tagged_slot(), state);
    }
}
