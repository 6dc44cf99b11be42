//! Values that are text to Terraform and may be numbers to the API. A field's `format` names these hooks.

use tfsmith_rest::hook::prelude::*;

use crate::quantity::Quantity;

/// Sends text that is a whole number as that number, in lists and maps too.
#[hook]
pub fn send_int_or_string(site: &Site, value: &Value) -> Result<Json> {
    site.expand(value).map(with_numbers)
}

/// A number with an optional suffix, such as `500m` or `2Gi`.
#[hook]
pub fn valid_quantity(value: &Value) -> Result<()> {
    ensure!(
        Quantity::parse(value.as_str()).is_some(),
        "the value must be a quantity, such as 2, 500m or 1.5Gi"
    );
    Ok(())
}

/// Reads quantities in the spelling that state has for the same amount.
#[hook]
pub fn read_quantity(site: &Site, json: &Json) -> Result<Value> {
    Ok(respelled(site.flatten(json)?, site.current()))
}

/// Two spellings of one amount, such as `0.5` and `500m`.
#[hook]
pub fn same_quantity(change: &Change) -> bool {
    is_same_amount(change.old, change.new)
}

fn with_numbers(json: Json) -> Json {
    match json {
        Json::String(text) => match text.parse::<i64>() {
            Ok(number) if number.to_string() == text => number.into(),
            _ => text.into(),
        },
        Json::Array(items) => items.into_iter().map(with_numbers).collect(),
        Json::Object(entries) => (entries
            .into_iter()
            .map(|(key, own)| (key, with_numbers(own))))
        .collect(),
        other => other,
    }
}

fn respelled(read: Value, ours: &Value) -> Value {
    match read {
        Value::Map(entries) => Value::map(entries.into_iter().map(|(key, own)| {
            let own = respelled(own, ours.field(&key));
            (key, own)
        })),
        Value::List(items) => {
            let items = items.into_iter().enumerate();
            Value::List(
                items
                    .map(|(index, own)| respelled(own, ours.item(index)))
                    .collect(),
            )
        }
        _ if is_same_amount(&read, ours) => ours.clone(),
        _ => read,
    }
}

fn is_same_amount(one: &Value, other: &Value) -> bool {
    let amount = |value: &Value| match value {
        Value::String(text) => Quantity::parse(text),
        _ => None,
    };
    amount(one).is_some_and(|own| Some(own) == amount(other))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_plain_spelling_of_a_whole_number_goes_as_a_number() {
        assert_eq!(
            with_numbers(json!({ "a": ["80", "-1", "080", "+1", "25%", "1.5", "http"] })),
            json!({ "a": [80, -1, "080", "+1", "25%", "1.5", "http"] })
        );
    }
}
