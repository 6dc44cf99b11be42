//! Terraform values.

use std::collections::BTreeMap;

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
    /// A whole number beyond 64 bits, as its decimal digits.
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
    pub fn at(&self, path: &str) -> &Value {
        path.split('.')
            .filter(|step| !step.is_empty())
            .fold(self, |value, step| match value {
                Self::Map(entries) => entries.get(step).unwrap_or(&NULL),
                Self::List(items) => step
                    .parse()
                    .ok()
                    .and_then(|index: usize| items.get(index))
                    .unwrap_or(&NULL),
                Self::Unknown => value,
                _ => &NULL,
            })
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

    /// The text, or `""` for anything else.
    pub fn as_str(&self) -> &str {
        match self {
            Self::String(text) => text,
            _ => "",
        }
    }

    /// The boolean, or `false` for anything else.
    pub fn as_bool(&self) -> bool {
        matches!(self, Self::Bool(true))
    }

    /// The whole part of the number, as far as it fits, or zero for anything else.
    pub fn as_int(&self) -> i64 {
        match self {
            Self::Int(number) => *number,
            Self::BigInt(_) | Self::Float(_) => self.as_float() as i64,
            _ => 0,
        }
    }

    /// The number, or zero for anything else.
    pub fn as_float(&self) -> f64 {
        match self {
            Self::Int(number) => *number as f64,
            Self::BigInt(digits) => digits.parse().unwrap_or_default(),
            Self::Float(number) => *number,
            _ => 0.0,
        }
    }

    /// The items of a list or set, or none for anything else.
    pub fn items(&self) -> &[Value] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    /// The entries of a map or object, or none for anything else.
    pub fn entries(&self) -> &BTreeMap<String, Value> {
        match self {
            Self::Map(entries) => entries,
            _ => &NO_ENTRIES,
        }
    }

    /// A primitive as it would stand in a URL, or `""` for anything else.
    pub fn to_text(&self) -> String {
        match self {
            Self::Bool(flag) => flag.to_string(),
            Self::Int(number) => number.to_string(),
            Self::BigInt(digits) => digits.clone(),
            Self::Float(number) => number.to_string(),
            other => other.as_str().to_owned(),
        }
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

impl From<serde_json::Value> for Value {
    fn from(json: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Bool(flag),
            Json::Number(number) => Self::whole_number(number.as_str())
                .or_else(|| number.as_f64().map(Self::Float))
                .unwrap_or_default(),
            Json::String(text) => Self::String(text),
            Json::Array(items) => Self::List(items.into_iter().map(Self::from).collect()),
            Json::Object(entries) => Self::map(entries.into_iter().map(|(k, v)| (k, v.into()))),
        }
    }
}

impl Value {
    /// Like [`Value::at`] for one step, which may hold dots.
    pub(crate) fn field(&self, name: &str) -> &Value {
        match self {
            Self::Unknown => self,
            _ => self.entries().get(name).unwrap_or(&NULL),
        }
    }

    pub(crate) fn item(&self, index: usize) -> &Value {
        self.items().get(index).unwrap_or(&NULL)
    }

    /// Writes an entry of a map or object, and does nothing to anything else.
    pub(crate) fn put(&mut self, name: &str, value: Value) {
        if let Self::Map(entries) = self {
            entries.insert(name.to_owned(), value);
        }
    }

    pub(crate) fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown)
    }
}
