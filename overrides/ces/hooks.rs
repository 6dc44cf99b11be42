//! An app's root agent as a resource of its own, since the agent cannot exist before the app.

use tfsmith_rest::hook::prelude::*;

const APP: &str = "projects/{{project}}/locations/{{location}}/apps/{{app_id}}";

fn agent_name(cx: &Context) -> Result<String> {
    match cx.text("agent_id") {
        name if name.contains('/') => Ok(name.to_owned()),
        id => Ok(format!("{}/agents/{id}", cx.fill(APP)?)),
    }
}

fn write_root_agent(cx: &Context, agent: Option<&str>) -> Result<()> {
    let _lock = cx.lock_resource()?;
    let url = format!("{APP}?updateMask=rootAgent");
    cx.call(Method::Patch, &url, json!({"rootAgent": agent}))
        .map(drop)
}

/// The association is one field of the app.
#[hook(fields("location", "app_id", "agent_id"))]
pub fn set_root_agent(cx: &mut Context) -> Result<()> {
    let agent = agent_name(cx)?;
    write_root_agent(cx, Some(&agent))?;
    cx.set_id(agent);
    Ok(())
}

/// Empties that field, unless the app is gone already.
#[hook(fields("location", "app_id"))]
pub fn clear_root_agent(cx: &mut Context) -> Result<()> {
    match write_root_agent(cx, None) {
        Err(error) if ApiError::is(&error, 404) => Ok(()),
        outcome => outcome,
    }
}

/// The association is gone once the app has another root agent, or none.
#[hook(fields("agent_id"))]
pub fn gone_unless_root(cx: &mut Context, app: &mut Json) -> Result<()> {
    if app.text("rootAgent") != agent_name(cx)? {
        *app = Json::Null;
    }
    Ok(())
}
