//! The part of an override that says what the API is, and which the mock must therefore learn.
//!
//! A key counts as a repair unless it is listed here. Taking a key away always does.

use super::{adds, retype};
use crate::load::shapes::ELEMENTS;
use crate::read::{Entry, Node, Value};

/// The keys of a product that only say how Terraform sees it.
const PRODUCT_VIEW: &[&str] = &["name"];
/// The same for a resource. Hooks are among them, so that the mock still judges what they send.
const RESOURCE_VIEW: &[&str] = &[
    "api_name",
    "custom_code",
    "exclude",
    "exclude_read",
    "exclude_resource",
    "virtual_fields",
];
/// The same for a field. A new `name` is not among them: it leaves the JSON name, and URLs use it.
const FIELD_VIEW: &[&str] = &[
    "client_side",
    "custom_expand",
    "custom_flatten",
    "default_from_api",
    "default_value",
    "exclude",
    "flatten_object",
    "ignore_read",
    "ignore_write",
    "write_only",
    "write_only_legacy",
];
/// These are Terraform's too, beside a hook that converts the value.
const TYPE_KEYS: &[&str] = &[
    "enum_values",
    "format",
    "item_type",
    "properties",
    "type",
    "value_type",
];

/// How much of an override is taken for the truth about the API.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::load) enum Repairs {
    /// New resources and fields, which there is nothing to hold against.
    Additions,
    /// All that describes the API, as nobody may mend imported definitions in their own files.
    All,
}

impl Repairs {
    /// An override of the repairs alone. `None` if it would be empty.
    pub fn of(self, file: &Node) -> Option<Node> {
        filtered(file, |section, value| match section {
            "product" => filtered(value, |key, value| self.key(key, value, PRODUCT_VIEW)),
            "resources" => filtered(value, |_, keys| self.resource(keys)),
            "shapes" => filtered(value, |_, keys| self.field(keys)),
            _ => None,
        })
    }

    fn resource(self, keys: &Node) -> Option<Node> {
        filtered(keys, |key, value| match key {
            // The mock knows a resource by its first name.
            "name" => None,
            _ if adds(keys) => Some(value.clone()),
            "fields" => filtered(value, |_, keys| self.field(keys)),
            _ => self.key(key, value, RESOURCE_VIEW),
        })
    }

    fn field(self, keys: &Node) -> Option<Node> {
        filtered(keys, |key, value| match key {
            _ if adds(keys) => Some(value.clone()),
            "fields" => filtered(value, |_, keys| self.field(keys)),
            _ if TYPE_KEYS.contains(&key) && retype::is_converted(keys) => None,
            _ if ELEMENTS.contains(&key) => self.field(value),
            _ => self.key(key, value, FIELD_VIEW),
        })
    }

    fn key(self, key: &str, value: &Node, view: &[&str]) -> Option<Node> {
        let is_repair = !view.contains(&key) || turns_off(key, value);
        (self == Self::All && is_repair).then(|| value.clone())
    }
}

/// A `default_value` of `false` is a value, and not a flag.
fn turns_off(key: &str, value: &Node) -> bool {
    key != "default_value" && value.as_bool() == Some(false)
}

/// A mapping with the values that `keep` gives. `None` if it gives none.
fn filtered(mapping: &Node, keep: impl Fn(&str, &Node) -> Option<Node>) -> Option<Node> {
    let kept = |Entry { key, value }: &Entry| {
        let value = keep(key, value)?;
        Some(Entry {
            key: key.clone(),
            value,
        })
    };
    let entries = Vec::from_iter(mapping.entries().iter().filter_map(kept));
    (!entries.is_empty()).then(|| Node::new(Value::Mapping(entries), mapping.span))
}
