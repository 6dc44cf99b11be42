//! Facts about a resource's place that its configuration gives only by the way.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::{Platform, Service};

use crate::links::last_segment;
use crate::platform::Google;

/// The API that knows projects.
pub static RESOURCE_MANAGER: Service = Service {
    name: "resource_manager",
    base_url: "https://cloudresourcemanager.googleapis.com/v1/",
    ..Service::DEFAULT
};

/// The API whose networks and projects many others refer to.
pub static COMPUTE: Service = Service {
    name: "compute",
    base_url: "https://compute.googleapis.com/compute/v1/",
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

/// The attribute `location` as a bare name, or else the provider's region.
pub fn location_or_region(cx: &Context) -> Result<String> {
    match last_segment(cx.text("location")) {
        "" => cx.placeholder("region"),
        location => Ok(location.to_owned()),
    }
}

/// Sets `location` to that.
#[hook(fields("location"))]
pub fn default_location(cx: &mut Context) -> Result<()> {
    cx.set("location", location_or_region(cx)?)
}

/// The base URL of another API than the resource's, as the provider's settings have it.
pub fn endpoint_of(cx: &Context, service: &Service) -> Result<String> {
    let usual = link_base_of(cx, service)?;
    let is_custom = (cx.platform::<Google>()?.settings.endpoints).contains_key(service.name);
    let mock = mock_origin(&cx.base_url(), cx.service().name).filter(|_| !is_custom);
    Ok(match mock {
        Some(origin) => usual.replacen("https:/", &origin, 1),
        None => usual,
    })
}

/// The same for a link that goes into a body, and that no request follows.
pub fn link_base_of(cx: &Context, service: &Service) -> Result<String> {
    let google = cx.platform::<Google>()?;
    google.settings.ensure_endpoint_known(service)?;
    Ok(google.base_url(service))
}

/// The mock serves each API on loopback below its name, and any other below its host. What is
/// done to the mock must not go on at Google.
fn mock_origin(base_url: &str, service: &str) -> Option<String> {
    let url = url::Url::parse(base_url).ok()?;
    let is_mock = tfsmith_rest::is_loopback(&url) && url.path_segments()?.next() == Some(service);
    is_mock.then(|| url.origin().ascii_serialization())
}

/// The number of a project that is given by its id or its number.
pub fn project_number(cx: &Context, project: &str) -> Result<String> {
    look_up_number(cx, project, |_| Ok(()))
}

/// The same, with a request that `adjust` has seen.
pub(super) fn look_up_number(
    cx: &Context,
    project: &str,
    adjust: impl FnOnce(&mut Request) -> Result<()>,
) -> Result<String> {
    if project.parse::<u64>().is_ok() {
        return Ok(project.to_owned());
    }
    ensure!(
        !project.contains(['/', '?', '#', '%', '\\']) && !project.starts_with('.'),
        "{project:?} is not the id of a project"
    );
    let base = endpoint_of(cx, &RESOURCE_MANAGER)?;
    let mut request = Request::new(Method::Get, format!("{base}projects/{project}"));
    adjust(&mut request)?;
    let found = cx
        .send(&request)
        .with_context(|| format!("cannot look up the project {project}"))?;
    Ok(from_json(found.at("projectNumber")).to_text())
}

#[test]
fn only_the_mocks_form_of_endpoint_stands_for_other_apis() {
    let origin = |url| mock_origin(url, "dns");
    assert_eq!(
        origin("http://127.0.0.1:80/dns/v1/").as_deref(),
        Some("http://127.0.0.1")
    );
    assert_eq!(origin("http://127.0.0.1:80/v1/"), None);
    assert_eq!(origin("https://example.com/dns/v1/"), None);
}
