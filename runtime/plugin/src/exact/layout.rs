//! Between the objects and maps that Terraform has, and the lists of blocks that handlers get.
//!
//! So a hook finds the same shapes in both typings, and state that the SDK's typing stored fits as it is.

use std::mem::take;

use tfsmith_protocol as protocol;

use crate::path::{Path, Step};
use crate::schema::find;
use crate::typing::Rules;
use crate::validate::search;
use crate::{Attribute, Diagnostic, Layout, Presence, Value};

/// Makes lists of an object's blocks. Those that are lists already stay so.
pub(super) fn import(block: &[Attribute], object: &mut Value) {
    let Value::Map(entries) = object else { return };
    for attribute in block.iter().filter(|own| own.ty.block().is_some()) {
        if let Some(value) = entries.get_mut(attribute.name) {
            import_attribute(attribute, value);
        }
    }
}

pub(super) fn import_attribute(attribute: &Attribute, value: &mut Value) {
    let Some(block) = attribute.ty.block() else {
        return;
    };
    let mut items = match (attribute.layout, take(value)) {
        (Layout::Single, Value::List(items)) if items.is_empty() => return,
        (Layout::Single, object @ Value::Map(_)) => vec![object],
        (Layout::Keyed, Value::Map(entries)) => (entries.into_iter())
            .map(|(key, object)| with_key(block, key, object))
            .collect(),
        (_, Value::List(items)) => items,
        (_, other) => return *value = other,
    };
    if attribute.layout == Layout::Keyed {
        items.sort_by_cached_key(|item| key_of(block, item));
    }
    items.iter_mut().for_each(|item| import(block, item));
    *value = Value::List(items);
}

fn with_key(block: &[Attribute], key: String, mut object: Value) -> Value {
    if object.is_unknown() {
        let settable = (block.iter()).filter(|own| own.presence != Presence::Computed);
        object = Value::map(settable.map(|own| (own.name, Value::Unknown)));
    }
    if let Some(own) = block.first() {
        object.put(own.name, key.into());
    }
    object
}

pub(super) fn key_of(block: &[Attribute], item: &Value) -> String {
    (block.first()).map_or_else(String::new, |key| item.field(key.name).to_text())
}

/// The attributes of a keyed block, less its key.
pub(super) fn beside_key(block: &[Attribute]) -> &[Attribute] {
    block.get(1..).unwrap_or_default()
}

/// Undoes [`import`].
pub(super) fn export(block: &[Attribute], object: &mut Value) {
    let Value::Map(entries) = object else { return };
    for attribute in block {
        if let Some(value) = entries.get_mut(attribute.name) {
            export_attribute(attribute, value);
        }
    }
}

pub(super) fn export_attribute(attribute: &Attribute, value: &mut Value) {
    let (Some(block), Value::List(items)) = (attribute.ty.block(), &mut *value) else {
        return;
    };
    items.iter_mut().for_each(|item| export(block, item));
    match attribute.layout {
        Layout::Repeated => {}
        Layout::Single => *value = take(items).into_iter().next().unwrap_or_default(),
        Layout::Keyed => {
            *value = Value::map(take(items).into_iter().map(|mut item| {
                let key = key_of(block, &item);
                if let (Value::Map(entries), Some(own)) = (&mut item, block.first()) {
                    entries.remove(own.name);
                }
                (key, item)
            }));
        }
    }
}

/// The part of a path that Terraform can point at, and all of it as a user would write it.
pub(super) fn locate(
    mut block: &[Attribute],
    mut value: &Value,
    path: &Path,
) -> (protocol::Path, String) {
    let (mut steps, mut in_set) = (Vec::new(), None);
    let (mut layout, mut is_secret) = (Layout::Repeated, false);
    for step in &path.0 {
        match *step {
            Step::Attribute(name) => {
                let attribute = find(block, name);
                layout = attribute.map_or(Layout::Repeated, |own| own.layout);
                is_secret |= attribute.is_some_and(|own| own.sensitive);
                block = (attribute.and_then(|own| own.ty.members())).unwrap_or_default();
                value = value.field(name);
                steps.push(protocol::Step::Attribute(name.to_owned()));
            }
            Step::Index(index) | Step::Member(index) => {
                value = value.item(index);
                match layout {
                    Layout::Single => {}
                    Layout::Keyed if !is_secret && !value.is_null() => {
                        steps.push(protocol::Step::Key(key_of(block, value)));
                    }
                    _ => {
                        if matches!(step, Step::Member(_)) {
                            in_set.get_or_insert(steps.len());
                        }
                        steps.push(protocol::Step::Index(index as i64));
                    }
                }
            }
        }
    }
    let mut whole = protocol::Path(steps);
    let text = whole.to_string();
    whole.0.truncate(in_set.unwrap_or(usize::MAX));
    (whole, text)
}

/// Reports each map of objects that holds a null, which has no block to carry its key.
pub(super) fn null_entries(
    typing: &dyn Rules,
    block: &[Attribute],
    config: &Value,
) -> Vec<Diagnostic> {
    search(typing, block, config, |attribute, value| {
        (attribute.layout == Layout::Keyed && value.items().iter().any(Value::is_null))
            .then_some(("Null value in a map of objects", "leave its key out"))
    })
}
