/* Copied by tfsmith. Edit overrides/storage/hooks/notification.rs instead. */ //! Notifications. The official provider tells null from empty in their state, which must stay usable by it.

use tfsmith_rest::hook::prelude::*;

/// What the API puts before a topic's path.
const SERVICE: &str = "//pubsub.googleapis.com/";

/// The optional attributes, which have the API's own names.
const FILTERS: [&str; 3] = ["custom_attributes", "event_types", "object_name_prefix"];

fn topic_path(topic: &str) -> &str {
    topic.strip_prefix(SERVICE).unwrap_or(topic)
}

#[hook]
pub fn validate_topic(topic: &Value) -> Result<()> {
    ensure!(
        !topic.as_str().starts_with(SERVICE),
        "write the topic as projects/<project>/topics/<name>, without {SERVICE}"
    );
    Ok(())
}

#[hook]
pub fn read_topic(_site: &Site, topic: &Json) -> Result<Value> {
    Ok(topic_path(topic.text("")).into())
}

/// A step between null and empty changes only the state.
#[hook]
pub fn plan_filters_as_written(_client: &Client, plan: &mut Plan) -> Result<()> {
    for name in FILTERS {
        if plan.is_create() || !plan.has_change(name) {
            plan.tell_null_from_zero(name)?;
        }
    }
    Ok(())
}

#[hook]
pub fn send_filters(cx: &mut Context, body: &mut Json) -> Result<()> {
    for name in FILTERS {
        if !cx.get(name).is_empty() {
            body.set(name, to_json(cx.get(name)));
        }
    }
    Ok(())
}

/// One that is null, and that the API lacks, stays null.
#[hook]
pub fn read_filters(cx: &mut Context, notification: &mut Json) -> Result<()> {
    for name in FILTERS {
        if !notification[name].is_empty() || !cx.get(name).is_empty() {
            cx.set(name, from_json(&notification[name]))?;
        }
    }
    Ok(())
}

/// State had the topic as the API spells it, and empty text for no prefix.
#[hook]
pub fn upgrade_notification_v0(state: &mut Json) -> Result<()> {
    let topic = topic_path(state.text("topic")).to_owned();
    state.set("topic", topic);
    if state.text("object_name_prefix").is_empty() {
        state.set("object_name_prefix", Json::Null);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_state_loses_the_service_and_an_empty_prefix() {
        let mut state = json!({"topic": "//pubsub.googleapis.com/projects/p/topics/t", "object_name_prefix": ""});
        upgrade_notification_v0(&mut state).unwrap();
        assert_eq!(
            state,
            json!({"topic": "projects/p/topics/t", "object_name_prefix": null})
        );
    }
}
