//! Waiting for a controller. The compiler gives both hooks to each kind with exact typing.

use tfsmith_rest::hook::prelude::*;

use crate::platform::UID;

/// The conditions by which controllers say that they have given up.
const DEAD_ENDS: [&str; 2] = ["Failed", "Stalled"];

/// Waits for the conditions and the fields that `wait` names.
#[hook(fields("wait.conditions", "wait.fields"))]
pub fn await_status(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let wait = cx.config("wait").item(0);
    if wait.is_null() {
        return Ok(());
    }
    cx.poll(|| {
        let object = ours(cx)?.context("the object was deleted during the wait")?;
        progress(&object, wait, cx.is_new())
    })
}

/// Waits until the object is gone, which its finalizers put off.
#[hook]
pub fn await_finalizers(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    cx.poll(|| {
        let Some(object) = ours(cx)? else {
            return Ok(Progress::Done);
        };
        Ok(Progress::pending(match object.at("metadata.finalizers") {
            Json::Null => "the object is being deleted".to_owned(),
            finalizers => format!("the object has the finalizers {finalizers}"),
        }))
    })
}

/// All of the object, unless it is gone or another has its name.
fn ours(cx: &Context) -> Result<Option<Json>> {
    let read = cx.resource()?.read.context("the object cannot be read")?;
    let uid = cx.text(UID);
    let is_ours = |object: &Json| uid.is_empty() || object.text("metadata.uid") == uid;
    Ok(cx.find(read.url)?.filter(is_ours))
}

fn progress(object: &Json, wait: &Value, is_new: bool) -> Result<Progress> {
    let generation = object["metadata"]["generation"].as_i64();
    // A controller need not say which generation it has seen.
    let is_current = |part: &Json| Some(part["observedGeneration"].as_i64()? >= generation?);
    let status = &object["status"];
    if is_current(status) == Some(false) {
        return Ok(Progress::pending(
            "the controller has not yet seen this change",
        ));
    }
    let condition = |name: &str| {
        let mut all = status.items("conditions").iter();
        all.find(|own| own["type"] == name && is_current(own) != Some(false))
    };
    let wanted = |name| (wait.field(name).entries().iter()).filter(|(_, own)| !own.is_null());

    let unmet_condition = wanted("conditions").find_map(|(name, value)| match condition(name) {
        Some(own) if own.text("status").eq_ignore_ascii_case(value.as_str()) => None,
        Some(own) => Some(described(own)),
        None => Some(format!(
            "the condition {name} is not reported for this change"
        )),
    });
    let unmet_field = || {
        let differs =
            |path, value: &Value| from_json(field_at(object, path)).to_text() != value.as_str();
        let (path, value) = wanted("fields").find(|(path, value)| differs(path, value))?;
        Some(format!("{path} is not {:?}", value.as_str()))
    };
    let Some(unmet) = unmet_condition.or_else(unmet_field) else {
        return Ok(Progress::Done);
    };
    for own in DEAD_ENDS.into_iter().filter_map(condition) {
        let is_about_this_write = is_new || is_current(own).or(is_current(status)).is_some();
        ensure!(
            own["status"] != "True" || !is_about_this_write,
            "the controller has given up: {}",
            described(own)
        );
    }
    Ok(Progress::Pending(unmet))
}

/// An item is `ports.0` or, as kubectl has it, `ports[0]`.
fn field_at<'j>(object: &'j Json, path: &str) -> &'j Json {
    object.at(&path.replace('[', ".").replace(']', ""))
}

fn described(condition: &Json) -> String {
    let [name, status] = ["type", "status"].map(|key| condition.text(key));
    let state = format!("the condition {name} is {status}");
    let parts = [&state, condition.text("reason"), condition.text("message")];
    Vec::from_iter(parts.into_iter().filter(|own| !own.is_empty())).join(": ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ready(status: Json, is_new: bool) -> Result<Progress> {
        let wait = from_json(&json!({ "conditions": { "Ready": "true" } }));
        let object = json!({ "metadata": { "generation": 2 }, "status": status });
        progress(&object, &wait, is_new)
    }

    #[test]
    fn a_condition_counts_unless_it_is_about_an_earlier_generation() {
        let condition =
            |seen: Json| json!([{ "type": "Ready", "status": "True", "observedGeneration": seen }]);
        for (status, is_done) in [
            (json!({ "conditions": condition(json!(2)) }), true),
            (json!({ "conditions": condition(Json::Null) }), true),
            (json!({ "conditions": condition(json!(1)) }), false),
            (
                json!({ "conditions": condition(Json::Null), "observedGeneration": 1 }),
                false,
            ),
            (Json::Null, false),
        ] {
            let progress = ready(status.clone(), false).unwrap();
            assert_eq!(progress == Progress::Done, is_done, "{status}");
        }
    }

    #[test]
    fn a_failure_ends_the_wait_only_if_it_is_about_this_write() {
        let failed =
            json!({ "conditions": [{ "type": "Failed", "status": "True", "message": "no luck" }] });
        assert_eq!(
            ready(failed.clone(), true).unwrap_err().to_string(),
            "the controller has given up: the condition Failed is True: no luck"
        );
        assert!(matches!(ready(failed, false), Ok(Progress::Pending(_))));
    }
}
