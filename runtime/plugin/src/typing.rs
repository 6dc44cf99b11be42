//! The seam between the engine and one set of rules about values.

use std::collections::BTreeSet;
use std::fmt::Debug;

use serde_json::Value as Json;
use tfsmith_protocol as protocol;

use crate::path::Path;
use crate::private::Notes;
use crate::schema::Shape;
use crate::{Attribute, Diagnostic, Result, Schema, Value};

/// How schemas are published, how a plan is made, and how what a handler left becomes state.
pub(crate) trait Rules: Debug + Sync {
    /// A schema's own attributes, and after them any that every type gets.
    fn attributes(&self, schema: &Schema) -> Vec<Attribute>;

    /// A resource or data source as Terraform is told of it, `timeouts` included.
    fn publish(&self, schema: &Schema) -> protocol::Block;

    /// What is added to the versions of a state and an identity, so that stored ones show their typing.
    fn first_version(&self) -> u32;

    /// A stored state as a value that is yet to be conformed.
    fn read_stored(&self, state: Json) -> Value;

    /// A whole object as Terraform has it. [`conform`](Self::conform) takes it back.
    fn export(&self, block: &[Attribute], object: Value) -> Value;

    /// A path into `object`, as Terraform has it and as far as it can point at it.
    fn locate(&self, block: &[Attribute], object: &Value, path: &Path) -> protocol::Path;

    /// The same, whole, for a message.
    fn describe(&self, block: &[Attribute], object: &Value, path: &Path) -> String;

    /// Whether Terraform must forgive plans and results that break its rules.
    fn is_legacy(&self) -> bool;

    /// Gives the value that stands at `path` the exact shape of its schema.
    fn conform(&self, shape: Shape, value: Value, source: Source, path: Path) -> Result<Value>;

    /// What an attribute holds where a configuration leaves it out.
    fn absent(&self, attribute: &Attribute) -> Value;

    /// Whether a configuration that has `value` here sets the attribute.
    fn is_set(&self, attribute: &Attribute, value: &Value) -> bool;

    /// Whether two values mean something else. Below a map's key, the shape is not known.
    fn differ(&self, shape: Option<Shape>, old: &Value, new: &Value) -> bool;

    /// Puts the blocks and sets in an attribute's value in order.
    fn order(&self, attribute: &Attribute, value: &mut Value);

    /// Reports what Terraform lets a configuration hold and these rules do not.
    fn refusals(&self, block: &[Attribute], config: &Value) -> Vec<Diagnostic>;

    /// A configuration with its defaults, for what has no state: settings and data sources.
    fn with_defaults(&self, block: &[Attribute], config: &Value) -> Value;

    /// Compares a configuration with state.
    fn draft(&self, block: &[Attribute], prior: Value, config: Value, notes: &Notes) -> Draft;

    /// What forces a replacement if the attribute at `path` goes from `old` to `new`.
    fn replacements(
        &self,
        attribute: &Attribute,
        path: &Path,
        old: &Value,
        new: &Value,
    ) -> BTreeSet<Path>;

    /// The planned state and what forces its replacement, or `None` if nothing changes.
    fn finish(&self, block: &[Attribute], draft: Draft) -> Option<(Value, Vec<Path>)>;

    /// What a handler reads.
    fn views(&self, block: &[Attribute], prior: Value, planned: &Value, config: Value) -> Views;

    /// Makes state of what a handler left in `state`.
    fn reconcile(&self, ending: Ending, state: &mut Value, notes: &mut Notes) -> Findings;

    /// Whether state has values that were found, and of which some may be the server's own.
    fn is_found(&self, _: &Notes) -> bool {
        false
    }

    /// Given a state and two replies, notes each list that the replies have in different orders as
    /// one that has none. Tells whether that is news of any.
    fn mark_unordered(&self, _: &[Attribute], _objects: [Value; 3], _: &mut Notes) -> bool {
        false
    }

    /// Cuts a state down to what a user may configure, and what passes validation.
    fn configuration(&self, block: &[Attribute], state: &mut Value);
}

impl dyn Rules {
    /// Conforms a whole object, which may be null.
    pub fn conform_object(
        &self,
        block: &[Attribute],
        value: Value,
        source: Source,
    ) -> Result<Value> {
        self.conform(Shape::Object(block), value, source, Path::default())
    }

    /// Whether two objects differ at a dotted path.
    #[track_caller]
    pub fn differ_at(&self, block: &[Attribute], path: &str, old: &Value, new: &Value) -> bool {
        let shape = Path::resolve(block, path).map(|target| target.shape);
        self.differ(shape, old.at(path), new.at(path))
    }
}

/// Where a value comes from, which decides what is forgiven.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    /// A configuration, plan or state. A fraction for an integer is left for validation.
    Terraform,
    /// State from an earlier release: attributes that are gone are dropped.
    Stored,
    /// A plan hook.
    PlanHook,
    /// A handler: nothing may be unknown.
    Handler,
}

/// A plan while hooks may still adjust it.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub prior: Value,
    pub config: Value,
    pub planned: Value,
    pub replace: BTreeSet<Path>,
    /// Where a hook has planned null or zero, and means that one.
    pub verbatim: Vec<Path>,
    /// Null values that are unknown if anything else changes.
    pub undecided: Vec<Path>,
    /// What was proposed for each attribute that keeps the server's spelling instead.
    pub respelled: Vec<(&'static str, Value)>,
}

/// One object, as a handler can look at it.
#[derive(Clone, Debug)]
pub(crate) struct Views {
    pub prior: Value,
    pub config: Value,
    /// The plan, with nothing unknown.
    pub planned: Value,
    /// What the handler reads and writes.
    pub current: Value,
}

/// How a handler's work ended.
#[derive(Clone, Copy)]
pub(crate) struct Ending<'a> {
    pub block: &'a [Attribute],
    pub views: &'a Views,
    /// The top-level attributes that it set.
    pub written: &'a BTreeSet<&'static str>,
    /// Those on whose change it has seen the API act.
    pub confirmed: &'a BTreeSet<String>,
    /// `None` after a read.
    pub write: Option<Write<'a>>,
}

/// A create or an update.
#[derive(Clone, Copy)]
pub(crate) struct Write<'a> {
    /// As Terraform has it, with its unknowns.
    pub planned: &'a Value,
    pub succeeded: bool,
    /// Whether the handler said that the API has taken all of the plan.
    pub is_confirmed: bool,
}

/// Where the object is not as it was written.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    /// Changes that the server did not make.
    pub ignored: Vec<String>,
    /// What someone else added, and the server did not take away.
    pub lingering: Vec<String>,
    /// Values that are taken for the server's form of what was sent, though they are unlike it.
    pub doubtful: Vec<String>,
}
