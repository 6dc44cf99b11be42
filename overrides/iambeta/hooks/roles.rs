//! Custom roles, whose ids stay taken for weeks after a delete.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::hook::prelude::*;

/// Reads the end of the role's name.
#[hook]
pub fn read_role_id(site: &Site, _json: &Json) -> Result<Value> {
    let name = site.enclosing_json().text("name");
    Ok(last_segment(name).into())
}

/// Sends permissions in the order that the API keeps them in.
#[hook]
pub fn send_permissions(_site: &Site, value: &Value) -> Result<Json> {
    let mut permissions = Vec::from_iter(value.items().iter().map(Value::as_str));
    permissions.sort_unstable();
    Ok(permissions.into())
}

/// Brings back a deleted role of the same id, and gives it the configured fields.
#[hook]
pub fn revive_in_place_of_create(cx: &mut Context, request: &mut Request) -> Result<()> {
    let Some(role) = cx.fetch()? else {
        return Ok(());
    };
    let name = role.text("name");
    ensure!(
        role["deleted"] == true,
        "the role {name} already exists: import it instead"
    );
    request.skip();
    cx.standard_update()
}

/// A deleted role takes no update.
#[hook]
pub fn revive_before_update(cx: &mut Context, _request: &mut Request) -> Result<()> {
    let role = cx.resource()?.id;
    if cx.call(Method::Get, role, Json::Null)?["deleted"] == true {
        cx.call(Method::Post, &format!("{role}:undelete"), json!({}))?;
    }
    Ok(())
}

/// A deleted role takes no second delete.
#[hook]
pub fn skip_deleted_role(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.get("deleted").as_bool() && cx.fetch()?.is_some_and(|role| role["deleted"] == true) {
        request.skip();
    }
    Ok(())
}
