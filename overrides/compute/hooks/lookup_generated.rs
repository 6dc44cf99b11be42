//! How the data sources of endpoint groups, snapshots and attachments differ from their resources' reads.

use tfsmith_google::hooks::{PAGING, last_segment, parse_time, reference_path};
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::match_form;

/// Without a `name`, `self_link` says which group is meant. `place` is `zone` or `region`.
#[hook(fields("name", "self_link", "project"))]
pub fn locate_endpoint_group(cx: &mut Context, place: Field, scope: &str) -> Result<()> {
    if !cx.text("name").is_empty() {
        return Ok(());
    }
    let link = cx.text("self_link");
    let default = |setting: &str| cx.placeholder(setting);
    let path = reference_path(link, "networkEndpointGroups", scope, &default)?;
    let parts = match_form("projects/{{a}}/{{b}}/{{c}}/{{d}}/{{e}}", &path);
    let Some([(_, project), _, (_, location), _, (_, name)]) = parts.as_deref() else {
        bail!("set name, or self_link to the link of a network endpoint group");
    };
    cx.set("project", *project)?;
    cx.set(place, *location)?;
    cx.set("name", *name)
}

/// With a `filter`, sets `name` to that of the only snapshot which fits, or of the newest.
#[hook(fields("name"))]
pub fn name_matching_snapshot(cx: &mut Context) -> Result<()> {
    if !cx.text("name").is_empty() {
        return Ok(());
    }
    let filter = cx.text("filter");
    ensure!(!filter.is_empty(), "set name or filter");
    let mut request = cx.request(Method::Get, "projects/{{project}}/global/snapshots")?;
    request.add_query("filter", filter);
    let found = Result::<Vec<_>>::from_iter(cx.items(request, PAGING, "items"))?;
    let snapshot = only_or_newest(&found, "snapshot", cx.get("most_recent").as_bool())?;
    cx.set("name", snapshot.text("name"))
}

/// The one object that fits a filter or, on request, the newest. Of equals the first counts.
pub(super) fn only_or_newest<'a>(
    found: &'a [Json],
    kind: &str,
    most_recent: bool,
) -> Result<&'a Json> {
    let count = found.len();
    ensure!(
        count <= 1 || most_recent,
        "{count} {kind}s fit the filter: narrow it, or set most_recent"
    );
    let made = |own: &&Json| parse_time(own.text("creationTimestamp")).ok();
    (found.iter().rev().max_by_key(made)).with_context(|| format!("no {kind} fits the filter"))
}

/// The data source gives bare names where the resource has links.
#[hook(fields("network", "region", "subnetworks"))]
pub fn shorten_attachment_links(cx: &mut Context) -> Result<()> {
    let name = |link: &Value| Value::from(last_segment(link.as_str()));
    for field in ["network", "region"] {
        cx.set(field, name(cx.get(field)))?;
    }
    let subnetworks = cx.get("subnetworks").items().iter().map(name);
    cx.set("subnetworks", Value::List(subnetworks.collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_several_snapshots_only_the_newest_can_be_meant() {
        // The clocks went back between the two.
        let found = [
            json!({"name": "later", "creationTimestamp": "2026-11-01T01:10:00.000-08:00"}),
            json!({"name": "earlier", "creationTimestamp": "2026-11-01T01:50:00.000-07:00"}),
        ];
        assert_eq!(
            only_or_newest(&found, "snapshot", true).unwrap()["name"],
            "later"
        );
        assert!(only_or_newest(&found, "snapshot", false).is_err());
        assert!(only_or_newest(&found[..1], "snapshot", false).is_ok());
        assert!(only_or_newest(&[], "snapshot", true).is_err());
    }
}
