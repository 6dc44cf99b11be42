//! Samples and paths have a list for each block. Exact typing publishes an object or a map there.

use tfsmith_model::{Type, Value, path};
use tfsmith_protocol::Attribute;

/// Gives a sample the shape that an attribute is published in. An empty list of blocks is none.
pub(crate) fn reshape(attribute: &Attribute, value: &mut Value) {
    let members = attribute
        .nested
        .iter()
        .flat_map(|nested| &nested.attributes);
    let Value::List(items) = value else { return };
    for item in items.iter_mut() {
        let Value::Map(entries) = item else { continue };
        for member in members.clone() {
            (entries.get_mut(&member.name).into_iter()).for_each(|own| reshape(member, own));
        }
    }
    match &attribute.ty {
        Type::Object(_) => *value = items.pop().unwrap_or_default(),
        Type::Map(entry) if let Type::Object(known) = &**entry => {
            let entries = items.drain(..).filter_map(|item| {
                let Value::Map(mut object) = item else {
                    return None;
                };
                let name = object
                    .keys()
                    .find(|name| !known.contains_key(*name))?
                    .clone();
                Some((object.remove(&name)?.to_text(), object.into()))
            });
            let map = Value::map(entries);
            *value = if map.is_empty() { Value::Null } else { map };
        }
        _ if attribute.nested.is_some() && items.is_empty() => *value = Value::Null,
        _ => {}
    }
}

/// The value at a sample's path in a state of this type.
pub(crate) fn at<'v>(ty: &Type, value: &'v Value, path: &str) -> &'v Value {
    let (step, below) = path::split_first(path);
    match (ty, value, path::index(step)) {
        _ if step.is_empty() || value.is_unknown() => value,
        (Type::Object(_), _, Some(_)) => at(ty, value, below),
        (Type::Object(members), _, None) if let Some(member) = members.get(step) => {
            at(member, value.field(step), below)
        }
        (Type::List(item) | Type::Set(item), _, Some(index)) => at(item, value.item(index), below),
        (Type::Map(entry), Value::Map(entries), Some(index)) => {
            (entries.values().nth(index)).map_or(&Value::Null, |own| at(entry, own, below))
        }
        _ => &Value::Null,
    }
}
