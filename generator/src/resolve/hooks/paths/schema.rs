//! Whether one resource has what an access demands, and what to say if not.

use super::access::{Access, Class, Demand};
use super::known::Root;
use crate::diagnostic::nearest;
use crate::ir::{self, Field, Hook, Kind, Layer, Leaf, Reading, Signature};
use crate::model::path;

/// A type whose hooks were bound, as those see it.
pub(in crate::resolve) struct Subject<'a> {
    pub name: &'a str,
    pub fields: &'a [Field],
    /// The fields that only its data source has.
    pub more_fields: &'a [Field],
    /// The attributes that the runtime adds.
    pub implied: &'a [&'a str],
}

/// What a path leads to.
#[derive(Clone, Copy)]
enum Node<'a> {
    Resource,
    /// One object of a block.
    Object(&'a [Field]),
    Attribute(&'a Field),
    /// An item of a list, or an entry of a map.
    Element(&'a Leaf),
    /// What is not described here, and so may hold anything.
    Open,
}

/// Where in a resource a hook is named.
#[derive(Clone, Copy)]
pub(super) struct Seat<'a> {
    block: Node<'a>,
    own: Node<'a>,
}

pub(super) enum Fault {
    Absent {
        step: String,
        /// The whole path that may be meant.
        meant: Option<String>,
    },
    /// With the path as it would be with an index.
    Unindexed(String),
    /// With the step that holds nothing.
    BelowValue(String),
    DottedKey,
    Misread {
        found: Class,
        wanted: Class,
    },
}

impl<'a> Subject<'a> {
    pub(super) fn seats(&self, function: &str, signature: Signature) -> Vec<Seat<'a>> {
        let mut seats = Vec::new();
        for fields in [self.fields, self.more_fields] {
            add_seats(Node::Resource, fields, function, &mut seats);
        }
        // A validator that no field names is given the whole configuration.
        let own = match signature {
            Signature::Validate => Node::Resource,
            _ => Node::Open,
        };
        if seats.is_empty() {
            let block = Node::Open;
            seats.push(Seat { block, own });
        }
        seats
    }

    /// `None` where the way to the access's base is at fault, which another access answers for.
    pub(super) fn judge(&self, access: &Access, seat: Seat) -> Option<Result<(), Fault>> {
        let Some(base) = &access.base else {
            return Some(Ok(()));
        };
        let root = match base.root {
            Root::Resource => Node::Resource,
            Root::Block => seat.block,
            Root::Own => seat.own,
        };
        let base = self.walk(root, &base.path).ok()?;
        let path = &access.path;
        Some(match access.demand {
            Demand::Path | Demand::Placeholder => self.walk(base, path).map(drop),
            Demand::Entry => {
                let names = [self.fields, self.more_fields].map(entry_names).concat();
                match names.contains(&path.as_str()) {
                    true => Ok(()),
                    false => Err(Fault::Absent {
                        step: path.clone(),
                        meant: nearest(path, names).map(str::to_owned),
                    }),
                }
            }
            Demand::Read(wanted) => match base.class() {
                Some(found) if found != wanted => Err(Fault::Misread { found, wanted }),
                _ => Ok(()),
            },
        })
    }

    fn walk(&self, mut node: Node<'a>, whole: &str) -> Result<Node<'a>, Fault> {
        let steps = Vec::from_iter(path::steps(whole));
        for (position, step) in steps.iter().enumerate() {
            let replaced = |by: &str| {
                [&steps[..position], &[by], &steps[position + 1..]]
                    .concat()
                    .join(".")
            };
            let is_index = path::index(step).is_some();
            let attributes = match node {
                Node::Open => break,
                Node::Resource if self.implied.contains(step) => return Ok(Node::Open),
                Node::Resource => [self.fields, self.more_fields].map(ir::attributes).concat(),
                Node::Object(fields) => ir::attributes(fields),
                Node::Attribute(field) if is_single_block(field) && !is_index => {
                    ir::attributes(field.children())
                }
                Node::Attribute(field) => {
                    node = match &field.kind {
                        Kind::Nested { .. } => Node::Open,
                        Kind::Value { ty: Leaf::Map } if position + 1 < steps.len() => {
                            return Err(Fault::DottedKey);
                        }
                        Kind::Value { ty: Leaf::Map } => Node::Element(&Leaf::String),
                        Kind::List { item, .. } if is_index => Node::Element(item),
                        Kind::Value { .. } | Kind::List { .. } => {
                            return Err(Fault::BelowValue(format!("`{}`", field.name)));
                        }
                        _ if is_index => Node::Object(field.children()),
                        _ => return Err(Fault::Unindexed(replaced(&path::join("0", step)))),
                    };
                    continue;
                }
                Node::Element(Leaf::Map) => return Ok(Node::Open),
                Node::Element(_) => return Err(Fault::BelowValue("an item".to_owned())),
            };
            let Some(field) = attributes.iter().find(|field| field.name == *step) else {
                let similar = nearest(step, attributes.iter().map(|field| &field.name));
                let meant = similar.cloned().or_else(|| deeper(&attributes, step));
                return Err(Fault::Absent {
                    step: (*step).to_owned(),
                    meant: meant.as_deref().map(replaced),
                });
            };
            node = Node::Attribute(field);
        }
        Ok(node)
    }
}

impl Node<'_> {
    fn class(self) -> Option<Class> {
        let leaf = match self {
            Self::Open => return None,
            Self::Resource | Self::Object(_) => return Some(Class::Map),
            Self::Element(leaf) => leaf,
            Self::Attribute(field) => match &field.kind {
                Kind::Value { ty } => ty,
                Kind::Nested { layers, .. }
                    if layers.first().is_none_or(|own| *own == Layer::Map) =>
                {
                    return Some(Class::Map);
                }
                _ => return Some(Class::List),
            },
        };
        Some(match leaf {
            Leaf::String | Leaf::Enum(_) | Leaf::Json => Class::Text,
            Leaf::Int | Leaf::Float => Class::Number,
            Leaf::Bool => Class::Boolean,
            Leaf::Map => Class::Map,
        })
    }
}

