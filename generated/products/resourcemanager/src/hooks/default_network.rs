/* Copied by tfsmith. Edit overrides/resourcemanager/hooks/default_network.rs instead. */ //! The network that every new project gets, and that only a delete can do away with.

use tfsmith_google::hooks::{
    COMPUTE, PAGING, SERVICE_USAGE, enable_services, endpoint_of, poll_operation,
};
use tfsmith_rest::escape_segment;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::pause_after;

use super::project_billing::is_api_disabled;

/// Asks about a project that does not exist: the refusal tells whether the caller can use Service Usage.
pub(super) fn ensure_may_enable_services(cx: &Context) -> Result<()> {
    let url = endpoint_of(cx, &SERVICE_USAGE)?
        + "projects/00000000000/services/serviceusage.googleapis.com";
    match cx.send(&Request::new(Method::Get, url)) {
        Err(error) if ApiError::of(&error).is_some_and(is_api_disabled) => {
            Err(error.context("`auto_create_network = false` needs the Service Usage API"))
        }
        _ => Ok(()),
    }
}

pub(super) fn delete(cx: &mut Context) -> Result<()> {
    enable_services(cx, cx.text("project_id"), &["compute.googleapis.com"])?;
    match delete_with_firewalls(cx) {
        // Compute Engine may not know yet that it is enabled.
        Err(error) if ApiError::is(&error, 403) => {
            pause_after(cx, &mut Json::Null, 15)?;
            delete_with_firewalls(cx)
        }
        outcome => outcome,
    }
}

fn delete_with_firewalls(cx: &Context) -> Result<()> {
    let global = endpoint_of(cx, &COMPUTE)? + "projects/{{project_id}}/global";
    // An organization's policy can keep it from being made.
    let Some(network) = cx.find(&format!("{global}/networks/default"))? else {
        return Ok(());
    };
    let filter = format!("network eq {}", network.text("selfLink"));
    let list = cx.request(Method::Get, &format!("{global}/firewalls"))?;
    let firewalls = cx.items(list.with_query("filter", filter), PAGING, "items");
    for firewall in firewalls.collect::<Result<Vec<_>>>()? {
        let path = format!("firewalls/{}", escape_segment(firewall.text("name")));
        delete_and_wait(cx, &global, &path)?;
    }
    delete_and_wait(cx, &global, "networks/default")
}

fn delete_and_wait(cx: &Context, global: &str, path: &str) -> Result<()> {
    let started = match cx.call(Method::Delete, &format!("{global}/{path}"), Json::Null) {
        Err(error) if ApiError::is_absence(&error) => return Ok(()),
        outcome => outcome?,
    };
    let url = format!(
        "{global}/operations/{}",
        escape_segment(started.text("name"))
    );
    let poll = cx.request(Method::Get, &url)?;
    let finished = poll_operation(cx, &started, &poll, |own| own["status"] == "DONE")?;
    ensure!(
        finished["error"].is_null(),
        "cannot delete {path}: {}",
        finished["error"]
    );
    Ok(())
}
