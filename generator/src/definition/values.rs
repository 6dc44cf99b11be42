//! The kinds of value that keys hold.

use std::ops::Deref;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use serde_json::{Number, Value as Json};

use super::vocabulary::{Decode, Decoder, Form};
use crate::diagnostic::{Span, Spanned};
use crate::model::path;
use crate::read::{Node, Value};

pub(crate) type Text = Option<Spanned<String>>;
pub(crate) type Texts = Vec<Spanned<String>>;
pub(crate) type AnyValue = Option<Spanned<Json>>;

/// A boolean for which absent differs from `false`.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Flag(pub Option<Spanned<bool>>);

impl Flag {
    pub const ABSENT: Self = Flag(None);

    /// `true`, or else absent.
    pub fn when(is_true: bool) -> Self {
        Flag(is_true.then(|| true.into()))
    }

    pub fn is_true(self) -> bool {
        self.get() == Some(true)
    }

    pub fn get(self) -> Option<bool> {
        self.0.map(|flag| flag.value)
    }

    pub fn span(self) -> Span {
        self.0.map(|flag| flag.span).unwrap_or_default()
    }
}

/// Hook names or calls, in the order in which they run. A lone one needs no list around it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hooks(pub Texts);

impl Deref for Hooks {
    type Target = [Spanned<String>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Serialize for Hooks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self[..] {
            [only] => only.serialize(serializer),
            all => all.serialize(serializer),
        }
    }
}

impl Decode for Hooks {
    const FORM: Form = Form::Hooks;

    fn decode(node: &Node, decoder: &mut Decoder) -> Option<Self> {
        match node.as_str() {
            Some("") => Some(Hooks::default()),
            Some(_) => Some(Hooks(vec![Decode::decode(node, decoder)?])),
            None => Decode::decode(node, decoder).map(Hooks),
        }
    }

    fn is_absent(&self) -> bool {
        self.is_empty()
    }
}

impl Decode for Flag {
    const FORM: Form = Form::Boolean;

    fn decode(node: &Node, decoder: &mut Decoder) -> Option<Self> {
        Decode::decode(node, decoder).map(Flag)
    }

    fn is_absent(&self) -> bool {
        self.0.is_none()
    }
}

impl Decode for bool {
    const FORM: Form = Form::Boolean;

    fn decode(node: &Node, decoder: &mut Decoder) -> Option<Self> {
        node.as_bool()
            .or_else(|| decoder.expected("`true` or `false`", node))
    }
}

impl Decode for u32 {
    const FORM: Form = Form::Integer;

    // Quotes are allowed, since Magic Modules long kept sizes as text.
    fn decode(node: &Node, decoder: &mut Decoder) -> Option<Self> {
        let number = node.as_str().and_then(|text| text.parse::<f64>().ok());
        // JSON has one type of number, so `40.0` is as whole as `40`.
        let number = number
            .and_then(|number| Some(number as u32).filter(|&whole| f64::from(whole) == number));
        number.or_else(|| decoder.expected("a whole number from 0 to 4294967295", node))
    }
}

impl Decode for Number {
    const FORM: Form = Form::Number;

    fn decode(node: &Node, decoder: &mut Decoder) -> Option<Self> {
        node.to_json()
            .as_number()
            .cloned()
            .or_else(|| decoder.expected("a number", node))
    }
}

impl Decode for String {
    const FORM: Form = Form::Text;

    fn decode(node: &Node, decoder: &mut Decoder) -> Option<Self> {
        node.as_str()
            .map(str::to_owned)
            .or_else(|| decoder.expected("text", node))
    }

    fn is_absent(&self) -> bool {
        self.is_empty()
    }
}

impl Decode for Json {
    const FORM: Form = Form::Any;

    fn decode(node: &Node, _: &mut Decoder) -> Option<Self> {
        Some(node.to_json())
    }

    fn remove(&mut self, path: &str) -> bool {
        let (key, below) = path::split_first(path);
        self.as_object_mut().is_some_and(|entries| {
            entries.remove(path).is_some()
                || entries.get_mut(key).is_some_and(|own| own.remove(below))
        })
    }
}

impl<T: Decode> Decode for Spanned<T> {
    const FORM: Form = T::FORM;

    fn decode(node: &Node, decoder: &mut Decoder) -> Option<Self> {
        Some(Spanned::new(T::decode(node, decoder)?, node.span))
    }

    fn remove(&mut self, path: &str) -> bool {
        self.value.remove(path)
    }

    fn is_absent(&self) -> bool {
        self.value.is_absent()
    }
}

impl<T: Decode> Decode for Option<T> {
    const FORM: Form = T::FORM;

    fn decode(node: &Node, decoder: &mut Decoder) -> Option<Self> {
        T::decode(node, decoder).map(Some)
    }

    fn merge(&mut self, node: &Node, decoder: &mut Decoder) {
        match self {
            Some(value) => value.merge(node, decoder),
            None => *self = T::decode(node, decoder),
        }
    }

    fn remove(&mut self, path: &str) -> bool {
        self.as_mut().is_some_and(|value| value.remove(path))
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

impl<T: Decode> Decode for Box<T> {
    const FORM: Form = T::FORM;

    fn decode(node: &Node, decoder: &mut Decoder) -> Option<Self> {
        T::decode(node, decoder).map(Box::new)
    }

    fn merge(&mut self, node: &Node, decoder: &mut Decoder) {
        T::merge(self, node, decoder);
    }

    fn remove(&mut self, path: &str) -> bool {
        T::remove(self, path)
    }
}

impl<T: Decode> Decode for Vec<T> {
    const FORM: Form = Form::List(&T::FORM);

    fn decode(node: &Node, decoder: &mut Decoder) -> Option<Self> {
        let Value::Sequence(items) = &node.value else {
            return decoder.expected("a list", node);
        };
        let mut list = Vec::with_capacity(items.len());
        // Real definitions write `['']` for "none of the choices".
        let is_blank =
            |item: &Node| matches!(T::FORM, Form::Choice(_)) && item.as_str() == Some("");
        let items = items.iter().filter(|item| !is_blank(item));
        list.extend(items.filter_map(|item| T::decode(item, decoder)));
        Some(list)
    }

    fn is_absent(&self) -> bool {
        self.is_empty()
    }
}

impl<T: Decode> Decode for IndexMap<String, T> {
    const FORM: Form = Form::Map(&T::FORM);

    fn decode(node: &Node, decoder: &mut Decoder) -> Option<Self> {
        let mut map = IndexMap::new();
        map.merge(node, decoder);
        Some(map)
    }

    fn merge(&mut self, node: &Node, decoder: &mut Decoder) {
        if !matches!(node.value, Value::Mapping(_)) {
            decoder.expected::<()>("a mapping", node);
        }
        for entry in node.entries().iter().filter(|entry| !entry.value.is_null()) {
            if let Some(value) = T::decode(&entry.value, decoder) {
                self.insert(entry.key.value.clone(), value);
            }
        }
    }

    // These keys are the writer's own, and may hold dots.
    fn remove(&mut self, path: &str) -> bool {
        let (key, below) = path::split_first(path);
        self.shift_remove(path).is_some()
            || self.get_mut(key).is_some_and(|value| value.remove(below))
    }

    fn is_absent(&self) -> bool {
        self.is_empty()
    }
}
