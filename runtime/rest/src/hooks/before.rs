//! Adjustments to a request, and reasons not to send it.

use crate::hook::prelude::*;

/// Sets a query parameter to a filled template, unless that comes out empty.
#[hook]
pub fn set_query(
    cx: &mut Context,
    request: &mut Request,
    name: &str,
    template: &str,
) -> Result<()> {
    let value = cx.fill(template)?;
    if !value.is_empty() {
        request.set_query(name, value);
    }
    Ok(())
}

/// Sets a query parameter to an attribute's value, unless that is empty, zero or false.
#[hook]
pub fn set_query_if_set(
    cx: &mut Context,
    request: &mut Request,
    name: &str,
    field: Field,
) -> Result<()> {
    if !cx.get(field).is_empty() {
        request.set_query(name, cx.get(field).to_text());
    }
    Ok(())
}

/// Sends the request to another URL.
#[hook]
pub fn set_url(cx: &mut Context, request: &mut Request, template: &str) -> Result<()> {
    request.url = cx.url(template)?;
    Ok(())
}

/// Puts these entries in the update mask, whatever changed.
#[hook]
pub fn add_to_mask(_cx: &mut Context, request: &mut Request, entries: &[&str]) -> Result<()> {
    entries.iter().for_each(|entry| request.add_mask(entry));
    Ok(())
}

/// Takes these entries out of the update mask.
#[hook]
pub fn remove_from_mask(_cx: &mut Context, request: &mut Request, entries: &[&str]) -> Result<()> {
    request
        .mask
        .retain(|entry| !entries.contains(&entry.as_str()));
    Ok(())
}

/// Adds each entry to the update mask if its attribute changed.
#[hook]
pub fn mask_changes(
    cx: &mut Context,
    request: &mut Request,
    entries: &[(Field, &str)],
) -> Result<()> {
    for (_, entry) in entries.iter().filter(|(field, _)| cx.has_change(field)) {
        request.add_mask(entry);
    }
    Ok(())
}

/// Gives a create the update mask of the fields that are set, for an object that is always there.
#[hook]
pub fn mask_as_update(cx: &mut Context, request: &mut Request) -> Result<()> {
    let fields = cx.resource()?.changes.fields.iter();
    let changed = fields.filter(|field| cx.has_change(field.name));
    let mask: Vec<_> = changed.flat_map(|field| field.mask).copied().collect();
    cx.set_mask_query(request, &mask);
    Ok(())
}

/// Fails while a boolean attribute is true, as a guard against deletion does.
#[hook]
pub fn refuse_while(cx: &mut Context, _request: &mut Request, field: Field) -> Result<()> {
    ensure!(
        !cx.get(field).as_bool(),
        "`{field}` is true; set it to false and apply that first"
    );
    Ok(())
}

/// Sends nothing when an attribute has this value, written as text: `"true"`, `"ABANDON"`.
#[hook]
pub fn skip_when(cx: &mut Context, request: &mut Request, field: Field, value: &str) -> Result<()> {
    if cx.get(field).to_text() == value {
        request.skip();
    }
    Ok(())
}

/// Leaves out the read that ends a create or an update, where it could give an older object.
#[hook]
pub fn skip_after_write(cx: &mut Context, request: &mut Request) -> Result<()> {
    if !cx.is_data_source() && !cx.config("").is_null() {
        request.skip();
    }
    Ok(())
}

/// Waits for earlier changes to spread, where the API gives no way to tell that they have.
#[hook]
pub fn pause_before(cx: &mut Context, _request: &mut Request, seconds: u64) -> Result<()> {
    super::body::pause(cx, seconds)
}

/// Sends an immutable block in an update after all, for the fields in it that can change.
#[hook]
pub fn update_anyway(
    cx: &mut Context,
    request: &mut Request,
    field: Field,
    json_name: &str,
) -> Result<()> {
    if !cx.get(field).is_empty() {
        request.body.set(json_name, cx.expand(field)?);
    }
    mask_changes(cx, request, &[(field, json_name)])
}

/// Leaves a field out of the body when `changed` did and `unchanged` did not, as the two would contradict.
#[hook]
pub fn yield_to(
    cx: &mut Context,
    request: &mut Request,
    changed: Field,
    unchanged: Field,
    json_name: &str,
) -> Result<()> {
    if cx.has_change(changed) && !cx.has_change(unchanged) {
        request.body.remove(json_name);
    }
    Ok(())
}
