//! Triggers.

use tfsmith_rest::hook::prelude::*;

/// A condition is an object to the API, and text to Terraform.
#[hook]
pub fn read_conditions(_site: &Site, json: &Json) -> Result<Value> {
    let conditions = json.as_object().into_iter().flatten();
    let present = conditions.filter(|(_, condition)| !condition.is_null());
    Ok(Value::map(present.map(|(name, condition)| {
        (name, describe(condition).into())
    })))
}

/// A condition's message. One that has none is spelt as in the official provider's state.
fn describe(condition: &Json) -> String {
    match condition {
        Json::String(text) => text.clone(),
        Json::Object(fields) => match condition["message"].as_str() {
            Some(message) => message.to_owned(),
            None => {
                let mut fields: Vec<_> = (fields.iter())
                    .map(|(name, value)| format!("{name}:{}", describe(value)))
                    .collect();
                fields.sort();
                format!("map[{}]", fields.join(" "))
            }
        },
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_condition_reads_as_its_message_or_else_as_its_fields() {
        assert_eq!(
            describe(&json!({"code": "NOT_FOUND", "message": "no topic"})),
            "no topic"
        );
        assert_eq!(describe(&json!({"code": "OK"})), "map[code:OK]");
        assert_eq!(describe(&json!({})), "map[]");
    }
}
