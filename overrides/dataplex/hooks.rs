//! Dataplex's hooks. Other clients attach aspects too, so a resource touches only those that it names.

use std::collections::BTreeSet;
use tfsmith_rest::hook::prelude::*;

/// One page of a reply holds 100 aspects, and the API does not tell whether there are more.
const MOST_ASPECTS: usize = 99;

/// The API answers with project numbers, so an id would be a change for ever.
#[hook]
pub fn starts_with_project_number(value: &Value, before: &str, after: &str) -> Result<()> {
    let text = value.as_str();
    let parts = text
        .strip_prefix(before)
        .and_then(|rest| rest.split_once(after));
    ensure!(
        parts.is_some_and(|(number, rest)| number.parse::<u64>().is_ok()
            && !number.starts_with(['0', '+'])
            && !rest.is_empty()),
        "{text:?} must start with {before}<project number>{after}, and a project id will not do"
    );
    Ok(())
}

/// The entries of Google's own services appear a while after what they describe.
#[hook]
pub fn entry_awaits_ingestion(error: &ApiError) -> bool {
    error.status == 404
        && error.mentions("` does not exist.")
        && (error.mentions("@dataplex/entries/") || error.mentions("@bigquery/entries/"))
}

fn keys(aspects: &Value) -> impl Iterator<Item = &str> {
    aspects
        .items()
        .iter()
        .map(|aspect| aspect.at("aspect_key").as_str())
}

/// The API holds aspects in a map.
#[hook(json("aspects"))]
pub fn encode_aspects(_cx: &mut Context, body: &mut Json) -> Result<()> {
    let Some(aspects) = body.get_mut("aspects").filter(|aspects| aspects.is_array()) else {
        return Ok(());
    };
    ensure!(
        aspects.items("").len() <= MOST_ASPECTS,
        "there can be at most {MOST_ASPECTS} aspects"
    );
    let entries = aspects.items("").iter().map(|item| {
        let aspect = item.get("aspect").filter(|aspect| aspect.is_object());
        (
            item.text("aspectKey"),
            aspect.cloned().unwrap_or_else(|| json!({"data": {}})),
        )
    });
    *aspects = entries.collect();
    Ok(())
}

/// Lists the aspects that the resource names or named, in its order.
#[hook(fields("aspects.aspect_key"), json("aspects"))]
pub fn decode_aspects(cx: &mut Context, body: &mut Json) -> Result<()> {
    let Json::Object(mut aspects) = body.remove("aspects") else {
        return Ok(());
    };
    ensure!(
        aspects.len() <= MOST_ASPECTS,
        "there are more than {MOST_ASPECTS} aspects, so some cannot be read"
    );
    let named = keys(cx.get("aspects")).chain(keys(cx.prior("aspects")));
    let found = named.filter_map(|key| {
        aspects
            .remove(key)
            .map(|aspect| json!({"aspectKey": key, "aspect": aspect}))
    });
    body["aspects"] = found.collect();
    Ok(())
}

/// Entries in groups such as `@bigquery` are Google's, and only their aspects can be written.
fn is_managed(cx: &Context) -> bool {
    cx.text("entry_group_id").starts_with('@')
}

/// An entry is created by an update that allows it to be missing.
#[hook(fields("entry_group_id"))]
pub fn create_unless_managed(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.set_query("allow_missing", !is_managed(cx));
    if is_managed(cx) {
        request.set_query("updateMask", "aspects");
    }
    Ok(())
}

/// A managed entry only leaves the state.
#[hook(fields("entry_group_id"))]
pub fn delete_unless_managed(cx: &mut Context, request: &mut Request) -> Result<()> {
    if is_managed(cx) {
        request.skip();
    }
    Ok(())
}

/// Has the API delete the aspects that the resource has stopped naming, and no others.
#[hook(fields("aspects.aspect_key"))]
pub fn name_own_aspects(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.has_change("aspects") {
        request.set_query("deleteMissingAspects", true);
        let own: BTreeSet<_> = keys(cx.get("aspects"))
            .chain(keys(cx.prior("aspects")))
            .collect();
        for key in own {
            request.add_query("aspectKeys", key);
        }
    }
    Ok(())
}
