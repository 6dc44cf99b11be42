/* Copied by tfsmith. Edit overrides/serviceusage/hooks/services.rs instead. */ //! A project's services, which share their requests as the API's quota is small.

use std::collections::BTreeSet;

use tfsmith_google::batching;
use tfsmith_google::hooks::{
    RESOURCE_MANAGER, disable_service, enable_services, enabled_services, endpoint_of, last_segment,
};
use tfsmith_rest::escape_segment;
use tfsmith_rest::hook::prelude::*;

/// A service is named by its domain.
#[hook]
pub fn validate_service(value: &Value) -> Result<()> {
    let name = value.as_str();
    ensure!(
        name.contains('.') && !name.contains('/'),
        "expected a domain such as \"pubsub.googleapis.com\", got {name:?}"
    );
    ensure!(
        name != "bigquery-json.googleapis.com",
        "{name} is now called bigquery.googleapis.com"
    );
    Ok(())
}

/// Enables those services of the batch that are not yet.
#[hook]
pub fn enable_in_batch(cx: &mut Context) -> Result<()> {
    let (project, service) = (project_id(cx)?, cx.text("service").to_owned());
    batching::join(cx, &format!("enable services of {project}"), service)?.send(|services| {
        let enabled = enabled_services(cx, &project)?;
        let missing = services.iter().filter(|own| !enabled.contains(*own));
        let missing = BTreeSet::from_iter(missing.map(String::as_str));
        match missing.is_empty() {
            true => Ok(()),
            false => enable_services(cx, &project, &Vec::from_iter(missing)),
        }
    })?;
    cx.set("project", project)
}

/// Reads by the project's list. A create has just seen that, and an update changes nothing there.
#[hook]
pub fn read_in_batch(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.skip();
    if cx.config("service").is_null() && !read_service(cx)? {
        cx.set_id("");
    }
    Ok(())
}

/// A service that is not enabled is no error, and has no attributes.
#[hook]
pub fn look_up_service(cx: &mut Context) -> Result<()> {
    cx.refresh_id()?;
    if !read_service(cx)? {
        cx.set_id("");
    }
    Ok(())
}

/// Leaves the service enabled unless the user has asked otherwise.
#[hook]
pub fn disable_if_wanted(cx: &mut Context) -> Result<()> {
    if !cx.get("disable_on_destroy").as_bool() {
        return Ok(());
    }
    let dependents = cx.get("disable_dependent_services").as_bool();
    match disable_service(cx, &project_id(cx)?, cx.text("service"), dependents) {
        Err(error) if ApiError::is_absence(&error) => Ok(()),
        outcome => outcome,
    }
}

fn project_id(cx: &Context) -> Result<String> {
    let project = cx.placeholder("project")?;
    Ok(last_segment(&project).to_owned())
}

/// Tells whether the service is enabled.
fn read_service(cx: &mut Context) -> Result<bool> {
    let project = project_id(cx)?;
    let turn = batching::join(cx, &format!("list services of {project}"), ())?;
    let enabled = turn.send(|_| match services_of_live_project(cx, &project) {
        Err(error) if ApiError::is_absence(&error) => Ok(BTreeSet::new()),
        outcome => outcome,
    })?;
    cx.set("project", project)?;
    Ok(enabled.contains(cx.text("service")))
}

/// A deleted project has none, whatever its list says.
fn services_of_live_project(cx: &Context, project: &str) -> Result<BTreeSet<String>> {
    let url = format!(
        "{}projects/{}",
        endpoint_of(cx, &RESOURCE_MANAGER)?,
        escape_segment(project)
    );
    match cx
        .send(&Request::new(Method::Get, url))?
        .text("lifecycleState")
    {
        "DELETE_REQUESTED" => Ok(BTreeSet::new()),
        _ => enabled_services(cx, project),
    }
}

#[test]
fn a_service_is_a_domain_that_has_not_been_renamed() {
    let is_valid = |name: &str| validate_service(&name.into()).is_ok();
    assert!(is_valid("api.example.com"));
    assert!(!is_valid("pubsub") && !is_valid("bigquery-json.googleapis.com"));
    assert!(!is_valid("services/api.example.com"));
}
