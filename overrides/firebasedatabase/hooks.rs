//! Instances, which are disabled and enabled by methods of their own.

use tfsmith_rest::hook::prelude::*;

const INSTANCE: &str = "projects/{{project}}/locations/{{region}}/instances/{{instance_id}}";

/// A new instance is active.
#[hook(fields("desired_state"))]
pub fn disable_if_desired(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    if cx.text("desired_state") == "DISABLED" {
        act(cx, "disable")?;
    }
    Ok(())
}

/// The API has no update, and only the state can change.
#[hook(fields("desired_state", "state"))]
pub fn switch_instead(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.skip();
    match cx.text("desired_state") {
        desired if desired.is_empty() || desired == cx.text("state") => Ok(()),
        "ACTIVE" => act(cx, "reenable"),
        "DISABLED" => act(cx, "disable"),
        other => bail!("desired_state is {other:?}, and must be ACTIVE or DISABLED"),
    }
}

/// An active instance cannot be deleted.
#[hook(fields("state"))]
pub fn disable_first(cx: &mut Context, _request: &mut Request) -> Result<()> {
    if cx.text("state") == "ACTIVE" {
        act(cx, "disable")?;
    }
    Ok(())
}

fn act(cx: &Context, verb: &str) -> Result<()> {
    cx.call(Method::Post, &format!("{INSTANCE}:{verb}"), Json::Null)
        .map(drop)
}
