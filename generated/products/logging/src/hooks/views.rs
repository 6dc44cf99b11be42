/* Copied by tfsmith. Edit overrides/logging/hooks/views.rs instead. */ //! Objects that may be placed by the full name of their bucket, or by their own.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::hook::prelude::*;

/// Takes `parent` and `location` from a full name in `field`, and leaves the short name there.
#[hook(fields("parent", "location"))]
pub fn locate_by(cx: &mut Context, _body: &mut Json, field: Field) -> Result<()> {
    let name = cx.text(field).to_owned();
    let place = name.split_once("/locations/").and_then(|(parent, rest)| {
        let kind = [
            "projects/",
            "folders/",
            "organizations/",
            "billingAccounts/",
        ]
        .into_iter()
        .find_map(|kind| parent.find(kind))?;
        Some((&parent[kind..], rest.split_once('/')?.0))
    });
    let (parent, location) = place.unzip();
    for (attribute, implied) in [("parent", parent), ("location", location)] {
        match (cx.text(attribute), implied) {
            ("", None) => bail!("set {attribute}, or give {field} as a full name"),
            ("", Some(implied)) => cx.set(attribute, implied)?,
            (given, Some(implied)) if given != implied => {
                bail!("{attribute} is {given:?}, but {field} lies in {implied:?}")
            }
            _ => {}
        }
    }
    shorten(cx, field)
}

/// A view's URL takes its short name.
#[hook(fields("name"))]
pub fn shorten_name(cx: &mut Context, _body: &mut Json) -> Result<()> {
    shorten(cx, "name")
}

/// State may hold full names, as the API gives them.
#[hook(fields("parent", "location", "bucket", "name"))]
pub fn address_view(cx: &mut Context, request: &mut Request) -> Result<()> {
    locate_by(cx, &mut Json::Null, "bucket")?;
    shorten(cx, "name")?;
    request.url = cx.url("{{parent}}/locations/{{location}}/buckets/{{bucket}}/views/{{name}}")?;
    Ok(())
}

fn shorten(cx: &mut Context, field: &str) -> Result<()> {
    let short = last_segment(cx.text(field));
    cx.set(field, short.to_owned())
}
