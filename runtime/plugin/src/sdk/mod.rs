//! The rules of terraform-plugin-sdk v2, oddities included, since users' plans and state show them.
//!
//! Null and zero are one value, an object is a list of blocks, and every type has an `id`.

mod conform;
mod diff;
mod fingerprint;
mod generate;
mod order;
mod plan;
mod propose;
mod publish;
mod spell;
mod state;
mod values;

use std::collections::BTreeSet;

use tfsmith_protocol as protocol;

use crate::path::Path;
use crate::private::Notes;
use crate::schema::{Shape, find};
use crate::typing::{Draft, Source, Typing, Views};
use crate::{Attribute, Diagnostic, Result, Schema, Value};

/// The SDK's typing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sdk {
    /// The protocol marks only whole attributes as sensitive: no block, and no part of a computed
    /// one. Such a mark can move to the nearest attributes that may have it. The SDK drops it.
    pub moves_secret_marks: bool,
    /// Whether a plan has null, empty and unknown where the SDK's has them, or as configured.
    pub respells_plans: bool,
}

impl Typing for Sdk {
    fn attributes(&self, schema: &Schema) -> Vec<Attribute> {
        let mut attributes = schema.attributes.to_vec();
        if find(&attributes, "id").is_none() {
            attributes.push(Attribute::string("id").optional_computed());
        }
        attributes
    }

    fn publish(&self, schema: &Schema) -> protocol::Block {
        publish::of_type(schema, &self.attributes(schema), self.moves_secret_marks)
    }

    fn publish_settings(&self, settings: &[Attribute]) -> protocol::Block {
        publish::block(settings, protocol::Docs::default())
    }

    fn is_legacy(&self) -> bool {
        true
    }

    fn conform(&self, shape: Shape, value: Value, source: Source, path: Path) -> Result<Value> {
        conform::part(shape, value, source, path)
    }

    fn absent(&self, attribute: &Attribute) -> Value {
        attribute.absent()
    }

    fn is_set(&self, attribute: &Attribute, value: &Value) -> bool {
        attribute.is_set(value)
    }

    fn differ(&self, shape: Option<Shape>, old: &Value, new: &Value) -> bool {
        match shape {
            Some(shape) => !fingerprint::equivalent(shape, old, new),
            None => !new.is_known() || (old != new && !(old.is_empty() && new.is_empty())),
        }
    }

    fn order(&self, attribute: &Attribute, value: &mut Value) {
        order::order(attribute, value);
    }

    fn refusals(&self, block: &[Attribute], config: &Value) -> Vec<Diagnostic> {
        values::null_items(block, config)
    }

    fn with_defaults(&self, block: &[Attribute], config: &Value) -> Value {
        propose::propose(self, block, &Value::Null, config)
    }

    fn draft(&self, block: &[Attribute], prior: Value, config: Value) -> Draft {
        plan::draft(self, block, prior, config)
    }

    fn replacements(
        &self,
        attribute: &Attribute,
        path: &Path,
        old: &Value,
        new: &Value,
    ) -> BTreeSet<Path> {
        let mut differ = diff::Differ::new(None, path.clone());
        differ.attribute(attribute, old, new);
        differ.replace
    }

    fn finish(&self, block: &[Attribute], draft: Draft) -> Option<(Value, Vec<Path>)> {
        plan::finish(self, block, draft)
    }

    fn views(&self, block: &[Attribute], prior: Value, planned: &Value, config: Value) -> Views {
        state::views(block, prior, planned, config)
    }

    fn uphold(&self, block: &[Attribute], planned: &Value, state: &mut Value) {
        if self.respells_plans {
            state::keep_known_sets(block, planned, state);
        }
    }

    fn reconcile(
        &self,
        block: &[Attribute],
        _prior: &Value,
        planned: Option<&Value>,
        state: &mut Value,
        _notes: &mut Notes,
    ) {
        if let Some(planned) = planned {
            state::follow_plan(Shape::Object(block), planned, state);
        }
    }

    fn configuration(&self, block: &[Attribute], state: &mut Value) {
        generate::configuration(block, state);
    }
}
