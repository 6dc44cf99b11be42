//! Repositories, and the topics that they notify.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::key_of_parts;

/// Creates the repository, or takes over one of that name where the user allows it.
#[hook(fields("create_ignore_already_exists"))]
pub fn create_or_adopt(cx: &mut Context) -> Result<()> {
    match cx.standard_create() {
        Err(error)
            if ApiError::is(&error, 409) && cx.get("create_ignore_already_exists").as_bool() =>
        {
            cx.refresh_id()?;
            add_notifications(cx, &mut Json::Null)
        }
        outcome => outcome,
    }
}

/// A create ignores notifications, so an update follows it once the repository shows.
#[hook(fields("pubsub_configs"))]
pub fn add_notifications(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    if cx.get("pubsub_configs").is_empty() {
        return Ok(());
    }
    cx.poll_for("the new repository", || {
        cx.find("projects/{{project}}/repos/{{name}}")
    })?;
    cx.standard_update()
}

/// An update wants each topic inside its settings too.
#[hook(json("pubsubConfigs"))]
pub fn repeat_topics(_cx: &mut Context, body: &mut Json) -> Result<()> {
    for (topic, settings) in body
        .at_mut("pubsubConfigs")
        .and_then(Json::as_object_mut)
        .into_iter()
        .flatten()
    {
        settings.set("topic", topic.as_str());
    }
    Ok(())
}

/// A topic is the same by its name or its path.
#[hook]
pub fn identify_notification(value: &Value) -> String {
    let [topic, format, account] =
        ["topic", "message_format", "service_account_email"].map(|name| value.at(name).as_str());
    key_of_parts([last_segment(topic), format, account])
}

/// A repository's name may have slashes of its own.
#[hook]
pub fn read_repository_name(_site: &Site, json: &Json) -> Result<Value> {
    Ok(json
        .text("")
        .splitn(4, '/')
        .last()
        .unwrap_or_default()
        .into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notification_is_ordered_with_its_topics_short_name() {
        let notification = json!({"topic": "projects/p/topics/t", "message_format": "JSON"});
        let key = identify_notification(&from_json(&notification));
        assert_eq!(set::code(&key), set::code("t-JSON--"));
    }
}
