//! Instances and runtimes.

use tfsmith_rest::hook::prelude::*;

const INSTANCE: &str = "projects/{{project}}/locations/{{location}}/instances/{{name}}";
const RUNTIME: &str = "projects/{{project}}/locations/{{location}}/runtimes/{{name}}";

/// The API answers with a version of the key.
#[hook]
pub fn same_key_in_any_version(change: &Change) -> bool {
    change.old.as_str().starts_with(change.new.as_str())
}

/// Sees no change where state has the configured items and those that the server adds, in any order.
/// A list that holds an unknown counts as empty.
#[hook(sees_unknown)]
pub fn same_but_for(change: &Change, field: Field, added: &[&str]) -> bool {
    let [mut old, mut new] = [change.prior, change.proposed].map(|whole| {
        let list = Some(whole.at(field)).filter(|list| list.is_known());
        let items = list.into_iter().flat_map(Value::items);
        items.map(Value::as_str).collect::<Vec<_>>()
    });
    new.extend(added);
    old.sort_unstable();
    new.sort_unstable();
    old == new
}

/// The server labels the runtimes that it manages.
#[hook]
pub fn keep_runtime_labels(change: &Change) -> bool {
    match change.kind {
        ChangeKind::Entry(key) => {
            key.contains("goog-caip-managed-notebook") && change.new.is_empty()
        }
        kind => kind == ChangeKind::Length,
    }
}

fn wait_for_state(cx: &Context, url: &str, is_wanted: impl Fn(&str) -> bool) -> Result<()> {
    cx.poll(|| {
        let machine = cx.call(Method::Get, url, Json::Null)?;
        Ok(match machine.text("state") {
            state if is_wanted(state) => Progress::Done,
            state => Progress::pending(format!("the machine is {state}")),
        })
    })
}

fn act(cx: &Context, url: &str, verb: &str, body: Json) -> Result<()> {
    cx.wait(&cx.call(Method::Post, &format!("{url}:{verb}"), body)?)
        .map(drop)
}

/// A new instance always starts, and can be stopped only once it has.
#[hook(fields("desired_state"), json("state"))]
pub fn settle_new_instance(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    wait_for_state(cx, INSTANCE, |state| state == "ACTIVE")?;
    if cx.text("desired_state") == "STOPPED" {
        act(cx, INSTANCE, "stop", Json::Null)?;
    }
    Ok(())
}

/// Brings an instance into its desired state.
#[hook(fields("state", "desired_state"))]
pub fn start_or_stop(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    match cx.text("desired_state") {
        desired if desired == cx.text("state") => Ok(()),
        "STOPPED" => act(cx, INSTANCE, "stop", Json::Null),
        _ => act(cx, INSTANCE, "start", Json::Null),
    }
}

/// `labels` once held the server's labels too.
#[hook]
pub fn split_labels(state: &mut Json) -> Result<()> {
    if let Some(Json::Object(labels)) = state.at_mut("labels") {
        let all = labels.clone();
        labels.retain(|key, _| !key.starts_with("goog-caip-notebook"));
        state.set("effective_labels", all);
    }
    Ok(())
}

/// A runtime's machine changes in a call of its own, which must wait for its setup to end.
#[hook(fields(
    "state",
    "virtual_machine.virtual_machine_config.machine_type",
    "virtual_machine.virtual_machine_config.accelerator_config"
))]
pub fn switch_machine(cx: &mut Context, request: &mut Request) -> Result<()> {
    if !request.remove_mask("virtualMachine") {
        return Ok(());
    }
    if cx.text("state") == "INITIALIZING" {
        wait_for_state(cx, RUNTIME, |state| state != "INITIALIZING")?;
    }
    let machine = cx.get("virtual_machine.0.virtual_machine_config.0");
    let accelerator = machine.at("accelerator_config").items().first().map_or(json!({}), |accelerator| json!({"type": accelerator.at("type").as_str(), "coreCount": accelerator.at("core_count").as_int()}));
    let body = json!({"machineType": machine.at("machine_type").as_str(), "acceleratorConfig": accelerator});
    act(cx, RUNTIME, "switch", body)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unknown_tags_replace_only_an_instance_that_has_some_of_its_own() {
        let hides = |old: Json, new: Value| {
            let [prior, proposed] = [from_json(&old), new].map(|tags| Value::map([("tags", tags)]));
            same_but_for(&Change::at("tags", &prior, &proposed), "tags", &["added"])
        };
        let added = json!(["added"]);
        assert!(hides(added.clone(), Value::Unknown));
        assert!(hides(added.clone(), vec![Value::Unknown].into()));
        assert!(!hides(added, vec!["own".into()].into()));
        assert!(!hides(json!(["added", "own"]), Value::Unknown));
    }
}
