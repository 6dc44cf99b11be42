//! The order of a set's members: by the codes that [`crate::set`] tells of.

use crate::schema::Shape;
use crate::set::code;
use crate::set::text::{self, Sets};
use crate::{Attribute, Presence, Type, Value};

/// A member as its key function gets it: without the attributes that only the provider sets, with
/// defaults or zeros for null, and with the sets inside it in order.
pub(super) fn keyed_part(shape: Shape, value: &Value) -> Value {
    match (shape, shape.element(), value) {
        (.., Value::Unknown) => Value::Unknown,
        (Shape::Object(block), ..) => Value::map(keyed_attributes(block).map(|attribute| {
            let mut part = match (value.field(attribute.name), attribute.default) {
                (Value::Null, Some(default)) => default.into(),
                (value, _) => keyed_part(Shape::Of(attribute.ty), value),
            };
            sort_members(attribute, &mut part);
            (attribute.name, part)
        })),
        (Shape::Of(ty), _, Value::Null) => ty.zero(),
        (_, Some(item), Value::List(items)) => {
            Value::List(items.iter().map(|value| keyed_part(item, value)).collect())
        }
        _ => value.clone(),
    }
}

/// The attributes that users set, or all of them in a block that has none such.
pub(super) fn keyed_attributes(block: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    let is_configurable = |attribute: &Attribute| attribute.presence != Presence::Computed;
    let all = !block.iter().any(is_configurable);
    (block.iter()).filter(move |attribute| all || is_configurable(attribute))
}

/// Puts every set in an object in order.
pub(super) fn order_all(block: &[Attribute], object: &mut Value) {
    let Value::Map(entries) = object else { return };
    for attribute in block {
        if (attribute.ty.is_set() || attribute.ty.block().is_some())
            && let Some(value) = entries.get_mut(attribute.name)
        {
            order(attribute, value);
        }
    }
}

/// Puts every set in an attribute's value in order.
pub(super) fn order(attribute: &Attribute, value: &mut Value) {
    if let (Some(block), Value::List(items)) = (attribute.ty.block(), &mut *value) {
        items.iter_mut().for_each(|item| order_all(block, item));
    }
    sort_members(attribute, value);
}

/// Members that hold an unknown have no code yet, and come last.
fn sort_members(set: &Attribute, value: &mut Value) {
    if set.ty.is_set()
        && let (Some(shape), Value::List(members)) = (Shape::Of(set.ty).element(), value)
        && members.len() > 1
    {
        members.sort_by_cached_key(|member| {
            let part = keyed_part(shape, member);
            let key = part.is_known().then(|| match set.set_key {
                Some(key) => key(&part),
                None => default_key(set.ty, &part),
            });
            let code = key.as_ref().map(|key| code(key).unsigned_abs().to_string());
            (code.is_none(), code, key)
        });
    }
}

/// Providers declare a set of text with `HashString`, which hashes the text as it is.
fn default_key(set: Type, member: &Value) -> String {
    match (set, member) {
        (_, Value::String(text)) => text.clone(),
        (Type::BlockSet(block), _) => text::of_block(member, Sets::DeclaredIn(block)),
        _ => text::of_value(member),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::set::block_text;

    const LIMIT: crate::Block = &[Attribute::float("share"), Attribute::bool("hard")];
    const RULE: crate::Block = &[
        Attribute::string("name"),
        Attribute::string("uid").computed(),
        Attribute::int("weight"),
        Attribute::map("notes"),
        Attribute::set("zones", &Type::String),
        Attribute::block("limit", LIMIT),
    ];

    #[test]
    fn a_block_has_one_text_with_its_schema_or_without() {
        let rule = json!({
            "name": "a", "uid": "7", "notes": {"k": "v"}, "zones": ["a", "b"], "limit": [{"share": 0.5}],
        });
        let part = keyed_part(Shape::Object(RULE), &rule.into());
        let text = "limit:(<hard:0;share:0.5;>;);name:a;notes:[k:v;];weight:0;zones:{b;a;};";
        assert_eq!(default_key(Type::BlockSet(RULE), &part), text);
        assert_eq!(block_text(&part, &["zones"]), text);
    }
}
