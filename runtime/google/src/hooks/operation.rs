//! Long-running operations.

use tfsmith_rest::NoAnswer;
use tfsmith_rest::hook::prelude::*;

use crate::platform::status_message;

/// A new operation may be unknown for a while to the server that is asked about it.
const ABSENCES_FORGIVEN: u32 = 20;

/// Waits for a `google.longrunning.Operation`, and gives its `response`.
/// In the template `url`, `{{op_id}}` stands for the operation's name.
#[hook]
pub fn wait_for_operation(cx: &Context, reply: &Json, url: &str) -> Result<Json> {
    let name = reply.text("name");
    if name.is_empty() {
        return Ok(reply.clone());
    }
    // The name comes from the server, so it is no template and cannot choose the host.
    let url = match url.split_once("{{op_id}}") {
        Some((before, after)) => cx.url(before)? + name + &cx.fill(after)?,
        None => cx.url(url)?,
    };
    let finished = poll_operation(cx, reply, &Request::new(Method::Get, url), |operation| {
        operation["done"] == true || !operation["error"].is_null()
    })?;
    let error = &finished["error"];
    if !error.is_null() {
        let message = status_message(error).unwrap_or_else(|| error.to_string());
        bail!(
            "the operation {name} failed with code {}: {message}",
            error["code"]
        );
    }
    Ok(finished.get("response").cloned().unwrap_or(json!({})))
}

/// Waits for an operation of the older kind, which has a `selfLink` and ends with `status: DONE`.
#[hook]
pub fn wait_for_linked_operation(cx: &Context, reply: &Json) -> Result<Json> {
    let (name, link) = (reply.text("name"), reply.text("selfLink"));
    // The link often names another host than the endpoint, and must not choose where credentials go.
    let base = cx.url("")?;
    let version = base.trim_end_matches('/').rsplit('/').next();
    let path = version.and_then(|version| link.split_once(&format!("/{version}/")));
    let (_, path) =
        path.with_context(|| format!("the operation {name} has no link below {base}"))?;
    let request = Request::new(Method::Get, base + path);
    let finished = poll_operation(cx, reply, &request, |operation| {
        operation["status"] == "DONE"
    })?;
    let errors = finished.items("error.errors").iter();
    let messages: Vec<_> = errors.map(|error| error.text("message")).collect();
    ensure!(
        finished["error"].is_null(),
        "the operation {name} failed: {}",
        messages.join("; ")
    );
    Ok(finished)
}

/// Sends `request` until it gives a finished operation. `started` may be one already.
pub fn poll_operation(
    cx: &Context,
    started: &Json,
    request: &Request,
    is_finished: impl Fn(&Json) -> bool,
) -> Result<Json> {
    if is_finished(started) {
        return Ok(started.clone());
    }
    let what = format!("the operation {}", started.text("name"));
    let mut absences = 0;
    cx.poll_for(&what, || match cx.send(request) {
        Ok(latest) => Ok(Some(latest).filter(&is_finished)),
        Err(error) if !ApiError::is(&error, 404) => Err(error),
        Err(_) if absences < ABSENCES_FORGIVEN => {
            absences += 1;
            Ok(None)
        }
        // With its status, this would pass for news that the object itself is gone.
        Err(error) => Err(NoAnswer::lost(format!("cannot find {what}: {error:#}")).into()),
    })
}
