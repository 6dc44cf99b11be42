//! Data Catalog's hooks.

use tfsmith_rest::hook::prelude::*;

/// `false` is always sent, as it may be the value. It is not where the field has another.
#[hook(json("fields"))]
pub fn send_one_value_each(_cx: &mut Context, body: &mut Json) -> Result<()> {
    let fields = body.get_mut("fields").and_then(Json::as_object_mut);
    for field in fields.into_iter().flat_map(|fields| fields.values_mut()) {
        if field.as_object().is_some_and(|values| values.len() > 1) {
            field.remove("boolValue");
        }
    }
    Ok(())
}

/// An update of the template itself can change nothing but its display name.
#[hook(fields("display_name"))]
pub fn update_display_name_only(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.has_change("display_name") {
        request.add_mask("displayName");
    } else {
        request.skip();
    }
    Ok(())
}

/// A template's fields are objects of their own, which an update of the template leaves alone.
#[hook(fields("fields", "force_delete"))]
pub fn update_template_fields(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let old = cx.expand_value("fields", cx.prior("fields"))?;
    let new = cx.expand("fields")?;
    for (id, field) in new.as_object().into_iter().flatten() {
        match old.get(id) {
            None => create_field(cx, id, field)?,
            Some(before) if before == field => {}
            Some(before) if before.at("type.primitiveType") == field.at("type.primitiveType") => {
                cx.send(&field_request(cx, Method::Patch, id)?.with_body(field.clone()))?;
            }
            Some(_) => {
                ensure!(
                    field["isRequired"] != true,
                    "the type of the required field {id:?} cannot change, as a required field cannot be added again"
                );
                delete_field(cx, id)?;
                create_field(cx, id, field)?;
            }
        }
    }
    let old_ids = old.as_object().into_iter().flat_map(|fields| fields.keys());
    old_ids
        .filter(|id| new.get(id).is_none())
        .try_for_each(|id| delete_field(cx, id))
}

fn field_request(cx: &Context, method: Method, id: &str) -> Result<Request> {
    ensure!(
        id.chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-')),
        "the field id {id:?} may hold only letters, digits, underscores and hyphens"
    );
    Ok(Request::new(method, cx.url("{{name}}/fields/")? + id))
}

fn create_field(cx: &Context, id: &str, field: &Json) -> Result<()> {
    let request = cx.request(Method::Post, "{{name}}/fields")?;
    cx.send(
        &request
            .with_query("tagTemplateFieldId", id)
            .with_body(field.clone()),
    )?;
    Ok(())
}

fn delete_field(cx: &Context, id: &str) -> Result<()> {
    let force = cx.get("force_delete").as_bool();
    cx.send(&field_request(cx, Method::Delete, id)?.with_query("force", force))?;
    Ok(())
}
