//! What only a pass over all named schemas can tell of one, gathered once.

use std::collections::HashMap;

use crate::diagnostic::Span;
use crate::read::{Cursor, Id};

#[derive(Default)]
pub(super) struct Catalog {
    names: HashMap<Key, Box<str>>,
    extenders: HashMap<Key, Vec<Id>>,
}

/// The span tells the files apart.
type Key = (Span, Id);

impl Catalog {
    /// Adds a named schema, with those that its `allOf` leads to.
    pub fn add<'t>(&mut self, name: &str, schema: Cursor, bases: impl Iterator<Item = Cursor<'t>>) {
        self.names.insert(key(schema), name.into());
        for base in bases {
            let extenders = self.extenders.entry(key(base)).or_default();
            if extenders.last() != Some(&schema.id()) {
                extenders.push(schema.id());
            }
        }
    }

    pub fn name_of(&self, schema: Cursor) -> Option<&str> {
        self.names.get(&key(schema)).map(Box::as_ref)
    }

    /// Like all named schemas, they stand in the document's own file.
    pub fn extenders_of(&self, base: Cursor) -> &[Id] {
        self.extenders.get(&key(base)).map_or(&[], Vec::as_slice)
    }
}

fn key(node: Cursor) -> Key {
    (node.span(), node.id())
}
