//! Paths to a part of a value.

use std::fmt;

use tfsmith_model::path;
use tfsmith_protocol as protocol;

use crate::schema::{Shape, find};
use crate::{Attribute, Type, Value};

/// Where in an object something is. It displays as `spec.0.name`, and is empty for the whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Path(pub Vec<Step>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Step {
    Attribute(&'static str),
    Index(usize),
    /// A position in a set, which Terraform cannot point at.
    Member(usize),
}

impl Step {
    pub(crate) fn item_of(collection: Type, index: usize) -> Self {
        if collection.is_set() {
            Self::Member(index)
        } else {
            Self::Index(index)
        }
    }
}

/// What a dotted path leads to.
pub(crate) struct Target<'a> {
    pub path: Path,
    pub shape: Shape<'a>,
    /// The last attribute on the way.
    pub attribute: Option<&'a Attribute>,
}

impl Path {
    /// Follows `text` through attributes and list or set positions. A single block needs no `0`.
    pub(crate) fn resolve<'a>(block: &'a [Attribute], text: &str) -> Option<Target<'a>> {
        let mut target = Target {
            path: Self::default(),
            shape: Shape::Object(block),
            attribute: None,
        };
        for word in path::steps(text) {
            if let (Shape::Of(ty), Some(attribute)) = (target.shape, target.attribute)
                && attribute.is_single_block()
                && path::index(word).is_none()
            {
                target.path.0.push(Step::item_of(ty, 0));
                target.shape = target.shape.element()?;
            }
            match target.shape {
                Shape::Object(block) => {
                    let attribute = find(block, word)?;
                    target.path.0.push(Step::Attribute(attribute.name));
                    target.shape = Shape::Of(attribute.ty);
                    target.attribute = Some(attribute);
                }
                Shape::Of(Type::Map(_)) => return None,
                Shape::Of(ty) => {
                    target.path.0.push(Step::item_of(ty, path::index(word)?));
                    target.shape = target.shape.element()?;
                }
            }
        }
        Some(target)
    }

    /// The last attribute on the way that lies in no set.
    pub(crate) fn enclosing_attribute(&self) -> Self {
        let steps = self.0.iter().copied();
        let mut path = Self(
            steps
                .take_while(|step| !matches!(step, Step::Member(_)))
                .collect(),
        );
        while matches!(path.0.last(), Some(Step::Index(_))) {
            path.0.pop();
        }
        path
    }

    pub(crate) fn get<'a>(&self, root: &'a Value) -> &'a Value {
        self.0.iter().fold(root, |value, step| match *step {
            Step::Attribute(name) => value.field(name),
            Step::Index(index) | Step::Member(index) => value.item(index),
        })
    }

    /// Like [`Path::get`], but unknown below any unknown.
    pub(crate) fn read<'a>(&self, root: &'a Value) -> &'a Value {
        self.0.iter().fold(root, |value, step| match *step {
            _ if value.is_unknown() => value,
            Step::Attribute(name) => value.field(name),
            Step::Index(index) | Step::Member(index) => value.item(index),
        })
    }

    pub(crate) fn get_mut<'a>(&self, root: &'a mut Value) -> Option<&'a mut Value> {
        self.0
            .iter()
            .try_fold(root, |value, step| match (value, *step) {
                (Value::Map(entries), Step::Attribute(name)) => entries.get_mut(name),
                (Value::List(items), Step::Index(index) | Step::Member(index)) => {
                    items.get_mut(index)
                }
                _ => None,
            })
    }
}

/// The items of a list or the entries of a map. Anything else has none.
pub(crate) fn children(value: &Value) -> impl Iterator<Item = &Value> {
    let (items, entries) = match value {
        Value::List(items) => (&items[..], None),
        Value::Map(entries) => (&[][..], Some(entries.values())),
        _ => (&[][..], None),
    };
    items.iter().chain(entries.into_iter().flatten())
}

/// The place at `below` in an attribute's value, made if it is missing.
pub(crate) fn make_place<'v>(
    attribute: &Attribute,
    value: &'v mut Value,
    below: &str,
) -> Option<&'v mut Value> {
    let Some(block) = attribute.ty.block().filter(|_| !below.is_empty()) else {
        return path::steps(below).try_fold(value, descend);
    };
    let (position, below) = match path::split_first(below) {
        (step, below) if path::index(step).is_some() => (step, below),
        _ if attribute.is_single_block() => ("0", below),
        _ => return None,
    };
    let item = descend(value, position)?;
    match path::split_first(below) {
        ("", _) => Some(item),
        (name, below) => make_place(find(block, name)?, descend(item, name)?, below),
    }
}

/// The entry or item that `step` names, made if it is missing. A list grows by one item at most.
fn descend<'v>(value: &'v mut Value, step: &str) -> Option<&'v mut Value> {
    let index = path::index(step);
    if value.is_null() {
        *value = match index {
            Some(_) => Value::List(Vec::new()),
            None => Value::Map(Default::default()),
        };
    }
    match value {
        Value::Map(entries) => Some(entries.entry(step.to_owned()).or_default()),
        Value::List(items) => {
            if index? == items.len() {
                items.push(Value::Null);
            }
            items.get_mut(index?)
        }
        _ => None,
    }
}

impl From<&Path> for protocol::Path {
    /// The part that Terraform can point at.
    fn from(path: &Path) -> Self {
        let steps = path.0.iter().map_while(|step| match *step {
            Step::Attribute(name) => Some(protocol::Step::Attribute(name.to_owned())),
            Step::Index(index) => Some(protocol::Step::Index(index as i64)),
            Step::Member(_) => None,
        });
        Self(steps.collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            if position > 0 {
                f.write_str(".")?;
            }
            match step {
                Step::Attribute(name) => f.write_str(name)?,
                Step::Index(index) | Step::Member(index) => write!(f, "{index}")?,
            }
        }
        Ok(())
    }
}
