//! Datastream's hooks.

use tfsmith_google::hooks::poll_operation;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::{identified_by_content, mask_changes};
use tfsmith_rest::{Backoff, match_form};

/// A failed operation has the cause in its validation results, not in its error.
#[hook]
pub fn wait_and_explain(cx: &Context, reply: &Json) -> Result<Json> {
    let name = reply.text("name");
    if name.is_empty() {
        return Ok(reply.clone());
    }
    let request = Request::new(Method::Get, cx.url("")? + name);
    let finished = poll_operation(cx, reply, &request, |operation| {
        operation["done"] == true || !operation["error"].is_null()
    })?;
    if finished["error"].is_null() {
        return Ok(finished.get("response").cloned().unwrap_or(json!({})));
    }
    let validations = finished
        .items("metadata.validationResult.validations")
        .iter();
    let failed = validations.filter(|validation| validation["state"] == "FAILED");
    let causes: Vec<_> = failed
        .chain(finished.items("error.details"))
        .map(Json::to_string)
        .collect();
    bail!(
        "the operation {name} failed: {}\n{}",
        finished.text("error.message"),
        causes.join("\n")
    )
}

/// A switch that state lacks is off, and one that is unknown counts as off too.
#[hook(sees_unknown)]
pub fn keep_unset_switch(change: &Change) -> bool {
    change.old.is_null() && change.new.is_empty()
}

/// The API calls the choice to skip validation `force`.
#[hook(fields("create_without_validation"))]
pub fn force_unless_validated(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.set_query("force", cx.get("create_without_validation").as_bool());
    Ok(())
}

/// The mask names each changed setting of a MongoDB profile.
#[hook(fields("mongodb_profile"))]
pub fn mask_mongodb_settings(cx: &mut Context, request: &mut Request) -> Result<()> {
    let settings = [
        ("mongodb_profile.0.username", "mongodbProfile.username"),
        ("mongodb_profile.0.password", "mongodbProfile.password"),
        ("mongodb_profile.0.replica_set", "mongodbProfile.replicaSet"),
        (
            "mongodb_profile.0.host_addresses",
            "mongodbProfile.hostAddresses",
        ),
    ];
    mask_changes(cx, request, &settings)
}

/// Deletes a private connection's routes with it.
#[hook(fields("deletion_policy"))]
pub fn force_if_asked(cx: &mut Context, request: &mut Request) -> Result<()> {
    tfsmith_google::hooks::force_by_policy(cx, request)
}

/// Reads the object until its state is none of `passing`, and gives that state if it is `sound`.
fn settled_state(cx: &mut Context, passing: &[&str], sound: &[&str]) -> Result<String> {
    let _waiting = cx.begin_wait();
    let mut backoff = Backoff::default();
    loop {
        let object = cx.fetch()?.context("the object does not exist")?;
        let state = object.text("state");
        if sound.contains(&state) {
            return Ok(state.to_owned());
        }
        let errors = object.get("error").or(object.get("errors"));
        let errors = errors
            .map(|errors| format!(": {errors}"))
            .unwrap_or_default();
        ensure!(passing.contains(&state), "the state is {state:?}{errors}");
        backoff
            .wait(cx)
            .with_context(|| format!("the state is still {state}"))?;
    }
}

/// A private connection can fail after its operation has succeeded.
#[hook(json("state"))]
pub fn await_connection(cx: &mut Context) -> Result<()> {
    settled_state(cx, &["CREATING"], &["CREATED"]).map(drop)
}

/// [`await_connection`] after a create.
#[hook(json("state"))]
pub fn await_new_connection(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    await_connection(cx)
}

fn stream_state(cx: &mut Context) -> Result<String> {
    settled_state(
        cx,
        &["STARTING", "DRAINING"],
        &["NOT_STARTED", "RUNNING", "PAUSED"],
    )
}

/// A stream takes no change while it starts or drains.
#[hook(json("state"))]
pub fn await_stream(cx: &mut Context) -> Result<()> {
    stream_state(cx).map(drop)
}

/// [`await_stream`] before an update.
#[hook(json("state"))]
pub fn await_stream_before(cx: &mut Context, _request: &mut Request) -> Result<()> {
    await_stream(cx)
}

/// [`await_stream`] after an update.
#[hook(json("state"))]
pub fn await_stream_after(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    await_stream(cx)
}

