//! Facts about a resource's place that its configuration gives only by the way.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::{Platform, Service};

use crate::platform::Google;

static RESOURCE_MANAGER: Service = Service {
    name: "resource_manager",
    base_url: "https://cloudresourcemanager.googleapis.com/v1/",
    ..Service::DEFAULT
};

/// Sets an attribute to the location in a parent's name.
#[hook]
pub fn locate_by_parent(cx: &mut Context, field: Field, parent: Field) -> Result<()> {
    let name = cx.text(parent).to_owned();
    let location = name
        .split('/')
        .skip_while(|step| *step != "locations")
        .nth(1);
    cx.set(
        field,
        location.with_context(|| format!("{parent} is {name:?}, which names no location"))?,
    )
}

/// The same as an encoder, for an attribute that the request's URL needs.
#[hook]
pub fn locate_before_write(
    cx: &mut Context,
    _body: &mut Json,
    field: Field,
    parent: Field,
) -> Result<()> {
    locate_by_parent(cx, field, parent)
}

/// The same before a request, which then goes to `url`.
#[hook]
pub fn locate_request(
    cx: &mut Context,
    request: &mut Request,
    field: Field,
    parent: Field,
    url: &str,
) -> Result<()> {
    locate_by_parent(cx, field, parent)?;
    request.url = cx.url(url)?;
    Ok(())
}

/// The base URL of another API than the resource's, as the provider's settings have it.
pub fn endpoint_of(cx: &Context, service: &Service) -> Result<String> {
    let google = cx.platform::<Google>()?;
    google.settings.ensure_endpoint_known(service)?;
    Ok(google.base_url(service))
}

/// The number of a project that is given by its id or its number.
pub fn project_number(cx: &Context, project: &str) -> Result<String> {
    if project.parse::<u64>().is_ok() {
        return Ok(project.to_owned());
    }
    ensure!(
        !project.contains(['/', '?', '#', '%', '\\']) && !project.starts_with('.'),
        "{project:?} is not the id of a project"
    );
    let base = endpoint_of(cx, &RESOURCE_MANAGER)?;
    let url = format!("{base}projects/{project}");
    let found = cx
        .send(&Request::new(Method::Get, url))
        .with_context(|| format!("cannot look up the project {project}"))?;
    Ok(from_json(found.at("projectNumber")).to_text())
}
