//! The seam between the engine and what a resource's values mean.
//!
//! The engine sends requests and finds objects. Which empty values a body holds, and how a reply
//! becomes state, it asks of the [`Rules`] of the resource's typing.

use tfsmith_plugin::{Plan, Result, Schema, Type, Typing, Value};

use crate::exact::Exact;
use crate::expand::Purpose;
use crate::sdk::Sdk;
use crate::site::Scope;
use crate::{Client, Context, Expand, Json, RestResource};

impl Client {
    pub(crate) fn typing(&self, schema: &Schema) -> &'static dyn Rules {
        match (schema.typing, self.platform.takes_zeros()) {
            (Typing::Exact, _) => &Exact,
            (Typing::Sdk, true) => &Sdk { sends_zeros: true },
            (Typing::Sdk, false) => &Sdk { sends_zeros: false },
        }
    }
}

impl Context<'_> {
    pub(crate) fn typing(&self) -> &'static dyn Rules {
        self.client.typing(self.data.schema())
    }
}

/// Why an object is read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Occasion {
    Create,
    Update,
    Import,
    Refresh,
}

/// An attribute that has been converted, and that a body may or may not hold.
pub(crate) struct Field<'a> {
    pub entry: &'a Expand,
    pub value: &'a Value,
    pub json: Json,
    /// Whether it is an entry of the resource's own expander.
    pub is_top_level: bool,
}

/// The main update, before its encoders.
pub(crate) struct Update<'a> {
    pub purpose: Purpose,
    pub body: Json,
    /// The entries of the expander that it carries.
    pub entries: &'a [&'static str],
    /// Sends a body, and gives the result unless a hook skipped the request.
    pub send: &'a dyn Fn(&mut Context, Json) -> Result<Option<Json>>,
}

pub(crate) trait Rules: Sync {
    /// Adjusts a plan by what earlier reads showed, before any hook does.
    fn adjust_plan(&self, resource: &RestResource, plan: &mut Plan) -> Result<()>;

    /// Runs before all else in an update.
    fn begin_update(&self, context: &mut Context);

    /// Whether an update has something to say of an attribute.
    fn is_changed(&self, context: &Context, name: &str) -> bool;

    /// Whether a configuration that has `value` for an attribute sets it.
    fn is_set(&self, value: &Value) -> bool;

    /// What stands for an unset attribute of this type when it is converted.
    fn unset(&self, ty: Type) -> Value;

    /// Whether an object of an attribute of this type goes into a body.
    fn sends_object(&self, object: &Scope) -> bool;

    /// What a body holds for a field of `object`, if anything.
    fn sent(&self, object: &Scope, field: Field, purpose: Purpose) -> Result<Option<Json>>;

    /// Carries out the main update.
    fn update(&self, context: &mut Context, update: Update) -> Result<Option<Json>>;

    /// Whether a null in a list or a map, and an empty object in a list, are values like any other.
    fn keeps_blanks(&self) -> bool;

    /// Sets a resource's state from a decoded reply.
    fn reconcile(&self, context: &mut Context, object: &Json, occasion: Occasion) -> Result<()>;

    /// Runs whenever the object's address has become known.
    fn note_address(&self, context: &mut Context);
}
