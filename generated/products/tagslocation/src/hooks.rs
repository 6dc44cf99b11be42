/* Copied by tfsmith. Edit overrides/tagslocation/hooks.rs instead. */ //! Bindings, whose tag value has an id, a namespaced name, or both.

use tfsmith_google::hooks::{endpoint_of, wait_for_operation};
use tfsmith_rest::Service;
use tfsmith_rest::hook::prelude::*;

static TAGS: Service = Service {
    name: "tags",
    base_url: "https://cloudresourcemanager.googleapis.com/v3/",
    ..Service::DEFAULT
};

/// An operation such as `operations/rctb.europe-west1.123` is at its location's host, and any other at the global one.
#[hook(fields("location"))]
pub fn wait_for_binding(cx: &Context, reply: &Json) -> Result<Json> {
    let place = reply.text("name").split('.').nth(1);
    let base = match place.is_some_and(|own| own.eq_ignore_ascii_case(cx.text("location"))) {
        true => String::new(),
        false => endpoint_of(cx, &TAGS)?,
    };
    wait_for_operation(cx, reply, &(base + "{{op_id}}"))
}

/// The API has a field for each form.
#[hook(fields("tag_value"))]
pub fn choose_value_field(cx: &mut Context, body: &mut Json) -> Result<()> {
    if !cx.text("tag_value").starts_with("tagValues/") {
        body.move_to("tagValue", "tagValueNamespacedName");
    }
    Ok(())
}

/// Keeps the form that the user wrote. A key's dynamic values have no id.
#[hook]
pub fn read_value_once(site: &Site, id: &Json) -> Result<Value> {
    match id {
        _ if !site.current().is_empty() => Ok(site.current().clone()),
        Json::Null => site.flatten(&site.enclosing_json()["tagValueNamespacedName"]),
        _ => site.flatten(id),
    }
}

/// The name gives the parent, and the tag value unless that is a dynamic one.
#[hook(fields("name", "parent", "tag_value"))]
pub fn split_binding_name(cx: &mut Context) -> Result<()> {
    let name = cx.text("name").to_owned();
    let (parent, value) = parts_of(&name).with_context(|| {
        format!(
            "{name:?} is neither tagBindings/PARENT/tagValues/ID nor tagBindings/PARENT/tagKeys/ID"
        )
    })?;
    cx.set("parent", parent)?;
    value.map_or(Ok(()), |value| cx.set("tag_value", value))
}

fn parts_of(name: &str) -> Option<(String, Option<&str>)> {
    let (parent, tag) = name.strip_prefix("tagBindings/")?.split_once('/')?;
    let value = match tag.split_once('/')?.0 {
        "tagValues" => Some(tag),
        "tagKeys" => None,
        _ => return None,
    };
    Some((parent.replace("%2F", "/"), value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_holds_the_escaped_parent_and_a_value_or_a_key() {
        let parent = "//run.googleapis.com/s".to_owned();
        assert_eq!(
            parts_of("tagBindings/%2F%2Frun.googleapis.com%2Fs/tagValues/7"),
            Some((parent.clone(), Some("tagValues/7")))
        );
        assert_eq!(
            parts_of("tagBindings/%2F%2Frun.googleapis.com%2Fs/tagKeys/7"),
            Some((parent, None))
        );
        assert_eq!(parts_of("tagBindings/p/labels/7"), None);
    }
}
