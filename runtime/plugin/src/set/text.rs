//! The text of which the SDK takes a member's default code.

use crate::schema::find;
use crate::{Block, Value};

const USUAL_LENGTH: usize = 128;

/// How to tell the sets in a block from its lists.
#[derive(Clone, Copy)]
pub(crate) enum Sets<'a> {
    DeclaredIn(Block),
    Named(&'a [&'a str]),
}

impl Sets<'_> {
    /// Whether an attribute is a set, and the sets in its own blocks.
    fn enter(self, name: &str) -> (bool, Self) {
        match self {
            Self::Named(names) => (names.contains(&name), self),
            Self::DeclaredIn(block) => find(block, name).map_or((false, self), |attribute| {
                let nested = attribute.ty.block().unwrap_or_default();
                (attribute.ty.is_set(), Self::DeclaredIn(nested))
            }),
        }
    }
}

#[track_caller]
pub(crate) fn of_block(block: &Value, sets: Sets) -> String {
    let mut text = String::with_capacity(USUAL_LENGTH);
    add_block(&mut text, block, sets);
    text
}

pub(crate) fn of_value(value: &Value) -> String {
    let mut text = String::new();
    add_value(&mut text, value, false, Sets::Named(&[]));
    text
}

#[track_caller]
fn add_block(text: &mut String, block: &Value, sets: Sets) {
    for (name, value) in block.entries() {
        let (is_set, sets) = sets.enter(name);
        text.extend([name, ":"]);
        add_value(text, value, is_set, sets);
    }
}

fn add_value(text: &mut String, value: &Value, is_set: bool, sets: Sets) {
    match value {
        Value::Bool(flag) => text.push(if *flag { '1' } else { '0' }),
        Value::Float(number) => text.push_str(&float_text(*number)),
        Value::String(own) => text.push_str(own),
        Value::List(items) => {
            text.push(if is_set { '{' } else { '(' });
            for item in items {
                if let Value::Map(_) = item {
                    text.push('<');
                    add_block(text, item, sets);
                    text.push_str(">;");
                } else {
                    add_value(text, item, false, sets);
                }
            }
            text.push(if is_set { '}' } else { ')' });
        }
        Value::Map(entries) => {
            text.push('[');
            for (key, entry) in entries.iter().filter(|(_, entry)| !entry.is_null()) {
                text.extend([key, ":", &entry.to_text(), ";"]);
            }
            text.push(']');
        }
        _ => text.push_str(&value.to_text()),
    }
    text.push(';');
}

/// As Go's shortest `g` format, which has an exponent below 0.0001 and from a million on.
fn float_text(number: f64) -> String {
    let scientific = format!("{number:e}");
    let parts = scientific
        .split_once('e')
        .and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?)));
    match parts {
        Some((digits, exponent)) if !(-4..6).contains(&exponent) => {
            format!("{digits}e{exponent:+03}")
        }
        _ => number.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_very_large_and_very_small_numbers_have_an_exponent() {
        assert_eq!(
            [0.0, 0.0001, 0.000025, 999_999.0, 1_500_000.0].map(float_text),
            ["0", "0.0001", "2.5e-05", "999999", "1.5e+06"]
        );
    }
}
