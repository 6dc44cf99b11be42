//! The names under which a resource's secrets travel.

use std::collections::{HashMap, HashSet};

use tfsmith_model::Envelope;
use tfsmith_plugin::{Block, Secrets};

use super::words::{is_metadata, names_a_secret, spelling};
use crate::convert::ExpandKind;
use crate::{Context, Expander, Flattener, RestResource};

/// Attributes, and the tables that give their names in JSON.
#[derive(Clone, Copy)]
pub(crate) struct Tables {
    pub attributes: Block,
    expander: Expander,
    flattener: Flattener,
}

impl Tables {
    pub const fn new(resource: &RestResource) -> Self {
        Self {
            attributes: resource.schema.attributes,
            expander: resource.expander,
            flattener: resource.flattener,
        }
    }

    /// A handler's own and, as a data source may lack or show a secret, those of its resource.
    pub(super) fn of(context: &Context) -> impl Iterator<Item = Self> {
        let own = Self {
            attributes: context.data.schema().attributes,
            expander: context.resource.map_or(&[], |own| own.expander),
            flattener: context.resource.map_or(&[], |own| own.flattener),
        };
        [own].into_iter().chain(context.origin)
    }

    /// Each attribute's name, its name in JSON, and the tables below it.
    fn entries(self) -> impl Iterator<Item = (&'static str, &'static str, Self)> {
        let none = Self {
            expander: &[],
            flattener: &[],
            ..self
        };
        let sent = self.expander.iter().map(move |entry| {
            let expander = match entry.kind {
                ExpandKind::Object(own) | ExpandKind::Objects(own) | ExpandKind::Inline(own) => own,
                ExpandKind::Keyed(_, own) | ExpandKind::Variant(_, own) => own,
                ExpandKind::Value | ExpandKind::JsonText => &[],
            };
            (entry.name, entry.json, Self { expander, ..none })
        });
        let read = self.flattener.iter().map(move |entry| {
            let flattener = entry.kind.fields().unwrap_or_default();
            (entry.name, entry.json, Self { flattener, ..none })
        });
        // Hooks and URLs carry attributes that no table has.
        let bare = self
            .attributes
            .iter()
            .map(move |own| (own.name, own.name, none));
        sent.chain(read).chain(bare)
    }
}

/// What a name says of the value below it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    /// The definition says that all of it is secret.
    Secret,
    /// It is named like a secret, but may be an object that only holds one.
    Suspect,
    /// The definition has it as an ordinary field.
    Ordinary,
    Unknown,
}

/// Names count at any depth, as envelopes, lists and jobs put an object anywhere.
#[derive(Default)]
pub(super) struct Names {
    /// Each with the names of the objects that hold it. That of the resource itself is empty.
    secret: HashMap<String, HashSet<String>>,
    ordinary: HashSet<String>,
    /// Those of the provider's other resources, whose objects a handler may read.
    elsewhere: HashSet<String>,
    wrappers: Vec<&'static str>,
}

impl Names {
    pub fn of(context: &Context) -> Self {
        let elsewhere = Secrets::names().into_iter();
        let mut names = Self {
            elsewhere: (elsewhere.filter(|name| !is_metadata(name)).map(spelling)).collect(),
            ..Self::default()
        };
        Tables::of(context).for_each(|tables| names.add(tables, ""));
        let operations = context.resource.into_iter().flat_map(|own| {
            let usual = [Some(own.create), own.read, own.update, own.delete];
            let further = own.field_updates.iter().map(|update| update.operation);
            usual.into_iter().flatten().chain(further)
        });
        for operation in operations {
            names.wrappers.extend(
                operation
                    .request_wrapper
                    .into_iter()
                    .chain(operation.response_wrapper),
            );
            names.add_envelopes([operation.body, operation.reply]);
        }
        let nested = context.resource.and_then(|own| own.nested?.item);
        names.add_envelopes([nested, context.listed_as]);
        names
    }

    /// `holders` are the names that lead to this one.
    pub fn judge(&self, name: &str, holders: &[String]) -> Verdict {
        let own = spelling(name);
        let is_ordinary = self.ordinary.contains(&own);
        // Where a secret and an ordinary field share a name, the object around it tells them apart.
        let is_meant = |parents: &HashSet<String>| {
            !is_ordinary
                || parents.contains("")
                || holders.iter().any(|own| parents.contains(&spelling(own)))
        };
        if self.secret.get(&own).is_some_and(is_meant) {
            Verdict::Secret
        } else if names_a_secret(name) || (!is_ordinary && self.elsewhere.contains(&own)) {
            Verdict::Suspect
        } else if is_ordinary {
            Verdict::Ordinary
        } else {
            Verdict::Unknown
        }
    }

    /// Whether this key is around whole objects.
    pub fn is_wrapper(&self, key: &str) -> bool {
        self.wrappers.contains(&key)
    }

    pub fn has_secrets(&self) -> bool {
        !self.secret.is_empty()
    }

    fn add(&mut self, tables: Tables, parent: &str) {
        for (name, json, below) in tables.entries() {
            let key = spelling(json);
            // An inline object has no attribute, and its fields are those of the block around it.
            let Some(attribute) = tables.attributes.iter().find(|own| own.name == name) else {
                if !(below.expander.is_empty() && below.flattener.is_empty()) {
                    self.add(below, &key);
                }
                continue;
            };
            let is_secret = attribute.sensitive || attribute.write_only;
            if is_secret {
                self.secret
                    .entry(key.clone())
                    .or_default()
                    .insert(parent.to_owned());
            } else {
                self.ordinary.insert(key.clone());
            }
            if let Some(attributes) = attribute.ty.members() {
                // A variant's fields lie in the object around it.
                let holder = if key.is_empty() { parent } else { &key };
                self.add(
                    Tables {
                        attributes,
                        ..below
                    },
                    holder,
                );
            }
        }
    }

    fn add_envelopes(&mut self, envelopes: [Option<&str>; 2]) {
        for envelope in envelopes.into_iter().flatten().flat_map(Envelope::parse) {
            self.add_envelope(&envelope, "");
        }
    }

    /// An envelope may hold an attribute under any key.
    fn add_envelope(&mut self, envelope: &Envelope, key: &str) {
        // A path names an attribute of a block, and any other name one of the resource.
        let is_secret = |path: &str| {
            let (block, name) = path.rsplit_once('.').unwrap_or(("", path));
            let parents = self.secret.get(&spelling(name));
            parents.is_some_and(|parents| !block.is_empty() || parents.contains(""))
        };
        match envelope {
            Envelope::Attribute(name) if is_secret(name) => {
                self.secret
                    .entry(spelling(key))
                    .or_default()
                    .insert(String::new());
            }
            Envelope::List(item) => self.add_envelope(item, key),
            Envelope::Object { members, .. } => {
                members
                    .iter()
                    .for_each(|(key, own)| self.add_envelope(own, key));
            }
            Envelope::Attribute(_) | Envelope::Constant(_) => {}
        }
    }
}
