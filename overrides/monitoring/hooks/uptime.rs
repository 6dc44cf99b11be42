//! Uptime checks.

use tfsmith_rest::hook::prelude::*;

/// The server starts a path with a slash.
#[hook]
pub fn same_path(change: &Change) -> bool {
    change.old.as_str().strip_prefix('/') == Some(change.new.as_str())
}

/// The server adds the project to a monitored resource's labels.
#[hook]
pub fn keep_project_label(change: &Change) -> bool {
    change.kind == ChangeKind::Entry("project_id") && change.new.is_empty()
}

/// The API gives a group's id, and users refer to its full name.
#[hook]
pub fn read_group_name(site: &Site, json: &Json) -> Result<Value> {
    let Some(id) = json.as_str() else {
        return Ok(Value::Null);
    };
    Ok((site.fill("projects/{{project}}/groups/")? + id).into())
}

/// The API has one password, however it is given. Its version is for Terraform alone.
#[hook(json("httpCheck.authInfo"))]
pub fn encode_uptime_check(_cx: &mut Context, body: &mut Json) -> Result<()> {
    body.move_to(
        "httpCheck.authInfo.passwordWo",
        "httpCheck.authInfo.password",
    );
    body.remove("httpCheck.authInfo.passwordWoVersion");
    if body.at("httpCheck.authInfo").is_empty() {
        body.remove("httpCheck.authInfo");
    }
    Ok(())
}

/// The API does not say why it refuses to delete a check that is in use.
#[hook]
pub fn delete_uptime_check(cx: &mut Context) -> Result<()> {
    cx.standard_delete().map_err(|error| {
        if ApiError::is(&error, 400) {
            error.context("an alert policy may still use the check")
        } else {
            error
        }
    })
}
