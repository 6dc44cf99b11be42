//! The attributes that hold values, for a caller that chooses those itself.

use serde_json::Value as Json;
use tfsmith_plugin::{Attribute, Type, Value};

use super::{Choice, Sampler, values};

impl Sampler<'_> {
    /// Each attribute that a configuration may set, the outer ones first.
    pub fn settable(&self) -> Vec<usize> {
        let is_open = |node: &usize| !self.line(*node).any(|own| self.nodes[own].is_omitted());
        let mut nodes = Vec::from_iter((0..self.nodes.len()).filter(is_open));
        nodes.sort_by_key(|node| self.line(*node).count());
        nodes
    }

    /// Whether an attribute gets a value as a whole, and not through those in it.
    pub fn is_leaf(&self, node: usize) -> bool {
        self.nodes[node].block().is_none()
    }

    pub fn attribute(&self, node: usize) -> &'static Attribute {
        self.nodes[node].attribute
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        self.nodes[node].parent
    }

    /// Whether it, or a block that holds it, is kept from the user's eyes.
    pub fn is_secret(&self, node: usize) -> bool {
        (self.line(node).map(|own| self.attribute(own))).any(|own| own.sensitive || own.write_only)
    }

    /// Whether a configuration is valid without it.
    pub fn is_dispensable(&self, node: usize) -> bool {
        !self.nodes[node].is_needed() && self.nodes[node].groups.is_empty()
    }

    /// The values of its `sample`.
    pub fn given(&self, node: usize) -> &[Value] {
        &self.nodes[node].given
    }

    /// The values that the mock's tests would give it.
    pub fn usual(&self, node: usize) -> impl Iterator<Item = Value> {
        (0..).map_while(move |number| self.nodes[node].value(number))
    }

    /// Its value from some JSON: the first that its checks pass or, for a list, as many as they allow.
    pub fn fitted(&self, node: usize, items: &[Json]) -> Option<Value> {
        let attribute = self.attribute(node);
        let valid = |ty| {
            let typed = items.iter().map(move |json| values::typed(ty, json));
            typed.filter(|own| !own.is_null() && values::passes(attribute, own))
        };
        match attribute.ty {
            Type::List(item) | Type::Set(item) => {
                let most = attribute
                    .max_items
                    .checked_sub(1)
                    .map_or(usize::MAX, |own| own as usize + 1);
                let items = Vec::from_iter(valid(*item).take(most));
                (items.len() >= self.nodes[node].length()).then_some(Value::List(items))
            }
            ty => valid(ty).next(),
        }
    }

    /// Choices that have another member of a group in place of one that `choice` has.
    pub fn with_rivals(&self, choice: &Choice) -> Vec<Choice> {
        let chosen = || (0..self.nodes.len()).filter(|node| choice.has(*node));
        let members = chosen().filter(|node| !self.nodes[*node].groups.is_empty());
        let mut rivals = Vec::from_iter(members.flat_map(|node| self.nodes[node].groups.concat()));
        rivals.retain(|node| !choice.has(*node));
        rivals.sort_unstable();
        rivals.dedup();
        (rivals
            .into_iter()
            .map(|rival| self.choose([rival].into_iter().chain(chosen()))))
        .collect()
    }
}
