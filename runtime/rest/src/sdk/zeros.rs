//! Which empty values a body holds.

use tfsmith_plugin::{Attribute, Presence, Result, Type, Value};

use crate::attributes::zero;
use crate::convert::ExpandKind;
use crate::expand::Purpose;
use crate::site::Scope;
use crate::typing::Field;
use crate::{Expand, Json, JsonPath, to_json};

impl Scope<'_> {
    pub(super) fn sent(
        &self,
        field: Field,
        purpose: Purpose,
        sends_zeros: bool,
    ) -> Result<Option<Json>> {
        let entry = field.entry;
        if entry.nullable && purpose != Purpose::Create && self.is_cleared(entry) {
            return Ok(Some(Json::Null));
        }
        let tells_zeros = sends_zeros || purpose == Purpose::MergePatch;
        if self.is_sent_by_sdk(&field, purpose, tells_zeros)? {
            return Ok(Some(field.json));
        }
        Ok(match (self.is_configured(entry), purpose) {
            _ if !tells_zeros => None,
            (Some(true), _) => Some(field.json),
            (_, Purpose::Patch) if self.is_cleared(entry) => Some(field.json),
            (_, Purpose::MergePatch) if self.is_cleared(entry) => Some(Json::Null),
            _ => None,
        })
    }

    fn is_sent_by_sdk(&self, field: &Field, purpose: Purpose, tells_zeros: bool) -> Result<bool> {
        let Field {
            entry, value, json, ..
        } = field;
        if !field.is_top_level {
            return Ok(says_something(value, json) || (entry.send_empty && !entry.write_only));
        }
        Ok(match entry.kind {
            ExpandKind::Inline(_) => entry.send_empty || !json.is_empty(),
            _ if entry.write_only => !json.is_empty(),
            _ if entry.send_empty => self.sends_empty_at_top(entry, value, json)?,
            _ if purpose == Purpose::Create => says_something(value, json),
            // An emptied map loses the keys that it had, and none that others have added.
            _ if purpose == Purpose::MergePatch && json.is_object() => !json.is_empty(),
            _ if !value.is_empty() => true,
            // The SDK never takes a set for empty, so an update clears one that has no members.
            _ => {
                let ty = self.attributes.get(entry.name)?.ty;
                !tells_zeros && matches!(ty, Type::Set(_) | Type::BlockSet(_))
            }
        })
    }

    /// Whether the SDK would see this block as an object. It sees nil where neither the state nor
    /// the change has any of its attributes. The change has all of a set's member, each computed
    /// list or set and, for a new object, each computed primitive.
    pub(super) fn has_something_set(&self) -> bool {
        let configured = self.context.config(self.prefix);
        let is_awaited = |attribute: &Attribute| {
            let is_primitive = matches!(
                attribute.ty,
                Type::String | Type::Int | Type::Float | Type::Bool
            );
            matches!(
                attribute.presence,
                Presence::Computed | Presence::OptionalComputed
            ) && !matches!(attribute.ty, Type::Map(_))
                && (!is_primitive || self.context.is_new())
        };
        // A value that is configured and not planned was suppressed, and is no part of the change.
        let is_given = |attribute: &Attribute| match configured.at(attribute.name) {
            given if !given.is_empty() && !attribute.write_only => false,
            given => is_written(given),
        };
        let has_members = self.attributes.iter().next().is_some();
        (self.in_set && has_members)
            || !self.context.prior(self.prefix).is_null()
            || self.attributes.iter().any(|attribute| {
                !self.values.at(attribute.name).is_empty()
                    || attribute.default.is_some()
                    || is_awaited(attribute)
                    || is_given(attribute)
            })
    }

    /// At the top, `send_empty` leaves out a primitive or a list that has never had a value.
    fn sends_empty_at_top(&self, entry: &Expand, value: &Value, json: &Json) -> Result<bool> {
        let attribute = self.attributes.get(entry.name)?;
        let always = matches!(
            attribute.ty,
            Type::Set(_) | Type::BlockSet(_) | Type::Map(_)
        );
        Ok(always
            || !value.is_empty()
            || attribute
                .default
                .is_some_and(|default| is_written(&default.into()))
            || is_written(self.context.config(entry.name))
            || !self.context.prior(entry.name).is_null()
            || *json != to_json(&zero(attribute.ty)))
    }

    /// Whether the user or a default gives the attribute a value, be it zero. An inline object is no attribute.
    fn is_configured(&self, entry: &Expand) -> Option<bool> {
        let attribute = self.attributes.get(entry.name).ok()?;
        Some(match self.context.config(&self.path(entry.name)) {
            Value::Null => attribute.default.is_some(),
            // Absent blocks are an empty list.
            Value::List(blocks)
                if matches!(attribute.ty, Type::BlockList(_) | Type::BlockSet(_)) =>
            {
                !blocks.is_empty()
            }
            _ => true,
        })
    }

    /// Whether the user took away a value that the object has.
    fn is_cleared(&self, entry: &Expand) -> bool {
        let path = self.path(entry.name);
        !self.repeated
            && self.is_configured(entry) == Some(false)
            && self.value(entry).is_empty()
            && (!self.context.prior(&path).is_empty() || self.context.switches_zero(&path))
    }
}

/// Whether a configured value is in the SDK's change on create, as `false` and `0` are but `""` is not.
fn is_written(value: &Value) -> bool {
    !value.is_empty() || matches!(value, Value::Bool(_) | Value::Int(_) | Value::Float(_))
}

/// An empty object says something where a hook sends it for `true`.
fn says_something(value: &Value, json: &Json) -> bool {
    !json.is_empty() || (*value == Value::Bool(true) && json.is_object())
}
