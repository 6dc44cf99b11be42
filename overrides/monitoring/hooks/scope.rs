//! The projects in a metrics scope.

use tfsmith_google::hooks::{last_segment, project_number};
use tfsmith_rest::hook::prelude::*;

fn shorten(cx: &mut Context, field: &str) -> Result<()> {
    cx.set(field, last_segment(cx.text(field)).to_owned())
}

/// The API names a project by its number, and a plan cannot tell which id that belongs to.
/// A name that is unknown may be such an id.
#[hook(sees_unknown)]
pub fn may_be_same_project(change: &Change) -> bool {
    let [old, new] = [change.old, change.new].map(|name| last_segment(name.as_str()));
    let is_number = |project: &str| project.parse::<u64>().is_ok();
    if !change.new.is_known() {
        return is_number(old);
    }
    !old.is_empty() && !new.is_empty() && (old == new || is_number(old) != is_number(new))
}

/// Users write short or full names. The URL takes short ones, and the body a full one.
#[hook(fields("name", "metrics_scope"))]
pub fn encode_monitored_project(cx: &mut Context, body: &mut Json) -> Result<()> {
    shorten(cx, "name")?;
    shorten(cx, "metrics_scope")?;
    body.set(
        "name",
        cx.fill("locations/global/metricsScopes/{{metrics_scope}}/projects/{{name}}")?,
    );
    Ok(())
}

/// State may hold the scope's full name.
#[hook(fields("metrics_scope"))]
pub fn address_scope(cx: &mut Context, request: &mut Request) -> Result<()> {
    shorten(cx, "metrics_scope")?;
    request.url = cx.url("v1/locations/global/metricsScopes/{{metrics_scope}}")?;
    Ok(())
}

/// A read gives the whole scope, which lists its projects by number.
#[hook(fields("name"))]
pub fn find_monitored_project(cx: &mut Context, body: &mut Json) -> Result<()> {
    let number = project_number(cx, last_segment(cx.text("name")))?;
    let found = body
        .items("monitoredProjects")
        .iter()
        .map(|project| project.text("name"))
        .find(|name| last_segment(name) == number);
    match found.map(str::to_owned) {
        Some(name) => body.set("name", name),
        None => *body = Json::Null,
    }
    Ok(())
}

/// Ids once began with the API's version.
#[hook]
pub fn drop_version_from_id(state: &mut Json) -> Result<()> {
    if let Some(id) = state.text("id").strip_prefix("v1/").map(str::to_owned) {
        state.set("id", id);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_stands_for_any_id_and_for_an_unknown_name() {
        let hides = |old: &str, new: Value| may_be_same_project(&Change::at("", &old.into(), &new));
        assert!(hides("projects/42", "shop".into()));
        assert!(hides("projects/42", Value::Unknown));
        assert!(!hides("projects/42", "43".into()));
        assert!(!hides("projects/shop", Value::Unknown));
        assert!(!hides("", Value::Unknown));
    }
}
