/* Copied by tfsmith. Edit overrides/compute/hooks/links.rs instead. */ //! References between objects, which users write as names, partial paths or self links.

use tfsmith_google::hooks::{expand_reference, last_segment, reference_path};
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::key_of_parts;

/// The link from a collection such as `regions/` on.
fn tail<'a>(link: &'a str, collection: &str) -> Option<&'a str> {
    link.find(collection).map(|start| &link[start..])
}

/// The link from `projects/` on, or all of it where it names no project.
pub(super) fn relative(link: &str) -> &str {
    tail(link, "projects/").unwrap_or(link)
}

/// What a link names in a collection such as `zones`.
pub(super) fn named_in<'a>(link: &'a str, collection: &str) -> Option<&'a str> {
    let mut steps = link.split('/').skip_while(|step| *step != collection);
    steps.nth(1)
}

/// The path of what a reference names, which is `global`, `regional` or `zonal`.
pub(super) fn path_of(
    cx: &Context,
    reference: &str,
    collection: &str,
    scope: &str,
) -> Result<String> {
    reference_path(reference, collection, scope, &|name| cx.placeholder(name))
}

/// A request to a path that is no template, as it comes from a user or from the server.
pub(super) fn request_to(cx: &Context, method: Method, path: &str) -> Result<Request> {
    ensure!(
        !path.contains(['?', '#', '%', '\\']) && path.split('/').all(|step| step != ".."),
        "{path:?} is not the path of an object"
    );
    Ok(Request::new(method, cx.url("")? + path))
}

/// A request to a method of the object itself, such as `setLabels`.
pub(super) fn action(cx: &Context, name: &str) -> Result<Request> {
    let mut request = own_request(cx, Method::Post)?;
    request.url = format!("{}/{name}", request.url);
    Ok(request)
}

/// A request to the URL at which the object is read.
pub(super) fn own_request(cx: &Context, method: Method) -> Result<Request> {
    let read = cx.resource()?.read.context("the object has no URL")?;
    cx.request(method, read.url)
}

/// The whole URL for a link that says where its object is.
fn located_url(cx: &Context, link: &str) -> Result<Option<String>> {
    let prefix = match link.split_once('/') {
        Some(("https:", _)) => return Ok(Some(link.to_owned())),
        Some(("projects", _)) => "",
        Some(("regions" | "zones", _)) => "projects/{{project}}/",
        _ => return Ok(None),
    };
    Ok(Some(cx.url(prefix)? + link))
}

/// Sends a link as a whole URL. One that does not say where its object is follows `prefix`.
#[hook]
pub fn send_url_below(site: &Site, value: &Value, prefix: &str) -> Result<Json> {
    let (cx, link) = (site.context(), value.as_str().trim_start_matches('/'));
    Ok(match located_url(cx, link)? {
        Some(url) => url.into(),
        None if link.is_empty() => "".into(),
        None => (cx.url(prefix)? + link).into(),
    })
}

/// Sends a reference as a whole URL, for a field that refuses a path.
#[hook]
pub fn send_reference_url(
    site: &Site,
    value: &Value,
    collection: &str,
    scope: &str,
) -> Result<Json> {
    let (cx, reference) = (site.context(), value.as_str());
    if reference.is_empty() {
        return Ok("".into());
    }
    Ok((cx.url("")? + &path_of(cx, reference, collection, scope)?).into())
}

/// A backend is a service or a bucket, so only a bare name is taken for a global service's.
#[hook]
pub fn send_backend(site: &Site, value: &Value) -> Result<Json> {
    match located_url(site.context(), value.as_str())? {
        Some(url) => Ok(url.into()),
        None => expand_reference(site, value, "backendServices", "global"),
    }
}

/// Cuts a parent's link down to the name that URLs and the id need.
#[hook]
pub fn shorten_attribute(cx: &mut Context, _body: &mut Json, field: Field) -> Result<()> {
    cx.set(field, last_segment(cx.text(field)).to_owned())
}

/// Sees no change where both are the same path from `regions/` on.
#[hook]
pub fn same_regional_path(change: &Change) -> bool {
    let old = tail(change.old.as_str(), "regions/");
    old.is_some() && old == tail(change.new.as_str(), "regions/")
}

/// Sees no change where both are the same path, or the new one has a number for its project.
#[hook]
pub fn same_path_or_project_number(change: &Change) -> bool {
    let [old, new] = [change.old, change.new].map(|link| {
        tail(link.as_str(), "projects/")?
            .strip_prefix("projects/")?
            .split_once('/')
    });
    old.zip(new).is_some_and(|(old, new)| {
        old.1 == new.1 && (old.0 == new.0 || new.0.parse::<u64>().is_ok())
    })
}

/// Sees no change in a link's host, API version, case or spare slashes.
#[hook]
pub fn same_canonical_path(change: &Change) -> bool {
    change.kind != ChangeKind::Length
        && canonical(change.old.as_str()) == canonical(change.new.as_str())
}

fn canonical(link: &str) -> String {
    let link = link.to_lowercase();
    let steps: Vec<_> = link.split('/').filter(|step| !step.is_empty()).collect();
    match steps.as_slice() {
        ["http:" | "https:", _, "compute", "v1" | "beta", path @ ..] | path => path.join("/"),
    }
}

/// Identifies a set's block by the object that its `url` names.
#[hook]
pub fn identified_by_url(block: &Value) -> String {
    key_of_parts([relative(block.at("url").as_str())])
}

#[cfg(test)]
mod tests {
    use super::super::common::in_set_order;
    use super::*;

    #[test]
    fn a_link_names_its_parents() {
        let link = "https://example.com/compute/v1/projects/p/zones/z/disks/d";
        assert_eq!(named_in(link, "zones"), Some("z"));
        assert_eq!(named_in(link, "regions"), None);
        assert_eq!(named_in("zones", "zones"), None);
        assert_eq!(relative(link), "projects/p/zones/z/disks/d");
    }

    #[test]
    fn spellings_of_a_link_have_one_canonical_form() {
        assert_eq!(
            canonical("https://example.com/compute/beta/projects/P//x/"),
            "projects/p/x"
        );
        assert_eq!(canonical("/projects/p/x"), "projects/p/x");
    }

    #[test]
    fn mirrored_objects_have_the_official_order() {
        let block = |name: char| {
            let url = format!(
                "https://example.com/v1/projects/demo-project/regions/us-central1/subnetworks/{name}"
            );
            identified_by_url(&json!({"url": url}).into())
        };
        assert_eq!(in_set_order("abcde", block), "edabc");
    }
}
