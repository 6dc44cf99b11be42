/* Copied by tfsmith. Edit overrides/compute/hooks/managed_group_waits.rs instead. */ //! Waiting for a managed instance group, whose instances take long to come and to go.

use std::time::Duration;

use tfsmith_rest::hook::prelude::*;

use super::links::own_request;
use super::operation::{await_in_project, succeeded};

const DELETE_RETRIES: u32 = 20;
const DELETE_PAUSE: Duration = Duration::from_secs(2);

/// With `wait_for_instances`, waits until the group has the wanted status.
#[hook(fields("wait_for_instances", "wait_for_instances_status"))]
pub fn await_group_instances(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    if !cx.get("wait_for_instances").as_bool() {
        return Ok(());
    }
    let must_be_updated = cx.text("wait_for_instances_status") == "UPDATED";
    let request = own_request(cx, Method::Get)?;
    cx.poll(|| Ok(progress(&cx.send(&request)?["status"], must_be_updated)))
}

fn progress(status: &Json, must_be_updated: bool) -> Progress {
    let lacks = |path| *status.at(path) != true;
    Progress::pending(match () {
        () if lacks("isStable") => "instances are being changed",
        () if !must_be_updated => return Progress::Done,
        () if !lacks("stateful.hasStatefulConfig")
            && lacks("stateful.perInstanceConfigs.allEffective") =>
        {
            "some instances lack their own configuration"
        }
        () if lacks("versionTarget.isReached") => "some instances lack their version",
        () if lacks("allInstancesConfig.effective") => "some instances lack all_instances_config",
        () => return Progress::Done,
    })
}

/// An interrupted create leaves its operation in state, as an error would have the group replaced.
#[hook(fields("operation"))]
pub fn create_resumable_group(cx: &mut Context) -> Result<()> {
    let outcome = cx.standard_create();
    let operation = cx.reply().text("name").to_owned();
    let is_interrupted = outcome.is_err() && cx.data().stop_token().is_cancelled();
    if is_interrupted && !operation.is_empty() && !cx.id().is_empty() {
        return cx.set("operation", operation);
    }
    outcome
}

/// Waits for that operation. However it ended, the read tells whether there is a group.
#[hook(fields("operation", "zone"))]
pub fn resume_group_creation(cx: &mut Context, request: &mut Request) -> Result<()> {
    let name = cx.text("operation");
    if name.is_empty() {
        return Ok(());
    }
    if cx.is_new() {
        request.skip();
        return Ok(());
    }
    let started = json!({"name": name, "zone": cx.placeholder("zone")?, "status": "RUNNING"});
    match await_in_project(cx, &started) {
        // Operations expire.
        Err(error) if !ApiError::is(&error, 404) => Err(error),
        _ => cx.set("operation", ""),
    }
}

/// A delete is refused for a while after the group's autoscaler or backend is gone. It may then
/// outlast its time limit for as long as the group keeps shrinking.
#[hook(fields("target_size", "zone", "name"))]
pub fn delete_shrinking_group(cx: &mut Context) -> Result<()> {
    let request = own_request(cx, Method::Delete)?;
    let mut retries = 0;
    let started = loop {
        match cx.send(&request) {
            Err(error) if ApiError::is_absence(&error) => return Ok(()),
            Err(error) if ApiError::of(&error).is_some() && retries < DELETE_RETRIES => {
                retries += 1;
                cx.sleep(DELETE_PAUSE).map_err(|_| error)?;
            }
            outcome => break outcome?,
        }
    };
    let mut size = cx.get("target_size").as_int();
    loop {
        let error = match await_in_project(cx, &started) {
            Ok(ended) => return succeeded(ended).map(drop),
            Err(error) if ApiError::of(&error).is_some() => return Err(error),
            Err(error) => error,
        };
        let _waiting = cx.begin_wait();
        let group = cx.find("projects/{{project}}/zones/{{zone}}/instanceGroups/{{name}}");
        match group.map(|own| own.and_then(|own| own["size"].as_i64()).unwrap_or(0)) {
            Ok(left) if left < size => size = left,
            _ => return Err(error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stable_group_may_still_be_updating() {
        let mut status = json!({"isStable": true, "allInstancesConfig": {"effective": true}});
        assert_eq!(progress(&status, false), Progress::Done);
        assert_ne!(progress(&status, true), Progress::Done);
        status.set("versionTarget.isReached", true);
        assert_eq!(progress(&status, true), Progress::Done);
        status.set("stateful.hasStatefulConfig", true);
        assert_ne!(progress(&status, true), Progress::Done);
        assert_ne!(progress(&json!({}), false), Progress::Done);
    }
}
