//! Equality as the SDK sees it: null is zero, and a set has no order.

use super::order::{keyed_attributes, keyed_part};
use crate::schema::Shape;
use crate::{Attribute, Type, Value};

/// A value in a form that is equal, and hashes equally, for all values that mean the same.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Fingerprint {
    Zero,
    Unknown,
    Text(String),
    Parts(Vec<Fingerprint>),
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Everything,
    Configurable,
}

/// Whether two values mean the same. An unknown is the same as nothing else.
pub(super) fn equivalent(shape: Shape, a: &Value, b: &Value) -> bool {
    let print = |value| fingerprint(shape, value, Scope::Everything);
    a.is_known() && b.is_known() && (a == b || print(a) == print(b))
}

/// What makes `member` the same member of `set`. One that holds an unknown matches no other.
pub(super) fn member_key(set: &Attribute, member: &Value) -> Option<Fingerprint> {
    let element = Shape::Of(set.ty).element()?;
    member.is_known().then(|| match set.set_key {
        Some(key) => Fingerprint::Text(key(&keyed_part(element, member))),
        None => fingerprint(element, member, Scope::Configurable),
    })
}

fn fingerprint(shape: Shape, value: &Value, scope: Scope) -> Fingerprint {
    let parts = match (shape, shape.element()) {
        _ if value.is_unknown() => return Fingerprint::Unknown,
        (Shape::Object(block), _) => {
            let print = |a: &Attribute| fingerprint(Shape::Of(a.ty), value.field(a.name), scope);
            match scope {
                Scope::Everything => block.iter().map(print).collect(),
                Scope::Configurable => keyed_attributes(block).map(print).collect(),
            }
        }
        _ if value.is_empty() => return Fingerprint::Zero,
        (Shape::Of(_), None) => return Fingerprint::Text(value.to_text()),
        (Shape::Of(Type::Map(_)), Some(element)) => (value.entries().iter())
            .flat_map(|(key, entry)| {
                [
                    Fingerprint::Text(key.clone()),
                    fingerprint(element, entry, scope),
                ]
            })
            .collect(),
        (Shape::Of(ty), Some(element)) => {
            let items = value.items().iter();
            let mut parts: Vec<_> = items
                .map(|item| fingerprint(element, item, scope))
                .collect();
            if ty.is_set() {
                parts.sort_unstable();
                parts.dedup();
            }
            parts
        }
    };
    Fingerprint::Parts(parts)
}
