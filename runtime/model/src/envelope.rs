//! How a body is laid out around an object's fields, where it is not just those.

use serde_json::Value as Json;

use super::template::{Part, parts};

/// What stands for the object's fields: as a value for all of them in one object, and as a key for
/// all of them beside the other keys.
pub const FIELDS: &str = "$fields";

/// A body with the places of its values marked, such as `{"items": ["$fields"], "to": "{{name}}"}`.
#[derive(Clone, Debug, PartialEq)]
pub enum Envelope {
    /// The value of this attribute.
    Attribute(String),
    /// Always this.
    Constant(Json),
    /// A list of one.
    List(Box<Envelope>),
    /// An object.
    Object {
        /// Whether it has the object's fields beside its members.
        has_fields: bool,
        /// Its own keys, and what each holds.
        members: Vec<(String, Envelope)>,
    },
}

impl Envelope {
    /// Reads one from the JSON text that an [`Operation`](super::Operation) holds.
    pub fn parse(text: &str) -> serde_json::Result<Self> {
        serde_json::from_str(text).map(|json| Self::of(&json))
    }

    /// Reads one from a definition's value.
    pub fn of(json: &Json) -> Self {
        match json {
            Json::String(text) if text == FIELDS => Self::Object {
                has_fields: true,
                members: Vec::new(),
            },
            Json::String(text) => match Vec::from_iter(parts(text))[..] {
                [Part::Placeholder { name, .. }] => Self::Attribute(name.to_owned()),
                _ => Self::Constant(json.clone()),
            },
            Json::Array(items) if items.len() == 1 => Self::List(Box::new(Self::of(&items[0]))),
            Json::Object(entries) => Self::Object {
                has_fields: entries.contains_key(FIELDS),
                members: (entries.iter().filter(|(key, _)| *key != FIELDS))
                    .map(|(key, own)| (key.clone(), Self::of(own)))
                    .collect(),
            },
            _ => Self::Constant(json.clone()),
        }
    }

    /// The attributes that it names.
    pub fn attributes(&self) -> Vec<&str> {
        match self {
            Self::Attribute(name) => vec![name],
            Self::Constant(_) => Vec::new(),
            Self::List(item) => item.attributes(),
            Self::Object { members, .. } => (members.iter())
                .flat_map(|(_, own)| own.attributes())
                .collect(),
        }
    }

    /// Whether it has a place for the object's fields.
    pub fn has_fields(&self) -> bool {
        match self {
            Self::Attribute(_) | Self::Constant(_) => false,
            Self::List(item) => item.has_fields(),
            Self::Object {
                has_fields,
                members,
            } => *has_fields || members.iter().any(|(_, own)| own.has_fields()),
        }
    }
}
