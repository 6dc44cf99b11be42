//! A structural schema: OpenAPI's keywords, and what Kubernetes adds to them.

use std::collections::HashSet;

use serde_json::Value as Json;

use crate::import::document::Item;
use crate::import::schema::{Schema, Shape};

pub(super) struct Structure<'d> {
    pub shape: Shape<'d>,
    /// The nodes that describe it, its own first.
    parts: Vec<Item<'d>>,
}

/// How the server merges two writers' lists.
pub(super) enum ListType<'d> {
    Atomic,
    Set,
    Keyed(Vec<&'d str>),
}

impl<'d> Structure<'d> {
    pub fn of(schema: &Schema<'d>) -> Self {
        Self {
            shape: schema.structure(),
            parts: reachable(schema.nodes(), same_value),
        }
    }

    pub fn element(&self) -> Option<Self> {
        self.shape.element.as_ref().map(Self::of)
    }

    fn get(&self, key: &str) -> Option<Item<'d>> {
        self.parts.iter().find_map(|part| part.get(key))
    }

    fn flag(&self, key: &str) -> bool {
        self.parts.iter().any(|part| part.flag(key))
    }

    fn text(&self, key: &str) -> Option<&'d str> {
        self.get(key)?.as_str()
    }

    /// Whether it is one of the API server's own types, by the end of its name.
    pub fn is_type(&self, name: &str) -> bool {
        (self.shape.name).is_some_and(|own| own.starts_with("io.k8s.") && own.ends_with(name))
    }

    /// Of any type, unlike a shape's.
    pub fn default(&self) -> Option<Json> {
        (self.shape.default.clone()).or_else(|| Some(self.get("default")?.to_json()))
    }

    /// The bounds that a number must not be equal to.
    pub fn excluded_bounds(&self) -> Vec<f64> {
        let limits = self.shape.limits;
        let bounds = [
            ("exclusiveMinimum", limits.minimum),
            ("exclusiveMaximum", limits.maximum),
        ];
        bounds
            .into_iter()
            .filter_map(|(key, bound)| bound.filter(|_| self.flag(key)))
            .collect()
    }

    pub fn is_int_or_string(&self) -> bool {
        self.flag("x-kubernetes-int-or-string") || self.shape.format == Some("int-or-string")
    }

    /// A CRD marks a quantity only by the pattern that has its suffixes.
    pub fn is_quantity(&self) -> bool {
        let has_suffixes = |pattern: &str| pattern.contains("[KMGTPE]i");
        self.is_type(".resource.Quantity")
            || (self.is_int_or_string() && self.shape.limits.pattern.is_some_and(has_suffixes))
    }

    pub fn is_embedded_resource(&self) -> bool {
        self.flag("x-kubernetes-embedded-resource")
    }

    /// Whether the server keeps fields that the schema does not declare.
    pub fn keeps_unknown_fields(&self) -> bool {
        self.flag("x-kubernetes-preserve-unknown-fields")
            || self.flag("additionalProperties")
            || self.is_type(".runtime.RawExtension")
            || self.is_type(".FieldsV1")
    }

    /// Whether one writer owns all of an object or a map.
    pub fn is_atomic_object(&self) -> bool {
        self.text("x-kubernetes-map-type") == Some("atomic")
    }

    pub fn list_type(&self) -> ListType<'d> {
        let keys = self
            .get("x-kubernetes-list-map-keys")
            .into_iter()
            .flat_map(Item::own_items);
        match (
            self.text("x-kubernetes-list-type"),
            self.text("x-kubernetes-patch-merge-key"),
        ) {
            (Some("set"), _) => ListType::Set,
            (Some("map"), _) => ListType::Keyed(keys.filter_map(Item::as_str).collect()),
            (None, Some(key)) => ListType::Keyed(vec![key]),
            _ => ListType::Atomic,
        }
    }

    /// The rules in CEL that an update must pass if the value was there before.
    pub fn rules(&self) -> impl Iterator<Item = &'d str> {
        let rules = self
            .parts
            .iter()
            .flat_map(|part| part.list("x-kubernetes-validations"));
        rules
            .filter(|own| !own.flag("optionalOldSelf"))
            .filter_map(|own| own.text("rule"))
    }

    /// Whether a value of this type may hold another. Only a reference can make it so.
    pub fn is_recursive(&self) -> bool {
        let targets = Vec::from_iter(self.parts.iter().filter_map(|part| part.target()));
        let below = reachable(targets.iter().copied().flat_map(inside).collect(), |node| {
            same_value(node).into_iter().chain(inside(node)).collect()
        });
        targets.iter().any(|own| below.contains(own))
    }
}

fn same_value(node: Item<'_>) -> Vec<Item<'_>> {
    node.list("allOf").chain(node.target()).collect()
}

fn inside(node: Item<'_>) -> Vec<Item<'_>> {
    let elements = ["items", "additionalProperties"]
        .into_iter()
        .filter_map(|key| node.get(key));
    node.entries("properties")
        .map(|(_, own)| own)
        .chain(elements)
        .collect()
}

/// Some nodes, and then all that `next` leads to from them.
fn reachable<'d>(
    mut nodes: Vec<Item<'d>>,
    next: impl Fn(Item<'d>) -> Vec<Item<'d>>,
) -> Vec<Item<'d>> {
    let mut seen = HashSet::<_>::from_iter(nodes.iter().copied());
    let mut index = 0;
    while let Some(&node) = nodes.get(index) {
        nodes.extend(next(node).into_iter().filter(|own| seen.insert(*own)));
        index += 1;
    }
    nodes
}
