//! Looks through all that a schema allows, for Terraform hides a value whole or not at all.

use std::collections::HashMap;
use std::iter::successors;

use super::{belies, is_marked, parts, words};
use crate::import::document::Item;
use crate::import::names::identifier;
use crate::import::schema::{Kind, Schema, Shape};

/// It keeps what it learns, as types that refer to each other are met from every field.
#[derive(Default)]
pub(in crate::import) struct Search<'d> {
    holds_secret: HashMap<Visit<'d>, bool>,
    names: HashMap<&'d str, Name>,
}

/// A schema, with all that its verdict depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Visit<'d> {
    node: Item<'d>,
    /// Whether a name promises a secret here.
    is_named: bool,
    hints: Hints,
}

/// What a value's name says of its schema.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Hints {
    is_beyond_doubt: bool,
    may_be_digits: bool,
    is_key_pair: bool,
}

/// All that the words of a property's name say.
struct Name {
    identifier: String,
    hints: Hints,
    is_secret: bool,
    is_secret_within_one: bool,
    is_private: bool,
}

impl<'d> Search<'d> {
    pub fn finds(&mut self, name: &str, shape: &Shape<'d>, is_named: bool) -> bool {
        let hints = Hints::of(&identifier(name));
        let visit = |&node| Visit {
            node,
            is_named,
            hints,
        };
        shape
            .written
            .iter()
            .map(visit)
            .any(|start| self.finds_from(start))
    }

    fn finds_from(&mut self, start: Visit<'d>) -> bool {
        let mut pending = vec![(start, None)];
        let mut holders = HashMap::new();
        while let Some((visit, holder)) = pending.pop() {
            let known = self.holds_secret.get(&visit).copied();
            if known == Some(false) || holders.contains_key(&visit) {
                continue;
            }
            holders.insert(visit, holder);
            let Visit { node, hints, .. } = visit;
            let shape = visit.is_named.then(|| Schema::Written(node).shape());
            if known.is_some()
                || is_marked(node)
                || shape.as_ref().is_some_and(|own| hints.allow(own))
            {
                let way = successors(Some(visit), |visit| holders[visit]);
                self.holds_secret.extend(way.map(|visit| (visit, true)));
                return true;
            }
            let is_named = shape.is_some_and(|own| matches!(own.kind, Kind::Array | Kind::Object));
            let within = Visit { is_named, ..visit };
            let parts = parts(node).map(|node| Visit { node, ..within });
            let properties =
                (node.entries("properties")).map(|(key, node)| self.property(within, key, node));
            pending.extend(parts.chain(properties).map(|next| (next, Some(visit))));
        }
        (self.holds_secret).extend(holders.into_keys().map(|visit| (visit, false)));
        false
    }

    fn property(&mut self, owner: Visit<'d>, key: &'d str, node: Item<'d>) -> Visit<'d> {
        let name = self.names.entry(key).or_insert_with(|| Name::of(key));
        let says_so = if owner.is_named {
            name.is_secret_within_one
        } else {
            name.is_secret
        };
        Visit {
            node,
            is_named: says_so && !belies(&name.identifier, node)
                || name.is_private && owner.hints.is_key_pair,
            hints: name.hints,
        }
    }
}

impl Name {
    fn of(key: &str) -> Self {
        let identifier = identifier(key);
        Name {
            hints: Hints::of(&identifier),
            is_secret: words::is_secret(&identifier, false),
            is_secret_within_one: words::is_secret(&identifier, true),
            is_private: words::is_private(&identifier),
            identifier,
        }
    }
}

impl Hints {
    fn of(identifier: &str) -> Self {
        Hints {
            is_beyond_doubt: words::is_beyond_doubt(identifier),
            may_be_digits: words::is_secret_number(identifier),
            is_key_pair: words::is_key_pair(identifier),
        }
    }

    /// Whether a value with a secret's name is one itself, and no count, choice, time or holder of others.
    fn allow(self, shape: &Shape) -> bool {
        match shape.kind {
            Kind::String => {
                let is_time_or_count = matches!(shape.format, Some("date" | "date-time" | "int64"));
                shape.choices.iter().all(|choice| choice.is_empty())
                    && (!is_time_or_count || self.is_beyond_doubt)
            }
            Kind::Integer | Kind::Number => self.may_be_digits,
            Kind::Array | Kind::Object => shape.properties.is_empty() && shape.element.is_none(),
            Kind::Mixed | Kind::Unspecified => true,
            Kind::Boolean | Kind::Null => false,
        }
    }
}
