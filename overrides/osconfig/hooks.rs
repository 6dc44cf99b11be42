//! Patch deployments.

use tfsmith_rest::hook::prelude::*;

/// The API wants a schedule's frequency spelled out, and turns GooGet on by an empty object.
#[hook(json(
    "recurringSchedule.monthly",
    "recurringSchedule.weekly",
    "patchConfig.goo.enabled"
))]
pub fn encode_deployment(_cx: &mut Context, body: &mut Json) -> Result<()> {
    if let Some(schedule) = body
        .at_mut("recurringSchedule")
        .filter(|schedule| schedule.is_object())
    {
        let period = ["monthly", "weekly"]
            .into_iter()
            .find(|period| !schedule[period].is_null());
        schedule.set("frequency", period.unwrap_or("daily").to_uppercase());
    }
    if body.remove("patchConfig.goo.enabled") != true {
        body.remove("patchConfig.goo");
    }
    Ok(())
}

/// Settings that the API gives as an empty object are still blocks.
#[hook(json("patchConfig.goo.enabled", "patchConfig.yum.minimal"))]
pub fn decode_deployment(_cx: &mut Context, body: &mut Json) -> Result<()> {
    if body.at("patchConfig.goo").is_object() {
        body.set("patchConfig.goo.enabled", true);
    }
    if *body.at("patchConfig.yum") == json!({}) {
        body.set("patchConfig.yum.minimal", false);
    }
    Ok(())
}
