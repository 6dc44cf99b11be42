//! Values as the API has them, within the rules that Terraform holds a provider to.
//!
//! Null is no zero, and objects are attributes. State keeps what was configured, and a
//! [baseline](baseline) beside it tells the server's form of that from drift.

mod baseline;
mod generate;
mod layout;
mod likeness;
mod node;
mod plan;
mod publish;
mod refresh;
mod replace;
mod settle;
mod suppress;
mod unordered;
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

/// Exact typing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exact;

impl Rules for Exact {
    fn attributes(&self, schema: &Schema) -> Vec<Attribute> {
        let mut attributes = schema.attributes.to_vec();
        if find(&attributes, "id").is_none() {
            let id = Attribute::string("id").computed().stable();
            attributes.push(id.describe("The object's id."));
        }
        attributes
    }

    fn publish(&self, schema: &Schema) -> protocol::Block {
        publish::of_type(schema, &self.attributes(schema))
    }

    fn first_version(&self) -> u32 {
        1000
    }

    fn read_stored(&self, state: Json) -> Value {
        values::with_all_digits(state)
    }

    fn export(&self, block: &[Attribute], mut object: Value) -> Value {
        layout::export(block, &mut object);
        object
    }

    fn locate(&self, block: &[Attribute], object: &Value, path: &Path) -> protocol::Path {
        layout::locate(block, object, path).0
    }

    fn describe(&self, block: &[Attribute], object: &Value, path: &Path) -> String {
        layout::locate(block, object, path).1
    }

    fn is_legacy(&self) -> bool {
        false
    }

    fn conform(&self, shape: Shape, mut value: Value, source: Source, path: Path) -> Result<Value> {
        if let Shape::Object(block) = shape {
            layout::import(block, &mut value);
        }
        let conformer = Conformer {
            source,
            path,
            zeroes_blanks: false,
        };
        conformer.run(shape, value)
    }

    fn absent(&self, _: &Attribute) -> Value {
        Value::Null
    }

    fn is_set(&self, _: &Attribute, value: &Value) -> bool {
        !value.is_null()
    }

    fn differ(&self, shape: Option<Shape>, old: &Value, new: &Value) -> bool {
        match shape {
            Some(shape) => !values::same(shape, old, new),
            None => !new.is_known() || old != new,
        }
    }

    fn order(&self, attribute: &Attribute, value: &mut Value) {
        layout::import_attribute(attribute, value);
    }

    fn refusals(&self, block: &[Attribute], config: &Value) -> Vec<Diagnostic> {
        layout::null_entries(self, block, config)
    }

    fn with_defaults(&self, block: &[Attribute], config: &Value) -> Value {
        plan::with_defaults(block, config)
    }

    fn draft(&self, block: &[Attribute], prior: Value, config: Value, notes: &Notes) -> Draft {
        plan::draft(block, prior, config, &baseline::Baseline::in_notes(notes))
    }

    fn replacements(
        &self,
        attribute: &Attribute,
        path: &Path,
        old: &Value,
        new: &Value,
    ) -> BTreeSet<Path> {
        let is_cause = replace::is_cause(attribute, old, new, &Default::default());
        is_cause
            .then(|| path.enclosing_attribute())
            .into_iter()
            .collect()
    }

    fn finish(&self, block: &[Attribute], draft: Draft) -> Option<(Value, Vec<Path>)> {
        plan::finish(block, draft)
    }

    fn views(&self, block: &[Attribute], prior: Value, planned: &Value, config: Value) -> Views {
        let planned = values::without_unknowns(block, &prior, planned);
        Views {
            prior,
            config,
            current: planned.clone(),
            planned,
        }
    }

    fn reconcile(&self, ending: Ending, state: &mut Value, notes: &mut Notes) -> Findings {
        settle::object(ending, state, notes)
    }

    fn is_found(&self, notes: &Notes) -> bool {
        baseline::Baseline::in_notes(notes).origin == baseline::Origin::Unknown
    }

    fn mark_unordered(&self, block: &[Attribute], objects: [Value; 3], notes: &mut Notes) -> bool {
        let [state, first, second] = objects.map(|own| self.export(block, own));
        let mut known = baseline::Baseline::in_notes(notes);
        let is_news = unordered::mark(
            node::Node::Object(block),
            &state,
            [&first, &second],
            &mut known,
        );
        if is_news {
            known.keep_in(notes);
        }
        is_news
    }

    fn configuration(&self, block: &[Attribute], state: &mut Value) {
        generate::configuration(self, block, state);
    }
}
