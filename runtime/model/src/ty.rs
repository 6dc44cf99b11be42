//! The types of Terraform's values.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

/// The type of a [`Value`](super::Value).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// Text.
    String,
    /// Any number.
    Number,
    /// A boolean.
    Bool,
    /// Whatever the value turns out to be.
    Dynamic,
    /// Items in order.
    List(Box<Type>),
    /// Items in no order.
    Set(Box<Type>),
    /// Entries under any keys.
    Map(Box<Type>),
    /// Named members, each of its own type.
    Object(BTreeMap<String, Type>),
    /// Items in order, each of its own type.
    Tuple(Vec<Type>),
}

impl Type {
    /// The type as Terraform writes it in JSON, such as `["list", "string"]`.
    pub fn to_json(&self) -> Json {
        match self {
            Self::String => "string".into(),
            Self::Number => "number".into(),
            Self::Bool => "bool".into(),
            Self::Dynamic => "dynamic".into(),
            Self::List(item) => json!(["list", item.to_json()]),
            Self::Set(item) => json!(["set", item.to_json()]),
            Self::Map(entry) => json!(["map", entry.to_json()]),
            Self::Object(members) => {
                let members = members.iter().map(|(name, ty)| (name, ty.to_json()));
                json!(["object", Json::from_iter(members)])
            }
            Self::Tuple(items) => {
                json!(["tuple", Json::from_iter(items.iter().map(Self::to_json))])
            }
        }
    }

    /// The type that Terraform writes so, if there is one.
    pub fn from_json(json: &Json) -> Option<Self> {
        let inner = || Self::from_json(&json[1]).map(Box::new);
        Some(match (json.as_str(), json[0].as_str()) {
            (Some("string"), _) => Self::String,
            (Some("number"), _) => Self::Number,
            (Some("bool"), _) => Self::Bool,
            (Some("dynamic"), _) => Self::Dynamic,
            (_, Some("list")) => Self::List(inner()?),
            (_, Some("set")) => Self::Set(inner()?),
            (_, Some("map")) => Self::Map(inner()?),
            (_, Some("object")) => Self::Object(
                (json[1].as_object()?.iter())
                    .map(|(name, ty)| Some((name.clone(), Self::from_json(ty)?)))
                    .collect::<Option<_>>()?,
            ),
            (_, Some("tuple")) => Self::Tuple(
                (json[1].as_array()?.iter())
                    .map(Self::from_json)
                    .collect::<Option<_>>()?,
            ),
            _ => return None,
        })
    }
}
