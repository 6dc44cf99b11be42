//! Groups and their memberships.

use std::collections::BTreeMap;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::match_form;

/// The API answers 403 for a group that is not there.
fn exists(read: Result<&Json, &ApiError>) -> Result<bool> {
    match read {
        Ok(_) => Ok(true),
        Err(error) if matches!(error.status, 403 | 404) => Ok(false),
        Err(error) => bail!("cannot read the group: {error}"),
    }
}

/// Done when a read finds the group.
#[hook]
pub fn group_is_visible(_written: &Json, read: Result<&Json, &ApiError>) -> Result<Progress> {
    Ok(if exists(read)? {
        Progress::Done
    } else {
        Progress::pending("not visible yet")
    })
}

/// Done when a read no longer finds the group.
#[hook]
pub fn group_is_gone(_written: &Json, read: Result<&Json, &ApiError>) -> Result<Progress> {
    Ok(if exists(read)? {
        Progress::pending("still there")
    } else {
        Progress::Done
    })
}

/// Under `create_ignore_already_exists`, takes over the membership that the member has already.
#[hook(
    fields("create_ignore_already_exists", "name"),
    json("preferredMemberKey")
)]
pub fn adopt_membership(cx: &mut Context, request: &mut Request) -> Result<()> {
    if !cx.get("create_ignore_already_exists").as_bool() {
        return Ok(());
    }
    let mut lookup = cx.request(Method::Get, "{{group}}/memberships:lookup")?;
    for part in ["id", "namespace"] {
        let value = request.body["preferredMemberKey"].text(part);
        if !value.is_empty() {
            lookup.set_query(&format!("memberKey.{part}"), value);
        }
    }
    let found = match cx.send(&lookup) {
        Err(error) if ApiError::is(&error, 404) => return Ok(()),
        outcome => outcome.context("cannot tell whether the membership exists")?,
    };
    request.skip();
    cx.set(
        "name",
        found["name"]
            .as_str()
            .context("the membership has no name")?,
    )
}

/// Roles change through a method of their own, which takes one kind of change at a time.
#[hook(fields("roles"))]
pub fn modify_roles(cx: &mut Context) -> Result<()> {
    for body in role_changes(cx.prior("roles"), cx.get("roles")) {
        cx.call(Method::Post, "{{name}}:modifyMembershipRoles", body)?;
    }
    Ok(())
}

fn roles_by_name(roles: &Value) -> BTreeMap<&str, Json> {
    let named = roles.items().iter().map(|role| {
        let name = role.at("name").as_str();
        let mut json = json!({"name": name});
        if let Some(expiry) = role.at("expiry_detail").items().first() {
            json["expiry_detail"] = to_json(expiry);
        }
        (name, json)
    });
    named.collect()
}

fn role_changes(old: &Value, new: &Value) -> Vec<Json> {
    let (mut old, new) = (roles_by_name(old), roles_by_name(new));
    let (mut updated, mut added) = (Vec::new(), Vec::new());
    for (name, role) in new {
        match old.remove(name) {
            None => added.push(role),
            Some(before) if before == role => {}
            Some(_) => updated
                .push(json!({"field_mask": "expiryDetail.expire_time", "membership_role": role})),
        }
    }
    let removed = old.into_keys().map(Json::from).collect();
    [
        ("removeRoles", removed),
        ("updateRolesParams", updated),
        ("addRoles", added),
    ]
    .into_iter()
    .filter(|(_, roles)| !roles.is_empty())
    .map(|(kind, roles)| json!({kind: roles}))
    .collect()
}

/// The API does not return `group`, but a membership's name starts with it.
#[hook(fields("group"))]
pub fn find_group(cx: &mut Context) -> Result<()> {
    let parts = match_form("groups/{{group}}/{{%_}}", cx.id());
    match parts.map(|parts| format!("groups/{}", parts[0].1)) {
        Some(group) => cx.set("group", group),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_role_with_a_new_expiry_is_updated_in_place() {
        let old = from_json(
            &json!([{"name": "OWNER"}, {"name": "MEMBER", "expiry_detail": [{"expire_time": "t"}]}]),
        );
        let new = from_json(&json!([{"name": "MANAGER"}, {"name": "MEMBER"}]));
        let changes = role_changes(&old, &new);
        assert_eq!(changes[0], json!({"removeRoles": ["OWNER"]}));
        assert_eq!(
            changes[1].at("updateRolesParams.0.membership_role"),
            &json!({"name": "MEMBER"})
        );
        assert_eq!(changes[2], json!({"addRoles": [{"name": "MANAGER"}]}));
        assert!(role_changes(&old, &old).is_empty());
    }
}
