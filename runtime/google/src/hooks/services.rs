//! Enabling and disabling a project's APIs.

use std::collections::BTreeSet;

use tfsmith_plugin::Error;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::error_mentions;
use tfsmith_rest::{Service, escape_segment};

use super::billing::bill_owner;
use super::{PAGING, endpoint_of, wait_for_operation};
use crate::links::last_segment;

/// The API that enables the others.
pub static SERVICE_USAGE: Service = Service {
    name: "service_usage",
    base_url: "https://serviceusage.googleapis.com/v1/",
    ..Service::DEFAULT
};

/// The most services that one request may enable.
const BATCH_SIZE: usize = 20;

const REFUSALS_FORGIVEN: u32 = 3;

/// Waits for an operation of Service Usage. Just after that API was enabled, some of its servers
/// still say that it is not.
#[hook]
pub fn wait_while_api_starts(cx: &Context, reply: &Json) -> Result<Json> {
    let url = endpoint_of(cx, &SERVICE_USAGE)? + "{{op_id}}";
    let is_early = |error: &ApiError| error_mentions(error, 403, "has not been used in project");
    let mut refusals = 0;
    cx.poll_for("the operation", || {
        match wait_for_operation(cx, reply, &url) {
            Err(error)
                if refusals < REFUSALS_FORGIVEN && ApiError::of(&error).is_some_and(is_early) =>
            {
                refusals += 1;
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    })
}

/// The names of the services that are enabled in a project.
pub fn enabled_services(cx: &Context, project: &str) -> Result<BTreeSet<String>> {
    let first = request(cx, Method::Get, project, "")?
        .with_query("fields", "services/name,nextPageToken")
        .with_query("filter", "state:ENABLED")
        .with_query("pageSize", 200);
    (cx.items(first, PAGING, "services"))
        .map(|service| Ok(last_segment(service?.text("name")).to_owned()))
        .collect()
}

/// Enables services, and waits until the project's list has them all.
pub fn enable_services(cx: &Context, project: &str, services: &[&str]) -> Result<()> {
    for batch in services.chunks(BATCH_SIZE) {
        let (method, body) = match batch {
            [only] => (format!("/{}:enable", escape_segment(only)), json!({})),
            _ => (":batchEnable".to_owned(), json!({ "serviceIds": batch })),
        };
        change(cx, project, &method, body)
            .with_context(|| format!("cannot enable {} in {project}", batch.join(", ")))?;
    }
    cx.poll(|| {
        let enabled = enabled_services(cx, project)?;
        Ok(match services.iter().find(|own| !enabled.contains(**own)) {
            Some(service) => Progress::pending(format!("{service} is not listed as enabled")),
            None => Progress::Done,
        })
    })
}

/// Disables a service. The API refuses while an enabled one depends on it, unless that is to go too.
pub fn disable_service(cx: &Context, project: &str, service: &str, dependents: bool) -> Result<()> {
    let body = match dependents {
        true => json!({ "disableDependentServices": true }),
        false => json!({}),
    };
    let method = format!("/{}:disable", escape_segment(service));
    change(cx, project, &method, body)
        .with_context(|| format!("cannot disable {service} in {project}"))
}

fn request(cx: &Context, method: Method, project: &str, rest: &str) -> Result<Request> {
    let (base, project) = (endpoint_of(cx, &SERVICE_USAGE)?, escape_segment(project));
    let mut request = Request::new(method, format!("{base}projects/{project}/services{rest}"));
    bill_owner(cx, &mut request)?;
    Ok(request)
}

fn change(cx: &Context, project: &str, method: &str, body: Json) -> Result<()> {
    let request = request(cx, Method::Post, project, method)?.with_body(body);
    cx.poll(|| {
        let outcome = (cx.send(&request)).and_then(|reply| wait_while_api_starts(cx, &reply));
        match outcome {
            Err(error) if may_pass(&error) => Ok(Progress::pending(format!("{error:#}"))),
            outcome => outcome.map(|_| Progress::Done),
        }
    })
}

/// Changes to services that depend on each other get in each other's way.
fn may_pass(error: &Error) -> bool {
    match ApiError::of(error) {
        Some(error) => {
            error_mentions(
                error,
                400,
                "Another activation or deactivation is in progress",
            ) || (matches!(error.status, 400 | 412)
                && error.message == "Precondition check failed.")
        }
        None => {
            let said = format!("{error:#}");
            said.contains("encountered internal error") && said.contains("160009")
        }
    }
}

#[test]
fn a_clash_with_another_change_may_pass_and_a_wrong_name_may_not() {
    let refusal = |status, message| may_pass(&ApiError::new(status, message).into());
    assert!(refusal(
        400,
        "Another activation or deactivation is in progress for: a, b"
    ));
    assert!(refusal(412, "Precondition check failed."));
    assert!(may_pass(&anyhow!(
        "the operation encountered internal error: type 160009"
    )));
    assert!(!refusal(
        403,
        "Not found or permission denied for service(s): a"
    ));
    assert!(!may_pass(&anyhow!(
        "the operation failed: billing must be enabled"
    )));
}
