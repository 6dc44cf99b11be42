/* Copied by tfsmith. Edit overrides/monitoring/hooks/uptime.rs instead. */ //! Uptime checks.

use tfsmith_rest::hook::prelude::*;

/// The server starts a path with a slash.
#[hook]
pub fn same_path(change: &Change) -> bool {
    change.old.as_str().strip_prefix('/') == Some(change.new.as_str())
}

/// The server adds the project to a monitored resource's labels.
#[hook]
pub fn keep_project_label(change: &Change) -> bool {
    matches!(change.kind, ChangeKind::Entry(key) if key.ends_with("project_id"))
        && change.new.is_empty()
        && !change.old.is_empty()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_that_names_a_project_may_be_left_out() {
        let hides = |key, new: Value| {
            let old = Value::from("shop");
            let mut change = Change::at("", &old, &new);
            change.kind = ChangeKind::Entry(key);
            keep_project_label(&change)
        };
        assert!(hides("project_id", Value::Null));
        assert!(hides("host_project_id", Value::Null));
        assert!(!hides("project_id", "other".into()));
        assert!(!hides("host", Value::Null));
    }
}
