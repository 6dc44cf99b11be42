//! Entitlements and settings.

use tfsmith_rest::hook::prelude::*;

/// A principal that no longer exists cannot be granted anything.
#[hook]
pub fn refuse_deleted_principal(value: &Value) -> Result<()> {
    ensure!(
        !value.as_str().starts_with("deleted:"),
        "{:?} is a deleted principal",
        value.as_str()
    );
    Ok(())
}

/// The API may give an entitlement that needs no approval an empty workflow, which would plan a replacement.
#[hook(json("approvalWorkflow.manualApprovals"))]
pub fn read_approval_workflow(site: &Site, json: &Json) -> Result<Value> {
    if json["manualApprovals"].is_empty() {
        Ok(Value::Null)
    } else {
        site.flatten(json)
    }
}

/// The settings are always there.
#[hook]
pub fn create_by_update(cx: &mut Context) -> Result<()> {
    cx.refresh_id()?;
    cx.standard_update()
}

/// Even the first write of the settings needs their etag.
#[hook(json("etag"))]
pub fn send_current_etag(cx: &mut Context, request: &mut Request) -> Result<()> {
    let mut settings = cx.call(
        Method::Get,
        "{{parent}}/locations/{{location}}/settings",
        Json::Null,
    )?;
    if let Some(etag) = settings.get_mut("etag") {
        request.body.set("etag", etag.take());
    }
    Ok(())
}
