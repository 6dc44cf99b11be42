//! Rules, their deployments and their retrohunts.

use tfsmith_rest::hook::prelude::*;

/// The policy `FORCE` deletes what the object holds too.
#[hook(fields("deletion_policy"))]
pub fn force_by_policy(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.text("deletion_policy") == "FORCE" {
        request.set_query("force", true);
    }
    Ok(())
}

/// The operation's metadata names the new retrohunt, and so may its result.
#[hook(fields("retrohunt"))]
pub fn note_retrohunt(cx: &mut Context, result: &mut Json) -> Result<()> {
    let name = cx
        .reply()
        .at("metadata.retrohunt")
        .as_str()
        .unwrap_or(result.text("name"));
    if let Some((_, id)) = name.rsplit_once('/') {
        cx.set("retrohunt", id.to_owned())?;
    }
    ensure!(
        !cx.text("retrohunt").is_empty(),
        "the API does not name the new retrohunt"
    );
    cx.refresh_id()
}

/// Every rule has a deployment, and the API refuses to set a field to the value that it has.
#[hook(fields("enabled", "alerting", "archived", "run_frequency"))]
pub fn adopt_deployment(cx: &mut Context) -> Result<()> {
    let url = cx.resource()?.create.url;
    let current = cx.call(Method::Get, url, Json::Null)?;
    let mut request = cx.request(Method::Patch, url)?.with_body(json!({}));
    for switch in ["enabled", "alerting", "archived"] {
        let wanted = cx.get(switch).as_bool();
        if wanted != (current[switch] == true) {
            request.body.set(switch, wanted);
            request.add_mask(switch);
        }
    }
    let frequency = cx.text("run_frequency");
    if !frequency.is_empty() && frequency != current.text("runFrequency") {
        request.body.set("runFrequency", frequency);
        request.add_mask("runFrequency");
    }
    if !request.mask.is_empty() {
        cx.send(&request)?;
    }
    cx.refresh_id()
}

/// A run frequency cannot be cleared.
#[hook(fields("run_frequency"))]
pub fn keep_run_frequency(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.text("run_frequency").is_empty() {
        request.remove_mask("runFrequency");
    }
    Ok(())
}
