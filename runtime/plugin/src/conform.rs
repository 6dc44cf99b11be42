//! Gives a value the exact shape of its schema: every attribute present, and each of its type.

use std::collections::BTreeMap;
use std::mem::take;

use crate::path::{Path, Step};
use crate::schema::{Shape, find};
use crate::typing::Source;
use crate::{Attribute, Error, Presence, Result, Type, Value, anyhow, bail};

/// Conforms the value that stands at `path`.
pub(crate) struct Conformer {
    pub source: Source,
    pub path: Path,
    /// Whether a handler's null, a block that is left out and a number written as `""` are zero.
    pub zeroes_blanks: bool,
}

impl Conformer {
    pub fn run(mut self, shape: Shape, value: Value) -> Result<Value> {
        let takes_blocks = self.zeroes_blanks;
        self.value(shape, value, takes_blocks)
    }

    /// Outside a `configurable` part, lists of objects are attributes and so may be null.
    fn value(&mut self, shape: Shape, value: Value, configurable: bool) -> Result<Value> {
        let from_handler = self.source == Source::Handler;
        let is_zeroed = from_handler && self.zeroes_blanks;
        match (shape, value) {
            (_, Value::Unknown) if from_handler => bail!("{} cannot be unknown", self.path),
            (Shape::Of(ty), Value::Null) if is_zeroed => Ok(ty.zero()),
            (Shape::Object(_), Value::Null) if is_zeroed => {
                self.value(shape, Value::Map(Default::default()), configurable)
            }
            (_, value @ (Value::Null | Value::Unknown)) => Ok(value),
            (Shape::Object(block), Value::Map(given)) => self.object(block, given, configurable),
            (Shape::Of(Type::Map(entry)), Value::Map(entries)) => entries
                .into_iter()
                .map(|(key, value)| Ok((key, self.value((*entry).into(), value, false)?)))
                .collect::<Result<_>>()
                .map(Value::Map),
            (Shape::Of(ty), value) if ty.is_primitive() => self.primitive(ty, value),
            (Shape::Of(Type::Map(_)), value) => Err(self.mismatch("a map", &value)),
            (_, value) => match (shape.element(), value) {
                (Some(element), Value::List(items)) => self.items(element, items, configurable),
                (Some(_), value) => Err(self.mismatch("a list", &value)),
                (None, value) => Err(self.mismatch("an object", &value)),
            },
        }
    }

    /// Works in place, since every call conforms several whole objects and most fit already.
    fn object(
        &mut self,
        block: &[Attribute],
        mut entries: BTreeMap<String, Value>,
        configurable: bool,
    ) -> Result<Value> {
        for attribute in block {
            match entries.get_mut(attribute.name) {
                Some(value) => *value = self.attribute(attribute, take(value), configurable)?,
                None => {
                    let value = self.attribute(attribute, Value::Null, configurable)?;
                    entries.insert(attribute.name.to_owned(), value);
                }
            }
        }
        if entries.len() > block.len() {
            let is_declared = |name: &str| find(block, name).is_some();
            match entries.keys().find(|name| !is_declared(name)) {
                Some(extra) if self.source != Source::Stored => {
                    bail!("{} has no attribute {extra:?}", self.place())
                }
                _ => entries.retain(|name, _| is_declared(name)),
            }
        }
        Ok(Value::Map(entries))
    }

    fn attribute(
        &mut self,
        attribute: &Attribute,
        value: Value,
        configurable: bool,
    ) -> Result<Value> {
        let configurable = configurable && attribute.presence != Presence::Computed;
        if value.is_null() && configurable && attribute.is_block() {
            return Ok(attribute.ty.zero());
        }
        self.path.0.push(Step::Attribute(attribute.name));
        let value = self.value(attribute.ty.into(), value, configurable)?;
        self.path.0.pop();
        Ok(value)
    }

    fn items(
        &mut self,
        element: Shape,
        mut items: Vec<Value>,
        configurable: bool,
    ) -> Result<Value> {
        for (index, item) in items.iter_mut().enumerate() {
            self.path.0.push(Step::Index(index));
            *item = self.value(element, take(item), configurable)?;
            self.path.0.pop();
        }
        Ok(Value::List(items))
    }

    fn primitive(&self, ty: Type, value: Value) -> Result<Value> {
        let keeps_fractions = matches!(self.source, Source::Terraform | Source::Stored);
        match (ty, value) {
            (Type::String, value @ Value::String(_)) | (Type::Bool, value @ Value::Bool(_)) => {
                Ok(value)
            }
            (
                Type::String,
                value @ (Value::Bool(_) | Value::Int(_) | Value::BigInt(_) | Value::Float(_)),
            ) => Ok(value.to_text().into()),
            (Type::String, value) => Err(self.mismatch("text", &value)),
            (_, Value::String(text)) if text.is_empty() => Ok(if self.zeroes_blanks {
                ty.zero()
            } else {
                Value::Null
            }),
            // Terraform holds a plan against all the digits that it sent.
            (Type::Float, Value::String(digits) | Value::BigInt(digits))
                if !self.zeroes_blanks && is_long_fraction(&digits) =>
            {
                Ok(Value::BigInt(digits))
            }
            (Type::Bool, value) => (value.to_text().parse().map(Value::Bool))
                .map_err(|_| self.mismatch("a boolean", &value)),
            (_, value) => match (ty, number(&value)) {
                (Type::Float, Some(number)) => Ok(float_if_exact(number)),
                (_, Some(whole @ (Value::Int(_) | Value::BigInt(_)))) => Ok(whole),
                (_, Some(fraction)) if keeps_fractions => Ok(fraction),
                (_, Some(_)) => bail!("{} must be a whole number", self.path),
                (_, None) => Err(self.mismatch("a number", &value)),
            },
        }
    }

    /// Names the kind of value and never the value, which may be sensitive.
    fn mismatch(&self, wanted: &str, value: &Value) -> Error {
        let found = value.kind();
        anyhow!("{} must be {wanted}, but is {found}", self.place())
    }

    fn place(&self) -> String {
        if self.path.0.is_empty() {
            "the object".to_owned()
        } else {
            self.path.to_string()
        }
    }
}

/// A whole number if it is one, else a `Float`. Terraform sends as text what 64 bits do not hold.
fn number(value: &Value) -> Option<Value> {
    let float = match value {
        Value::Int(_) | Value::BigInt(_) => return Some(value.clone()),
        Value::Float(float) => *float,
        Value::String(text) => match Value::whole_number(text) {
            Some(whole) => return Some(whole),
            None => text.parse().ok()?,
        },
        _ => return None,
    };
    if float.fract() == 0.0 {
        Value::whole_number(&format!("{float:.0}"))
    } else {
        float.is_finite().then_some(Value::Float(float))
    }
}

/// A whole number that a `Float` would round stays as it is.
fn float_if_exact(number: Value) -> Value {
    let float = number.as_float();
    if matches!(number, Value::Float(_)) || format!("{float:.0}") == number.to_text() {
        Value::Float(float)
    } else {
        number
    }
}

/// Whether text is a plain decimal fraction that a `Float` would round.
pub(crate) fn is_long_fraction(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text).split_once('.');
    let is_plain = |part: &str| !part.is_empty() && part.bytes().all(|c| c.is_ascii_digit());
    digits.is_some_and(|(whole, fraction)| is_plain(whole) && is_plain(fraction))
        && !text.ends_with('0')
        && text
            .parse()
            .is_ok_and(|float: f64| float.to_string() != text)
}
