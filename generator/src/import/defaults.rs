//! What an optional field is when it is left out. Were the server's choice unexpected, no plan would be empty.

use std::sync::LazyLock;

use regex::Regex;

use super::constraints;
use super::document::Dialect;
use super::records::given;
use super::schema::{Kind, Shape};
use crate::definition::{Field, FieldType, Flag};

/// How the requests see a field that the user may leave out.
pub(super) struct Optional<'a, 'd> {
    /// As the create takes it, or else the update.
    pub taken: &'a Shape<'d>,
    pub update: Option<&'a Shape<'d>>,
    pub read: Option<&'a Shape<'d>>,
    /// Whether every read has its key.
    pub is_always_read: bool,
    pub is_top: bool,
    /// Whether it lies in a list or a map, whose items an update writes anew.
    pub is_repeated: bool,
}

impl Optional<'_, '_> {
    pub fn apply(&self, field: &mut Field, dialect: Dialect) {
        if let Some(read) = self.read {
            match dialect {
                // An unset boolean is false, and the server leaves every zero out.
                Dialect::Discovery if field.is(FieldType::Boolean) => {}
                Dialect::Discovery => {
                    field.default_from_api =
                        Flag::when(self.is_announced(field) || field.is(FieldType::Enum));
                }
                Dialect::OpenApi => self.follow_schema(field, read),
            }
            // Here a value that the document did not announce would replace the object, on each apply.
            let replaces = self.update.is_none() || holds_immutable(field);
            field.default_from_api = Flag::when(
                field.default_from_api.is_true() || replaces && !field.ignore_read.is_true(),
            );
        }
        let is_ever_cleared =
            !field.default_from_api.is_true() && field.default_value.is_none() && !self.is_repeated;
        field.nullable = Flag::when(is_ever_cleared && self.null_clears());
    }

    /// With exact typing, what the server fills in plans nothing, so few fields need be computed.
    ///
    /// `needs_key` is whether a body must have it, if only as null. `was_from_api` is whether an
    /// earlier import let users refer to the server's value.
    pub fn apply_exactly(&self, field: &mut Field, needs_key: bool, was_from_api: bool) {
        self.take_default(field);
        // An import then plans nothing for a value that only a create takes.
        let is_fixed = self.update.is_none() && !self.is_repeated && !self.taken.nullable;
        let is_read = self.read.is_some() && !field.ignore_read.is_true();
        field.default_from_api =
            Flag::when(field.default_value.is_none() && is_read && (is_fixed || was_from_api));
        let is_ever_null = !field.default_from_api.is_true();
        field.nullable = Flag::when(needs_key || is_ever_null && self.null_clears());
        field.send_empty_value = Flag::when(needs_key);
    }

    fn take_default(&self, field: &mut Field) {
        let can_be_reset = self.is_top && !field.update_only.is_true() && self.update.is_some();
        let default = (self.taken.default.clone())
            .filter(|value| constraints::allows(field, self.taken, value))
            .and_then(given);
        field.default_value = default.clone().filter(|_| can_be_reset);
        field.server_default = default.filter(|_| !can_be_reset);
    }

    fn follow_schema(&self, field: &mut Field, read: &Shape) {
        self.take_default(field);

        let is_one_of = |kinds: &[FieldType]| kinds.contains(&field.kind());
        let can_be_null = self.null_clears() && (self.taken.nullable || read.nullable);
        let has_no_blank = !can_be_null
            && is_one_of(&[
                FieldType::Boolean,
                FieldType::Integer,
                FieldType::Double,
                FieldType::Enum,
            ]);
        let is_filled = self.is_always_read
            && !read.nullable
            && !is_one_of(&[FieldType::String, FieldType::Array]);
        field.default_from_api = Flag::when(
            field.default_value.is_none()
                && (self.is_announced(field)
                    || has_no_blank
                    || is_filled
                    || field.update_only.is_true()),
        );
    }

    fn is_announced(&self, field: &Field) -> bool {
        static SPEAKS_OF_A_DEFAULT: LazyLock<Regex> = LazyLock::new(|| {
            let unset = "(if|when) (\\w+ ){0,4}(not (provided|specified|set|given)|unspecified|unset|omitted)";
            Regex::new(&format!(
                r"(?i)\b({unset}|defaults?\b|always provided on output)"
            ))
            .expect("the pattern is valid")
        });
        self.taken.default.is_some()
            || !field.is(FieldType::NestedObject)
                && SPEAKS_OF_A_DEFAULT.is_match(&field.description)
    }

    /// Many updates allow null only to say "as it is". Then every read has a value.
    fn null_clears(&self) -> bool {
        let takes_null = |update: &Shape| {
            update.nullable || update.kind == Kind::Unspecified && self.taken.nullable
        };
        let always_has_value = |read: &Shape| {
            !read.nullable
                && read.kind != Kind::Unspecified
                && (self.is_always_read || read.default.is_some())
        };
        self.update.is_some_and(takes_null) && !self.read.is_some_and(always_has_value)
    }
}

/// Whether to drop this block, as the server filled it in, would drop a field that cannot change.
fn holds_immutable(block: &Field) -> bool {
    (block.properties.iter())
        .any(|field| !field.is_unread() && (field.immutable.is_true() || holds_immutable(field)))
}
