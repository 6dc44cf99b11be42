//! Hooks, bound to the functions that implement them.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Serialize, Serializer};

use super::argument::joined;
use super::{Argument, Platform};

/// A function and the constants that it is called with.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hook {
    pub home: Home,
    pub function: String,
    pub signature: Signature,
    pub arguments: Vec<Argument>,
    /// Whether a suppressor is also asked about unknown values.
    pub sees_unknown: bool,
}

/// The crate whose `hooks` module holds a function.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Home {
    Product,
    /// The product's own crate too, but its module `built_in`, which lies beneath a user's hooks.
    BuiltIn,
    Platform(Platform),
    Rest,
}

/// The function types of `tfsmith_rest::hook` and `tfsmith_plugin`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signature {
    Validate,
    Suppress,
    Normalize,
    SetKey,
    Expand,
    Flatten,
    Body,
    Before,
    Step,
    PlanStep,
    ErrorTest,
    Waiter,
    Check,
    Upgrade,
}

/// A place in the lifecycle where hooks run, named as in `tfsmith_rest::Hooks`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Slot {
    Validate,
    Plan,
    Encoder,
    UpdateEncoder,
    Decoder,
    PreCreate,
    PostCreate,
    PostCreateFailure,
    CustomCreate,
    PreRead,
    PostRead,
    PreUpdate,
    PostUpdate,
    CustomUpdate,
    PreDelete,
    PostDelete,
    CustomDelete,
    CustomImport,
    PostImport,
    Retry,
    Abort,
    Gone,
}

/// A resource's lifecycle hooks.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Hooks {
    /// No list is empty.
    #[serde(flatten)]
    pub slots: BTreeMap<Slot, Vec<Hook>>,
    /// State upgraders, each with the version that it starts from. One that is not written has no hook.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub upgraders: Vec<(u32, Vec<Hook>)>,
    /// The same for the identity.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub identity_upgraders: Vec<(u32, Vec<Hook>)>,
}

impl Signature {
    /// The name and type of each parameter before the constants.
    pub fn parameters(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Validate | Self::Normalize | Self::SetKey => &[("value", "&Value")],
            Self::Suppress => &[("change", "&Change")],
            Self::Expand => &[("site", "&Site"), ("value", "&Value")],
            Self::Flatten => &[("site", "&Site"), ("json", "&Json")],
            Self::Body => &[("cx", "&mut Context"), ("body", "&mut Json")],
            Self::Before => &[("cx", "&mut Context"), ("request", "&mut Request")],
            Self::Step => &[("cx", "&mut Context")],
            Self::PlanStep => &[("client", "&Client"), ("plan", "&mut Plan")],
            Self::ErrorTest => &[("error", "&ApiError")],
            Self::Waiter => &[("cx", "&Context"), ("reply", "&Json")],
            Self::Check => &[("written", "&Json"), ("read", "Result<&Json, &ApiError>")],
            Self::Upgrade => &[("state", "&mut Json")],
        }
    }

    pub fn result(self) -> &'static str {
        match self {
            Self::Suppress | Self::ErrorTest => "bool",
            Self::Normalize => "Value",
            Self::SetKey => "String",
            Self::Expand | Self::Waiter => "Result<Json>",
            Self::Flatten => "Result<Value>",
            Self::Check => "Result<Progress>",
            Self::Validate
            | Self::Body
            | Self::Before
            | Self::Step
            | Self::PlanStep
            | Self::Upgrade => "Result<()>",
        }
    }
}

impl Slot {
    pub fn signature(self) -> Signature {
        use Slot::*;
        match self {
            Validate => Signature::Validate,
            Plan => Signature::PlanStep,
            Encoder | UpdateEncoder | Decoder | PostCreate | PostRead | PostUpdate | PostDelete => {
                Signature::Body
            }
            PreCreate | PreRead | PreUpdate | PreDelete => Signature::Before,
            PostCreateFailure | CustomCreate | CustomUpdate | CustomDelete | CustomImport
            | PostImport => Signature::Step,
            Retry | Abort | Gone => Signature::ErrorTest,
        }
    }
}

/// The call as a definition would write it.
impl fmt::Display for Hook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.function)?;
        match self.arguments.as_slice() {
            [] => Ok(()),
            arguments => write!(f, "({})", joined(arguments)),
        }
    }
}

impl Serialize for Hook {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
