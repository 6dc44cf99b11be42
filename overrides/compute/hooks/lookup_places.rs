//! The data sources for zones, regions, subnetworks and images.

use tfsmith_google::hooks::{PAGING, last_segment};
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::split_attribute;

use super::lookup_generated::only_or_newest;

/// Every item of a collection that passes a filter.
fn filtered(cx: &Context, url: &str, filter: &str) -> Result<Vec<Json>> {
    let request = cx.request(Method::Get, url)?.with_query("filter", filter);
    cx.items(request, PAGING, "items").collect()
}

fn status_filter(cx: &Context, lead: &str) -> String {
    match cx.text("status") {
        "" => String::new(),
        status => format!("{lead}(status eq {status})"),
    }
}

fn store_names(cx: &mut Context, places: &[Json]) -> Result<()> {
    let mut names = Vec::from_iter(places.iter().map(|place| place.text("name")));
    names.sort_unstable();
    cx.set("project", cx.placeholder("project")?)?;
    cx.flatten_body(&json!({ "names": names }))
}

/// The API's filter matches only a region's whole URL, whose host varies.
#[hook(fields("region", "status", "names"))]
pub fn list_zones(cx: &mut Context) -> Result<()> {
    let region = cx.placeholder("region")?;
    let mut zones = filtered(cx, "projects/{{project}}/zones", &status_filter(cx, " "))?;
    zones.retain(|zone| last_segment(zone.text("region")) == region);
    cx.set("region", region)?;
    store_names(cx, &zones)
}

#[hook(fields("status", "names"))]
pub fn list_regions(cx: &mut Context) -> Result<()> {
    let regions = filtered(cx, "projects/{{project}}/regions", &status_filter(cx, ""))?;
    store_names(cx, &regions)
}

#[hook(fields("self_link", "name", "region"))]
pub fn locate_subnetwork(cx: &mut Context) -> Result<()> {
    const PATH: &str = "projects/{{project}}/regions/{{region}}/subnetworks/{{name}}";
    if cx.text("self_link").is_empty() {
        ensure!(!cx.text("name").is_empty(), "set `name` or `self_link`");
        return Ok(());
    }
    split_attribute(cx, "self_link", &[&format!("{{{{%_}}}}/{PATH}"), PATH])
}

#[hook(fields("name", "family", "filter", "most_recent"))]
pub fn look_up_image(cx: &mut Context) -> Result<()> {
    const IMAGES: &str = "projects/{{project}}/global/images";
    let read = |below: &str| cx.call(Method::Get, &format!("{IMAGES}/{below}"), Json::Null);
    let image = match ["name", "family", "filter"].map(|key| cx.text(key)) {
        ["", "", ""] => bail!("set `name`, `family` or `filter`"),
        ["", "", filter] => {
            let found = filtered(cx, IMAGES, filter)?;
            only_or_newest(&found, "image", cx.get("most_recent").as_bool())?.clone()
        }
        ["", ..] => read("family/{{family}}")?,
        _ => read("{{name}}")?,
    };
    cx.set("project", cx.placeholder("project")?)?;
    cx.flatten_body(&image)?;
    // An image without a key has an empty hash, and not a null one.
    for hash in [
        "image_encryption_key_sha256",
        "source_disk_encryption_key_sha256",
    ] {
        cx.set(hash, cx.text(hash).to_owned())?;
    }
    Ok(())
}
