//! Terraform values.

use std::collections::BTreeMap;

use super::{misread, path};

/// A Terraform value. The schema tells a list from a set, and a map from an object.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// Not set.
    #[default]
    Null,
    /// Not known until apply.
    Unknown,
    /// A boolean.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A number that 64 bits do not hold, as its decimal digits. Only exact typing has fractions here.
    BigInt(String),
    /// A number that may have a fraction.
    Float(f64),
    /// Text.
    String(String),
    /// A list or a set. A nested block is a list of objects, even where one is the limit.
    List(Vec<Value>),
    /// A map or an object.
    Map(BTreeMap<String, Value>),
}

static NULL: Value = Value::Null;
static NO_ENTRIES: BTreeMap<String, Value> = BTreeMap::new();

impl Value {
    /// A map or an object with these entries.
    pub fn map<K: Into<String>>(entries: impl IntoIterator<Item = (K, Value)>) -> Self {
        Self::Map(entries.into_iter().map(|(k, v)| (k.into(), v)).collect())
    }

    /// The whole number that these decimal digits spell, of any size.
    pub fn whole_number(text: &str) -> Option<Self> {
        if let Ok(number) = text.parse() {
            return Some(Self::Int(number));
        }
        let digits = text.strip_prefix('-').unwrap_or(text);
        let is_number = digits.starts_with(|first| matches!(first, '1'..='9'))
            && digits.bytes().all(|digit| digit.is_ascii_digit());
        is_number.then(|| Self::BigInt(text.to_owned()))
    }

    /// The value at a path such as `spec.0.name`: null where there is none, unknown below an unknown.
    /// The `0` of a block that stands once may be left out.
    #[track_caller]
    pub fn at(&self, path: &str) -> &Value {
        let mut value = self;
        for step in path::steps(path) {
            value = match (value, path::index(step)) {
                (Self::List(_), Some(index)) => value.item(index),
                (Self::List(blocks), None) if blocks.len() <= 1 => value.item(0).field(step),
                (Self::Map(_) | Self::Unknown, _) => value.field(step),
                _ => value.misread("an object", &NULL),
            };
        }
        value
    }

    /// The entry of a map or object that has this key, which may hold dots.
    pub fn field(&self, name: &str) -> &Value {
        match self {
            Self::Map(entries) => entries.get(name).unwrap_or(&NULL),
            Self::Unknown => self,
            _ => &NULL,
        }
    }

    /// The item of a list or set at this position, or null.
    pub fn item(&self, index: usize) -> &Value {
        match self {
            Self::List(items) => items.get(index).unwrap_or(&NULL),
            _ => &NULL,
        }
    }

    /// Writes an entry of a map or object, and does nothing to anything else.
    pub fn put(&mut self, name: &str, value: Value) {
        if let Self::Map(entries) = self {
            entries.insert(name.to_owned(), value);
        }
    }

    /// Whether the value as a whole is unknown.
    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown)
    }

    /// Whether the value is null.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// Whether no part of the value is unknown.
    pub fn is_known(&self) -> bool {
        match self {
            Self::Unknown => false,
            Self::List(items) => items.iter().all(Self::is_known),
            Self::Map(entries) => entries.values().all(Self::is_known),
            _ => true,
        }
    }

    /// Whether the value is null, unknown, false, zero or of length zero.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Null | Self::Unknown => true,
            Self::Bool(flag) => !flag,
            Self::Int(number) => *number == 0,
            Self::BigInt(_) => false,
            Self::Float(number) => *number == 0.0,
            Self::String(text) => text.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Map(entries) => entries.is_empty(),
        }
    }

    /// The text, or `""`. Like the readers below, it is for values of its own type: see [`misread`].
    #[track_caller]
    pub fn as_str(&self) -> &str {
        match self {
            Self::String(text) => text,
            _ => self.misread("text", ""),
        }
    }

    /// The boolean, or `false`.
    #[track_caller]
    pub fn as_bool(&self) -> bool {
        match self {
            Self::Bool(flag) => *flag,
            _ => self.misread("a boolean", false),
        }
    }

    /// The whole part of the number, as far as it fits, or zero.
    #[track_caller]
    pub fn as_int(&self) -> i64 {
        match self {
            Self::Int(number) => *number,
            _ => self.as_float() as i64,
        }
    }

    /// The number, or zero.
    #[track_caller]
    pub fn as_float(&self) -> f64 {
        match self {
            Self::Int(number) => *number as f64,
            Self::BigInt(digits) => digits.parse().unwrap_or_default(),
            Self::Float(number) => *number,
            _ => self.misread("a number", 0.0),
        }
    }

    /// The items of a list or set. A primitive has none, so that code can walk any value.
    #[track_caller]
    pub fn items(&self) -> &[Value] {
        match self {
            Self::List(items) => items,
            Self::Map(_) => self.misread("a list", &[]),
            _ => &[],
        }
    }

    /// The entries of a map or object, or none.
    #[track_caller]
    pub fn entries(&self) -> &BTreeMap<String, Value> {
        match self {
            Self::Map(entries) => entries,
            _ => self.misread("a map", &NO_ENTRIES),
        }
    }

    /// A primitive as it would stand in a URL, or `""` for anything else.
    pub fn to_text(&self) -> String {
        match self {
            Self::Bool(flag) => flag.to_string(),
            Self::Int(number) => number.to_string(),
            Self::Float(number) => number.to_string(),
            Self::BigInt(text) | Self::String(text) => text.clone(),
            Self::Null | Self::Unknown | Self::List(_) | Self::Map(_) => String::new(),
        }
    }

    /// What kind of value it is, for a message that must not show the value.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Null | Self::Unknown => "nothing",
            Self::Bool(_) => "a boolean",
            Self::Float(number) if !number.is_finite() => "infinite or undefined",
            Self::Int(_) | Self::BigInt(_) | Self::Float(_) => "a number",
            Self::String(_) => "text",
            Self::List(_) => "a list",
            Self::Map(_) => "a map",
        }
    }

    #[track_caller]
    fn misread<T>(&self, wanted: &str, zero: T) -> T {
        misread::note(self, wanted);
        zero
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(
    bool => Bool, i64 => Int, f64 => Float, &str => String, String => String,
    Vec<Value> => List, BTreeMap<String, Value> => Map
);
