//! What all objects have in common. The compiler gives the first three hooks to every kind.

use tfsmith_rest::hook::prelude::*;

use crate::platform::{NAME, NAMESPACE};

/// Says in a create's body what it is.
#[hook]
pub fn send_kind(
    _cx: &mut Context,
    request: &mut Request,
    api_version: &str,
    kind: &str,
) -> Result<()> {
    request.body.set("apiVersion", api_version);
    request.body.set("kind", kind);
    Ok(())
}

/// Cuts a merge patch down to what differs from the state, so that it undoes no other writer's work.
#[hook]
pub fn send_changes_only(cx: &mut Context, request: &mut Request) -> Result<()> {
    drop_unchanged(&mut request.body, &cx.expand_prior()?);
    if request.body.is_empty() {
        request.skip();
    }
    Ok(())
}

/// Records the resource identity. One that an import was given must be of this kind.
#[hook(fields("metadata.name"))]
pub fn record_identity(
    cx: &mut Context,
    _object: &mut Json,
    api_version: &str,
    kind: &str,
) -> Result<()> {
    if cx.is_data_source() {
        return Ok(());
    }
    let (name, namespace) = (cx.get(NAME).clone(), cx.get(NAMESPACE).clone());
    let data = cx.data_mut();
    for (member, own) in [("api_version", api_version), ("kind", kind)] {
        let given = data.identity().at(member).as_str();
        ensure!(
            given.is_empty() || given == own,
            "the identity's {member} is {given:?}, but that of {} is {own:?}",
            data.schema().name
        );
        data.set_identity(member, own)?;
    }
    if !namespace.is_empty() {
        data.set_identity("namespace", namespace)?;
    }
    data.set_identity("name", name)
}

/// Replaces an object whose `immutable` is true when that or one of these attributes changes.
#[hook(fields("immutable"))]
pub fn replace_if_immutable(_client: &Client, plan: &mut Plan, frozen: &[Field]) -> Result<()> {
    if plan.prior("immutable").as_bool() {
        for name in frozen.iter().chain(&["immutable"]) {
            plan.force_replace(name);
        }
    }
    Ok(())
}

/// Sends a value only if the configuration has it. For a field of a list's item whose default
/// depends on its siblings, the one in state may no longer fit.
#[hook]
pub fn send_if_configured(site: &Site, value: &Value) -> Result<Json> {
    // A plan keeps the value in state for empty text and for no blocks too.
    match site.context().config(&site.path()) {
        Value::Null => Ok(Json::Null),
        Value::String(text) if text.is_empty() => Ok(Json::Null),
        Value::List(items) if items.is_empty() => Ok(Json::Null),
        _ => site.expand(value),
    }
}

fn drop_unchanged(patch: &mut Json, prior: &Json) {
    let (Json::Object(fields), Json::Object(prior)) = (patch, prior) else {
        return;
    };
    fields.retain(|key, value| match prior.get(key) {
        Some(before) if before.is_object() && value.is_object() => {
            drop_unchanged(value, before);
            !value.is_empty()
        }
        before => before != Some(value),
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_keeps_changes_and_removals_and_whole_lists() {
        let prior = json!({"same": {"a": 1}, "map": {"a": 1, "b": 2, "c": 3}, "list": [1, 2]});
        let mut patch = json!({"same": {"a": 1}, "map": {"a": 1, "b": 0, "c": null}, "list": [1, 3], "new": {}});
        drop_unchanged(&mut patch, &prior);
        assert_eq!(
            patch,
            json!({"map": {"b": 0, "c": null}, "list": [1, 3], "new": {}})
        );
    }
}