fn add_seats<'a>(block: Node<'a>, fields: &'a [Field], function: &str, seats: &mut Vec<Seat<'a>>) {
    let is_it = |hook: &Option<Hook>| hook.as_ref().is_some_and(|own| own.function == function);
    for field in fields {
        let (own, inside) = match &field.kind {
            Kind::Inline { .. } => (Node::Open, block),
            _ => (Node::Attribute(field), Node::Object(field.children())),
        };
        let sends = (field.send.iter()).any(|send| is_it(&send.hook) || is_it(&send.key_hook));
        if sends || matches!(&field.read, Reading::Reply { hook, .. } if is_it(hook)) {
            seats.push(Seat { block, own });
        }
        if field.collection().is_some_and(|set| is_it(&set.set_key)) {
            let own = match &field.kind {
                Kind::List { item, .. } => Node::Element(item),
                _ => inside,
            };
            seats.push(Seat { block, own });
        }
        if field.checks.iter().any(|check| is_it(&check.hook)) {
            let own = Node::Open;
            seats.push(Seat { block, own });
        }
        add_seats(inside, field.children(), function, seats);
    }
}

fn is_single_block(field: &Field) -> bool {
    match &field.kind {
        Kind::Object { .. } => true,
        Kind::Objects { collection, .. } | Kind::Keyed { collection, .. } => {
            collection.max == Some(1)
        }
        Kind::Value { .. } | Kind::List { .. } | Kind::Inline { .. } | Kind::Nested { .. } => false,
    }
}

fn entry_names(fields: &[Field]) -> Vec<&str> {
    let mut names = Vec::new();
    for field in fields {
        names.push(field.name.as_str());
        if let Kind::Inline { fields } = &field.kind {
            names.extend(entry_names(fields));
        }
    }
    names
}

/// The shortest path to an attribute of this name inside the blocks among `attributes`.
fn deeper(attributes: &[&Field], name: &str) -> Option<String> {
    let inside = |block: &&Field| {
        let attributes = ir::attributes(block.children());
        let below = match attributes.iter().any(|field| field.name == name) {
            true => name.to_owned(),
            false => deeper(&attributes, name)?,
        };
        let index = if is_single_block(block) { "" } else { "0." };
        Some(format!("{}.{index}{below}", block.name))
    };
    (attributes.iter().filter_map(inside)).min_by_key(|found| path::steps(found).count())
}
