//! Bindings, whose names are an escaped parent and a tag value.

use tfsmith_rest::hook::prelude::*;

fn short_name(name: &str) -> &str {
    name.strip_prefix("tagBindings/").unwrap_or(name)
}

/// Reads the name without its collection.
#[hook]
pub fn read_binding_name(_site: &Site, json: &Json) -> Result<Value> {
    Ok(short_name(json.text("")).into())
}

/// The name gives the parent, and the tag value unless that is one of a key's dynamic ones.
#[hook(fields("name", "parent", "tag_value"))]
pub fn import_binding(cx: &mut Context) -> Result<()> {
    cx.match_import(&["tagBindings/{{%name}}", "{{%name}}"])?;
    let name = cx.text("name").to_owned();
    match name.split_once('/') {
        Some((parent, key)) if key.starts_with("tagKeys/") => cx.set("parent", parent)?,
        Some((parent, value)) if value.starts_with("tagValues/") => {
            cx.set("parent", parent)?;
            cx.set("tag_value", value)?;
        }
        _ => bail!("{name:?} is neither PARENT/tagValues/ID nor PARENT/tagKeys/ID"),
    }
    cx.set_id(name);
    Ok(())
}

/// The API has one field for a value's id, and another for its namespaced name.
#[hook(fields("tag_value"))]
pub fn name_tag_value(cx: &mut Context, request: &mut Request) -> Result<()> {
    if !cx.text("tag_value").starts_with("tagValues/") {
        request.body.move_to("tagValue", "tagValueNamespacedName");
    }
    Ok(())
}

/// Bindings can only be listed.
#[hook(fields("name", "tag_value"))]
pub fn pick_binding(cx: &mut Context, body: &mut Json) -> Result<()> {
    let is_own = |binding: &&Json| short_name(binding.text("name")) == short_name(cx.text("name"));
    *body = body
        .items("tagBindings")
        .iter()
        .find(is_own)
        .cloned()
        .unwrap_or_default();
    let value = ["tagValue", "tagValueNamespacedName"]
        .into_iter()
        .map(|field| body.text(field))
        .find(|value| !value.is_empty());
    match value.filter(|_| cx.text("tag_value").is_empty()) {
        Some(value) => cx.set("tag_value", value),
        None => Ok(()),
    }
}

/// Refuses text that is not a regular expression.
#[hook]
pub fn string_is_regex(value: &Value) -> Result<()> {
    tfsmith_rest::regex(value.as_str()).map(drop)
}
