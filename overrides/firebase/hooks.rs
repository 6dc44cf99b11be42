//! Projects and their apps.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::pause_after;

/// Firebase can be added to a project only once, and never taken away.
#[hook]
pub fn adopt_enabled_project(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.find("projects/{{project}}")?.is_some() {
        request.skip();
    }
    Ok(())
}

/// Removes an app for good, with no time of grace, if its policy says so in as many words.
#[hook(fields("name", "deletion_policy"))]
pub fn remove_app(cx: &mut Context) -> Result<()> {
    if cx.text("deletion_policy") != "DELETE" {
        return Ok(());
    }
    match cx.call(Method::Post, "{{name}}:remove", json!({"immediate": true})) {
        Err(error) if ApiError::is_absence(&error) => Ok(()),
        operation => {
            let mut removed = cx.wait(&operation?)?;
            pause_after(cx, &mut removed, 5)
        }
    }
}
