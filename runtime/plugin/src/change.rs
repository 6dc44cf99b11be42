//! What a suppressor is asked about.

use tfsmith_model::path;

use crate::path::Path;
use crate::typing::Rules;
use crate::{Attribute, Value};

/// One difference between state and configuration, as a [`Suppress`](crate::Suppress) function sees it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Change<'a> {
    /// Where it is, such as `spec.0.name`. For an entry or a length, this is the collection.
    pub path: &'a str,
    /// What differs there.
    pub kind: ChangeKind<'a>,
    /// The value in state, null where there is none. For a length, an `Int`.
    pub old: &'a Value,
    /// The configured value, null where there is none. For a length, an `Int`.
    /// It is unknown only under [`Attribute::suppress_sees_unknown`].
    pub new: &'a Value,
    /// The whole resource in state, null on create.
    pub prior: &'a Value,
    /// The whole resource as proposed, with defaults. Any part of it may be unknown.
    pub proposed: &'a Value,
    /// The rules and the attributes of the resource. A change that a test makes has none.
    pub(crate) schema: Option<(&'a dyn Rules, &'a [Attribute])>,
}

/// What a [`Change`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind<'a> {
    /// A primitive.
    Leaf,
    /// The entry of a map that has this key.
    Entry(&'a str),
    /// The number of items in a list or set, or of entries in a map that is unknown as a whole.
    Length,
}

impl<'a> Change<'a> {
    /// The change of the primitive at `path`, for a suppressor's tests. Write a block that is left
    /// out as null. For another kind of change, assign to `kind`, `old` and `new`.
    #[track_caller]
    pub fn at(path: &'a str, prior: &'a Value, proposed: &'a Value) -> Self {
        Self {
            path,
            kind: ChangeKind::Leaf,
            old: prior.at(path),
            new: proposed.at(path),
            prior,
            proposed,
            schema: None,
        }
    }

    /// The proposed value at a path, or the one in state where the configuration leaves it out
    /// or has an unknown block around it. The SDK's `Get` gives a suppressor the same.
    #[track_caller]
    pub fn proposed_or_prior(&self, path: &str) -> &'a Value {
        let proposed = self.proposed.at(path);
        let declared = self.schema.and_then(|(typing, block)| {
            Some(typing.is_set(Path::resolve(block, path)?.attribute?, proposed))
        });
        let is_set = declared.unwrap_or(!proposed.is_null());
        let is_below_unknown = self.proposed.at(path::parent(path)).is_unknown();
        if is_set && !is_below_unknown {
            proposed
        } else {
            self.prior.at(path)
        }
    }
}
