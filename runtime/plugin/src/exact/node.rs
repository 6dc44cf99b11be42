//! A place in a value as Terraform has it, or inside JSON text.

use std::collections::HashMap;

use sha2::{Digest, Sha256};
use tfsmith_model::to_json;
use unicode_normalization::UnicodeNormalization;

use super::layout::beside_key;
use crate::schema::find;
use crate::{Attribute, Layout, Presence, Type, Value};

/// What stands at a place.
#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Of(Type),
    Object(&'a [Attribute]),
    /// A map of objects.
    Entries(&'a [Attribute]),
    /// A part of JSON text.
    Any,
}

impl<'a> Node<'a> {
    pub fn of(attribute: &Attribute) -> Self {
        match (attribute.layout, attribute.ty.block()) {
            (Layout::Single, Some(block)) => Self::Object(block),
            (Layout::Keyed, Some(block)) => Self::Entries(beside_key(block)),
            _ => Self::typed(attribute.ty),
        }
    }

    fn typed(ty: Type) -> Self {
        match ty {
            Type::Object(block) => Self::Object(block),
            other => Self::Of(other),
        }
    }

    /// The attribute under a key, if this is an object.
    pub fn attribute(self, key: &str) -> Option<&'a Attribute> {
        match self {
            Self::Object(block) => find(block, key),
            _ => None,
        }
    }

    pub fn member(self, key: &str) -> Self {
        match self {
            Self::Object(_) => self.attribute(key).map_or(Self::Any, Self::of),
            Self::Entries(block) => Self::Object(block),
            Self::Of(Type::Map(entry)) => Self::typed(*entry),
            _ => Self::Any,
        }
    }

    pub fn item(self) -> Self {
        match self {
            Self::Of(Type::List(item) | Type::Set(item)) => Self::typed(*item),
            Self::Of(Type::BlockList(block) | Type::BlockSet(block)) => Self::Object(block),
            _ => Self::Any,
        }
    }

    pub fn is_set(self) -> bool {
        matches!(self, Self::Of(ty) if ty.is_set())
    }

    /// The part of a value that a client writes and reads back, in one spelling.
    pub fn written(self, value: &Value) -> Value {
        self.part(value, &|own| {
            own.presence != Presence::Computed && !own.unread
        })
    }

    /// The same, with the outputs.
    pub fn returned(self, value: &Value) -> Value {
        self.part(value, &|own| !own.unread)
    }

    fn part(self, value: &Value, counts: &dyn Fn(&Attribute) -> bool) -> Value {
        match value {
            Value::Map(entries) => Value::map(entries.iter().filter_map(|(key, entry)| {
                let counts_here = !entry.is_null() && self.attribute(key).is_none_or(counts);
                let mut part = counts_here.then(|| self.member(key).part(entry, counts))?;
                // To be chosen says something, even of a variant that holds nothing.
                if let Value::Map(members) = &mut part
                    && self.attribute(key).is_some_and(|own| own.variant)
                {
                    members.insert(String::new(), true.into());
                }
                Some((normal(key), part))
            })),
            Value::List(items) => {
                let item = self.item();
                let mut items = Vec::from_iter(items.iter().map(|own| item.part(own, counts)));
                if self.is_set() {
                    items.sort_by_cached_key(|own| to_json(own).to_string());
                }
                Value::List(items)
            }
            // Terraform stores all text in this form.
            Value::String(text) => normal(text).into(),
            Value::Float(_) => to_json(value).into(),
            other => other.clone(),
        }
    }

    /// Stands for what is [written](Self::written), in any order, and gives no secret away.
    pub fn fingerprint(self, value: &Value) -> String {
        format!("{:.20x}", Sha256::digest(unordered(&self.written(value))))
    }

    /// For each item of a list, a name that stays the same wherever Terraform or a server puts it.
    pub fn keys(self, items: &[Value]) -> Vec<String> {
        let mut counts = HashMap::<String, usize>::new();
        let key = |item| {
            let print = self.fingerprint(item);
            let count = counts.entry(print.clone()).or_default();
            *count += 1;
            format!("{print}#{count}")
        };
        items.iter().map(key).collect()
    }
}

fn normal(text: &str) -> String {
    text.nfc().collect()
}

fn unordered(value: &Value) -> String {
    match value {
        Value::List(items) => {
            let mut items = Vec::from_iter(items.iter().map(unordered));
            items.sort_unstable();
            format!("[{}]", items.join(","))
        }
        Value::Map(entries) => {
            let entry = |(key, own): (&String, _)| {
                format!(
                    "{}:{}",
                    serde_json::Value::from(key.as_str()),
                    unordered(own)
                )
            };
            format!(
                "{{{}}}",
                Vec::from_iter(entries.iter().map(entry)).join(",")
            )
        }
        primitive => to_json(primitive).to_string(),
    }
}

/// The object or array that text holds as JSON.
pub(super) fn json_in(value: &Value) -> Option<Value> {
    let Value::String(text) = value else {
        return None;
    };
    let json: serde_json::Value = serde_json::from_str(text).ok()?;
    (json.is_object() || json.is_array()).then(|| json.into())
}
