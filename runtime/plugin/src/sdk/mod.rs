//! The rules of terraform-plugin-sdk v2, oddities included, since users' plans and state show them.
//!
//! Null and zero are one value, an object is a list of blocks, and every type has an `id`.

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

use serde_json::Value as Json;
use tfsmith_protocol as protocol;

use crate::conform::Conformer;
use crate::path::Path;
use crate::private::Notes;
use crate::schema::{Shape, find};
use crate::typing::{Draft, Ending, Findings, Rules, Source, Views};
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

/// The provider block or `provider_meta`, as Terraform is told of it.
pub(crate) fn publish_settings(settings: &[Attribute]) -> protocol::Block {
    publish::block(settings, protocol::Docs::default())
}

impl Rules for Sdk {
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

    fn first_version(&self) -> u32 {
        0
    }

    fn read_stored(&self, state: Json) -> Value {
        state.into()
    }

    fn export(&self, _: &[Attribute], object: Value) -> Value {
        object
    }

    fn locate(&self, _: &[Attribute], _: &Value, path: &Path) -> protocol::Path {
        path.into()
    }

    fn describe(&self, _: &[Attribute], _: &Value, path: &Path) -> String {
        path.to_string()
    }

    fn is_legacy(&self) -> bool {
        true
    }

    fn conform(&self, shape: Shape, value: Value, source: Source, path: Path) -> Result<Value> {
        Conformer {
            source,
            path,
            zeroes_blanks: true,
        }
        .run(shape, value)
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
        values::null_items(self, block, config)
    }

    fn with_defaults(&self, block: &[Attribute], config: &Value) -> Value {
        propose::propose(self, block, &Value::Null, config)
    }

    fn draft(&self, block: &[Attribute], prior: Value, config: Value, _: &Notes) -> Draft {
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

    fn reconcile(&self, ending: Ending, state: &mut Value, _: &mut Notes) -> Findings {
        if let Some(write) = ending.write {
            if write.succeeded && self.respells_plans {
                state::keep_known_sets(ending.block, write.planned, state);
            }
            state::follow_plan(Shape::Object(ending.block), write.planned, state);
        }
        Findings::default()
    }

    fn configuration(&self, block: &[Attribute], state: &mut Value) {
        generate::configuration(self, block, state);
    }
}
