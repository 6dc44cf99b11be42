//! Policies.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::hook::prelude::*;

/// Tags were once called labels, and the API may answer with either word.
#[hook]
pub fn same_condition(change: &Change) -> bool {
    let [old, new] = [change.old, change.new].map(|condition| {
        condition
            .as_str()
            .replace("Labels", "TagId")
            .replace("label", "tag")
    });
    old == new
}

/// These booleans are text in the schema, so that false differs from unset.
#[hook]
pub fn send_truth(_site: &Site, value: &Value) -> Result<Json> {
    Ok(match value.as_str().to_ascii_lowercase().as_str() {
        "" => Json::Null,
        "true" | "t" | "1" => true.into(),
        "false" | "f" | "0" => false.into(),
        other => bail!("{other:?} is neither TRUE nor FALSE"),
    })
}

/// Reads a boolean as `TRUE` or `FALSE`.
#[hook]
pub fn read_truth(_site: &Site, json: &Json) -> Result<Value> {
    Ok(json
        .as_bool()
        .map_or(Value::Null, |truth| truth.to_string().to_uppercase().into()))
}

/// Users write a policy's full name, and its URL and id take the constraint's.
#[hook(fields("name"))]
pub fn shorten_name(cx: &mut Context, _body: &mut Json) -> Result<()> {
    let constraint = last_segment(cx.text("name"));
    cx.set("name", constraint.to_owned())
}

/// State may hold the full name.
#[hook(fields("parent", "name"))]
pub fn address_policy(cx: &mut Context, request: &mut Request) -> Result<()> {
    shorten_name(cx, &mut Json::Null)?;
    request.url = cx.url("{{parent}}/policies/{{name}}")?;
    Ok(())
}

/// Permissions take a while to reach a new project or folder.
#[hook]
pub fn is_parent_too_new(error: &ApiError) -> bool {
    error.status == 403
        && error.mentions("Permission 'orgpolicy.policy.")
        && error.mentions("or it may not exist")
        && (error.mentions(".com/projects/") || error.mentions(".com/folders/"))
}
