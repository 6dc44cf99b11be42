/* Copied by tfsmith. Edit overrides/compute/hooks/operation.rs instead. */ //! Compute Engine's operations, which live in a zone, a region, a project or an organization.

use tfsmith_google::hooks::{last_segment, poll_operation};
use tfsmith_rest::hook::prelude::*;

use super::links::{named_in, request_to};

/// Waits for an operation of a project, and gives it as it ended.
#[hook]
pub fn wait_for_compute_operation(cx: &Context, reply: &Json) -> Result<Json> {
    succeeded(await_in_project(cx, reply)?)
}

/// The operation as it ended, well or not.
pub(super) fn await_in_project(cx: &Context, started: &Json) -> Result<Json> {
    await_end(cx, started, |name| {
        let project = match named_in(started.text("selfLink"), "projects") {
            Some(project) => project.to_owned(),
            None => cx.placeholder("project")?,
        };
        let place = match (started.text("zone"), started.text("region")) {
            ("", "") => "global".to_owned(),
            ("", region) => format!("regions/{}", last_segment(region)),
            (zone, _) => format!("zones/{}", last_segment(zone)),
        };
        request_to(
            cx,
            Method::Get,
            &format!("projects/{project}/{place}/operations/{name}"),
        )
    })
}

/// `locate` gives the request for the operation of a name. It runs only if there is need to ask.
fn await_end(
    cx: &Context,
    started: &Json,
    locate: impl FnOnce(&str) -> Result<Request>,
) -> Result<Json> {
    let is_over = |operation: &Json| !matches!(operation.text("status"), "PENDING" | "RUNNING");
    if is_over(started) {
        return Ok(started.clone());
    }
    let request = locate(last_segment(started.text("name")))?;
    poll_operation(cx, started, &request, |operation| {
        operation["status"] == "DONE"
    })
}

pub(super) fn succeeded(operation: Json) -> Result<Json> {
    let error = &operation["error"];
    if error.is_null() {
        return Ok(operation);
    }
    let causes: Vec<_> = error.items("errors").iter().flat_map(explain).collect();
    let name = operation.text("name");
    ensure!(!causes.is_empty(), "the operation {name} failed: {error}");
    bail!("the operation {name} failed: {}", causes.join("\n"))
}

/// An error's message, and the details that tell a user what to do about it.
fn explain(error: &Json) -> Vec<String> {
    let mut lines = vec![error.text("message").to_owned()];
    for detail in error.items("errorDetails") {
        if let Some(quota) = detail.get("quotaInfo") {
            lines.push(format!("quota: {quota}"));
        }
        lines.extend(
            ["localizedMessage.message", "help.links.0.url"]
                .map(|path| detail.text(path).to_owned()),
        );
    }
    lines.retain(|line| !line.is_empty());
    lines.dedup();
    lines
}

/// Sends a write, and waits for its operation.
pub(super) fn perform(cx: &Context, request: &Request) -> Result<()> {
    wait_for_compute_operation(cx, &cx.send(request)?).map(drop)
}

/// As [`perform`], for a step of a delete. Gives false if its object is gone already.
pub(super) fn perform_if_present(cx: &Context, request: &Request) -> Result<bool> {
    match cx.send(request) {
        Err(error) if ApiError::is(&error, 404) => Ok(false),
        started => wait_for_compute_operation(cx, &started?).map(|_| true),
    }
}

/// The end of an operation that is filed under an organization, a folder or a policy.
pub(super) fn await_below(
    cx: &Context,
    started: &Json,
    parent: impl FnOnce() -> Result<String>,
) -> Result<Json> {
    await_end(cx, started, |name| {
        let request = request_to(
            cx,
            Method::Get,
            &format!("locations/global/operations/{name}"),
        )?;
        Ok(request.with_query("parentId", parent()?))
    })
}

/// Waits for an operation that is filed under what the attribute `parent` names.
#[hook]
pub fn wait_below(cx: &mut Context, reply: &mut Json, parent: Field) -> Result<()> {
    *reply = await_below(cx, reply, || Ok(cx.text(parent).to_owned()))?;
    succeeded(reply.clone()).map(drop)
}

/// As [`wait_below`], for a create: one that failed leaves nothing in state.
#[hook]
pub fn wait_for_create_below(cx: &mut Context, reply: &mut Json, parent: Field) -> Result<()> {
    *reply = await_below(cx, reply, || Ok(cx.text(parent).to_owned()))?;
    forget_if_failed(cx, reply)
}

/// The operations on a security policy's parts are filed under the policy's own parent.
#[hook(fields("policy_id"))]
pub fn wait_below_policy_parent(cx: &mut Context, reply: &mut Json) -> Result<()> {
    let ended = await_below(cx, reply, || {
        let policy = cx.call(Method::Get, "{{policy_id}}", Json::Null)?;
        Ok(policy.text("parent").to_owned())
    });
    *reply = match ended {
        // The parts of a policy go with it.
        Err(error) if ApiError::is(&error, 404) && !cx.is_new() => return Ok(()),
        ended => ended?,
    };
    if cx.is_new() {
        forget_if_failed(cx, reply)
    } else {
        succeeded(reply.clone()).map(drop)
    }
}

/// The server numbers a new policy, and tells the number only as its operation's target.
#[hook(fields("parent"))]
pub fn wait_for_numbered_policy(cx: &mut Context, reply: &mut Json, number: Field) -> Result<()> {
    let is_operation = !reply.text("status").is_empty();
    if !is_operation {
        return Ok(());
    }
    // So far the id is made of the operation's own name or number.
    cx.set_id("");
    let learn = |cx: &mut Context, operation: &Json| match operation.text("targetId") {
        "" => Ok(()),
        target => cx.set(number, target).and_then(|()| cx.refresh_id()),
    };
    learn(cx, reply)?;
    wait_for_create_below(cx, reply, "parent")?;
    learn(cx, reply)?;
    ensure!(
        !cx.id().is_empty(),
        "the operation names no policy, so one may exist without being in state"
    );
    Ok(())
}

pub(super) fn forget_if_failed(cx: &mut Context, ended: &Json) -> Result<()> {
    succeeded(ended.clone())
        .map(drop)
        .inspect_err(|_| cx.set_id(""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_shows_each_cause_and_its_help() {
        let help = json!([{"help": {"links": [{"url": "https://example.com/quota"}]}}]);
        let errors = json!([{"message": "no room", "errorDetails": help}, {"message": "no key"}]);
        let error = succeeded(json!({"name": "op", "error": {"errors": errors}})).unwrap_err();
        assert_eq!(
            error.to_string(),
            "the operation op failed: no room\nhttps://example.com/quota\nno key"
        );
    }
}
