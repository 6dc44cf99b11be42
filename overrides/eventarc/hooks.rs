//! Channels and triggers.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::hook::prelude::*;

/// Sends a short name as that of an object in the resource's own location.
#[hook(fields("location"))]
pub fn send_regional_name(site: &Site, value: &Value, collection: &str) -> Result<Json> {
    let location = site.fill("{{location}}")?;
    let place = format!("locations/{}/{collection}", last_segment(&location));
    Ok(full_name(value.as_str(), &site.fill("{{project}}")?, &place).into())
}

/// Sends a short name as that of a topic in the resource's own project.
#[hook]
pub fn send_topic_name(site: &Site, value: &Value) -> Result<Json> {
    Ok(full_name(value.as_str(), &site.fill("{{project}}")?, "topics").into())
}

/// The project may be given as `projects/ID`.
fn full_name(name: &str, project: &str, place: &str) -> String {
    if name.is_empty() || name.starts_with("projects/") {
        return name.to_owned();
    }
    format!("projects/{}/{place}/{name}", last_segment(project))
}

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
    fn a_name_is_completed_from_either_form_of_the_project() {
        for project in ["p", "projects/p"] {
            assert_eq!(full_name("t", project, "topics"), "projects/p/topics/t");
        }
        for whole in ["", "projects/q/topics/t"] {
            assert_eq!(full_name(whole, "p", "topics"), whole);
        }
    }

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
