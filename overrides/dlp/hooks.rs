//! The hooks of Sensitive Data Protection.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::split_attribute;

/// A create takes the object under `key`, and beside it the id that the user may have chosen.
#[hook]
pub fn wrap_with_id(
    cx: &mut Context,
    body: &mut Json,
    key: &str,
    id: Field,
    id_key: &str,
) -> Result<()> {
    body.move_to("", key);
    if !cx.text(id).is_empty() {
        body.set(id_key, cx.text(id));
    }
    Ok(())
}

/// A reply has the id only as the end of the name.
#[hook(json("name"))]
pub fn read_short_name(cx: &mut Context, body: &mut Json, id: Field) -> Result<()> {
    cx.set(id, last_segment(body.text("name")))
}

/// A stored info type is of no use until its first version has been built.
#[hook(json("name"))]
pub fn unwrap_current_version(_cx: &mut Context, body: &mut Json) -> Result<()> {
    let name = body.remove("name");
    *body = body.remove("currentVersion.config");
    if !body.is_null() {
        body.set("name", name);
    }
    Ok(())
}

/// A stored info type keeps its kind for life. A block that is unknown may turn out to be gone.
#[hook(fields("dictionary", "regex", "large_custom_dictionary"))]
pub fn replace_on_new_kind(_client: &Client, plan: &mut Plan) -> Result<()> {
    for kind in ["dictionary", "regex", "large_custom_dictionary"] {
        if !plan.prior(kind).is_empty() && plan.get(kind).items().is_empty() {
            plan.force_replace(kind);
        }
    }
    Ok(())
}

/// An imported object's identity keeps the whole name, as it does in the official provider.
#[hook(fields("parent", "name"))]
pub fn import_by_full_name(cx: &mut Context) -> Result<()> {
    cx.match_import(&["{{%name}}"])?;
    if cx.text("parent").is_empty() || cx.text("name").contains('/') {
        let name = cx.get("name").clone();
        cx.data_mut().set_identity("name", name)?;
        split_attribute(cx, "name", &["{{%parent}}/{{_}}/{{name}}"])?;
    }
    cx.refresh_id()
}
