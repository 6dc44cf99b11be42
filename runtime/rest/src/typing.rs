//! The seam between the engine and what a provider's values mean.
//!
//! The engine sends requests and finds objects. Which empty values a body holds, and how a reply
//! becomes state, it asks of a [`Typing`].

use tfsmith_plugin::{Plan, Result, Value};

use crate::expand::Purpose;
use crate::sdk::Sdk;
use crate::site::Scope;
use crate::{Client, Context, Expand, Json};

/// What a provider's values mean in plans, bodies and state.
#[derive(Clone, Copy)]
pub struct Typing(&'static dyn Rules);

impl Typing {
    /// Null and zero are one value, and the API reads an absent field as its zero.
    pub const SDK: Self = Self(&Sdk { sends_zeros: false });
    /// The same in plans and state. But `false`, zero and empty values are sent where the user
    /// wrote them, or where they clear a field.
    pub const SDK_WITH_ZEROS: Self = Self(&Sdk { sends_zeros: true });
}

impl Client {
    pub(crate) fn typing(&self) -> &'static dyn Rules {
        self.platform.typing().0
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

pub(crate) trait Rules: Sync {
    /// Adjusts a plan by what earlier reads showed, before any hook does.
    fn adjust_plan(&self, plan: &mut Plan) -> Result<()>;

    /// Runs before all else in an update.
    fn begin_update(&self, context: &mut Context);

    /// Whether an update has something to say of an attribute.
    fn is_changed(&self, context: &Context, name: &str) -> bool;

    /// Whether an object of an attribute of this type goes into a body.
    fn sends_object(&self, object: &Scope) -> bool;

    /// What a body holds for a field of `object`, if anything.
    fn sent(&self, object: &Scope, field: Field, purpose: Purpose) -> Result<Option<Json>>;

    /// Sets a resource's state from a decoded reply.
    fn reconcile(&self, context: &mut Context, object: &Json, occasion: Occasion) -> Result<()>;

    /// Whether reads are known never to return an attribute.
    fn is_unreturned(&self, context: &Context, path: &str) -> bool;
}