/// A create ignores the state, so an update starts the stream.
#[hook(fields("desired_state"), json("state"))]
pub fn start_if_desired(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let state = stream_state(cx)?;
    if ["", state.as_str()].contains(&cx.text("desired_state")) {
        return Ok(());
    }
    cx.standard_update()
}

/// A stream is started and paused by a write to its state.
#[hook(fields("desired_state"))]
pub fn send_desired_state(cx: &mut Context, body: &mut Json) -> Result<()> {
    if cx.has_change("desired_state") {
        body.set("state", cx.text("desired_state"));
    }
    Ok(())
}

/// A stream must run before it can pause, and never returns to `NOT_STARTED`.
#[hook(fields("desired_state"))]
pub fn check_desired_state(_client: &Client, plan: &mut Plan) -> Result<()> {
    let desired = plan.get("desired_state");
    if !desired.is_known() || !plan.has_change("desired_state") {
        return Ok(());
    }
    let allowed: &[&str] = match plan.prior("desired_state").as_str() {
        _ if plan.is_create() => &["NOT_STARTED", "RUNNING"],
        "NOT_STARTED" => &["RUNNING"],
        _ => &["RUNNING", "PAUSED"],
    };
    let desired = desired.as_str();
    ensure!(
        allowed.contains(&desired),
        "desired_state can now be set to {}, not to {desired:?}",
        allowed.join(" or ")
    );
    Ok(())
}

fn short_dataset_id(id: &str) -> String {
    let path = id.find("projects/").map_or(id, |start| &id[start..]);
    match match_form("projects/{{%project}}/datasets/{{dataset}}", path).as_deref() {
        Some([(_, project), (_, dataset)]) => format!("{project}:{dataset}"),
        _ => id.to_owned(),
    }
}

/// The API takes only `project:dataset`, and a dataset's own id is a path.
#[hook]
pub fn send_dataset_id(_site: &Site, value: &Value) -> Result<Json> {
    Ok(short_dataset_id(value.as_str()).into())
}

/// Sees no change between the two forms of a dataset's id.
#[hook]
pub fn same_dataset(change: &Change) -> bool {
    change.old.as_str() == short_dataset_id(change.new.as_str())
}

/// The order of Salesforce objects means nothing to the API.
#[hook(fields(
    "source_config.salesforce_source_config.include_objects.objects",
    "source_config.salesforce_source_config.exclude_objects.objects"
))]
pub fn keep_order_of_objects(_client: &Client, plan: &mut Plan) -> Result<()> {
    for objects in [
        "source_config.0.salesforce_source_config.0.include_objects.0.objects",
        "source_config.0.salesforce_source_config.0.exclude_objects.0.objects",
    ] {
        if plan.has_change(objects) && is_reordered(plan.prior(objects), plan.get(objects)) {
            plan.keep_prior(objects)?;
        }
    }
    Ok(())
}

fn is_reordered(old: &Value, new: &Value) -> bool {
    let sorted = |list: &Value| {
        let mut contents: Vec<_> = list.items().iter().map(identified_by_content).collect();
        contents.sort_unstable();
        contents
    };
    new.is_known() && sorted(old) == sorted(new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_a_dataset_id_becomes_the_short_one() {
        for id in [
            "p:d",
            "projects/p/datasets/d",
            "https://example.test/v2/projects/p/datasets/d",
        ] {
            assert_eq!(short_dataset_id(id), "p:d");
        }
    }

    #[test]
    fn a_switch_that_state_lacks_changes_only_when_it_is_turned_on() {
        let hides = |old: Value, new: Value| keep_unset_switch(&Change::at("", &old, &new));
        assert!(hides(Value::Null, false.into()));
        assert!(hides(Value::Null, Value::Unknown));
        assert!(!hides(Value::Null, true.into()));
        assert!(!hides(false.into(), Value::Unknown));
    }

    #[test]
    fn objects_are_reordered_only_while_each_keeps_its_fields() {
        let (lead, case) = (
            json!({"object_name": "Lead"}),
            json!({"object_name": "Case"}),
        );
        let narrowed = json!({"object_name": "Lead", "fields": [{"name": "Id"}]});
        let old = from_json(&json!([lead, case]));
        assert!(is_reordered(&old, &from_json(&json!([case, lead]))));
        assert!(!is_reordered(&old, &from_json(&json!([case, narrowed]))));
        assert!(!is_reordered(&old, &from_json(&json!([case]))));
        assert!(!is_reordered(&Value::Null, &Value::Unknown));
    }
}
