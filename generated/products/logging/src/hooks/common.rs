/* Copied by tfsmith. Edit overrides/logging/hooks/common.rs instead. */ //! What sinks, exclusions and buckets share.

use tfsmith_rest::camel_case;
use tfsmith_rest::hook::prelude::*;

/// Sends these attributes even if they are empty.
#[hook]
pub fn send_even_if_empty(cx: &mut Context, body: &mut Json, fields: &[Field]) -> Result<()> {
    for field in fields {
        body.set(&camel_case(field), cx.expand(field)?);
    }
    Ok(())
}

/// Sends each of these attributes if it changed, be it to zero, and otherwise leaves it out.
#[hook]
pub fn send_if_changed(cx: &mut Context, body: &mut Json, fields: &[Field]) -> Result<()> {
    for field in fields {
        body.remove(&camel_case(field));
        if cx.has_change(field) {
            send_even_if_empty(cx, body, &[field])?;
        }
    }
    Ok(())
}

/// An object that is taken over keeps the settings that the configuration has as zero, until a plan has shown them.
#[hook]
pub fn unmask_unchanged(cx: &mut Context, request: &mut Request) -> Result<()> {
    for attribute in cx.data().schema().attributes {
        if !cx.has_change(attribute.name) {
            request.remove_mask(&camel_case(attribute.name));
        }
    }
    Ok(())
}

/// Updates the object if it is there already, and otherwise creates it.
pub fn acquire_or_create(cx: &mut Context, update: fn(&mut Context) -> Result<()>) -> Result<()> {
    // If the look fails, the create gives the better error.
    if !matches!(cx.fetch(), Ok(Some(_))) {
        return cx.standard_create();
    }
    // Until that has worked it has no id, as a tainted object would be deleted by the next apply.
    update(cx)?;
    cx.refresh_id()
}

/// The API deletes neither `_Default` nor `_Required`.
#[hook]
pub fn spare_built_in(cx: &mut Context, request: &mut Request, name: Field) -> Result<()> {
    if matches!(cx.text(name), "_Default" | "_Required") {
        request.skip();
    }
    Ok(())
}

/// Stores an id without its collection.
#[hook]
pub fn without_prefix(value: &Value, prefix: &str) -> Value {
    value.as_str().replacen(prefix, "", 1).into()
}

/// Sees no change between an id with its collection and without.
#[hook]
pub fn same_but_for_prefix(change: &Change, prefix: &str) -> bool {
    let (old, new) = (change.old.as_str(), change.new.as_str());
    old.strip_prefix(prefix) == Some(new) || new.strip_prefix(prefix) == Some(old)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_the_same_with_its_collection() {
        let is_same = |old: &str, new: &str| {
            let [old, new] = [old, new].map(|folder| Value::from(json!({ "folder": folder })));
            same_but_for_prefix(&Change::at("folder", &old, &new), "folders/")
        };
        assert!(is_same("12", "folders/12") && is_same("folders/12", "12"));
        assert!(!is_same("12", "folders/13") && !is_same("12", "projects/12"));
    }
}
