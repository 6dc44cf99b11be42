//! The JSON type of a schema's values.

use serde_json::Value as Json;

use crate::import::document::Item;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::import) enum Kind {
    #[default]
    Unspecified,
    /// Alternatives of different types.
    Mixed,
    Null,
    String,
    Integer,
    Number,
    Boolean,
    Array,
    Object,
}

impl Kind {
    pub(super) fn named(name: &str) -> Self {
        match name {
            "string" => Kind::String,
            "integer" => Kind::Integer,
            "number" => Kind::Number,
            "boolean" => Kind::Boolean,
            "array" => Kind::Array,
            "object" => Kind::Object,
            "null" => Kind::Null,
            _ => Kind::Mixed,
        }
    }

    /// The type of a schema that does not state one.
    pub(super) fn implied<'d>(item: Item, allowed: impl Iterator<Item = Item<'d>>) -> Self {
        let has = |key| item.get(key).is_some();
        if has("properties")
            || has("additionalProperties")
            || item.list("required").next().is_some()
        {
            return Kind::Object;
        }
        if has("items") {
            return Kind::Array;
        }
        let kind_of = |value: Item| match value.scalar() {
            Some(Json::String(_)) => Kind::String,
            Some(Json::Bool(_)) => Kind::Boolean,
            Some(Json::Number(number)) if number.is_f64() => Kind::Number,
            Some(Json::Number(_)) => Kind::Integer,
            _ if value.is_null() => Kind::Null,
            _ => Kind::Mixed,
        };
        allowed.map(kind_of).reduce(Kind::or).unwrap_or_default()
    }

    /// The narrowest type that holds the values of both.
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Kind::Null, kind) | (kind, Kind::Null) => kind,
            (Kind::Integer, Kind::Number) | (Kind::Number, Kind::Integer) => Kind::Number,
            _ if self == other => self,
            _ => Kind::Mixed,
        }
    }

    /// Whether a value of this type can stand in a URL as an identifier.
    pub fn identifies(self) -> bool {
        matches!(self, Kind::String | Kind::Integer | Kind::Number)
    }
}
