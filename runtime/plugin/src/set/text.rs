//! The text of which the SDK takes a member's default code.

use crate::schema::find;
use crate::{Block, Value};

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
    let attributes = block.entries().iter().map(|(name, value)| {
        let (is_set, sets) = sets.enter(name);
        format!("{name}:{}", of_value(value, is_set, sets))
    });
    attributes.collect()
}

pub(crate) fn of_value(value: &Value, is_set: bool, sets: Sets) -> String {
    let of_item = |item: &Value| match item {
        Value::Map(_) => format!("<{}>;", of_block(item, sets)),
        _ => of_value(item, false, sets),
    };
    let of_entry = |(key, entry): (&String, &Value)| format!("{key}:{};", entry.to_text());
    let items = || value.items().iter().map(of_item).collect::<String>();
    match value {
        Value::Bool(flag) => format!("{};", u8::from(*flag)),
        Value::Float(number) => format!("{};", float_text(*number)),
        Value::List(_) if is_set => format!("{{{}}};", items()),
        Value::List(_) => format!("({});", items()),
        Value::Map(entries) => {
            let entries = entries.iter().filter(|(_, entry)| !entry.is_null());
            format!("[{}];", entries.map(of_entry).collect::<String>())
        }
        _ => format!("{};", value.to_text()),
    }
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
