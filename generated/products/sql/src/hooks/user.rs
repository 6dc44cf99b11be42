/* Copied by tfsmith. Edit overrides/sql/hooks/user.rs instead. */ //! Users, which the API lists, and names in a query.

use tfsmith_rest::hook::prelude::*;

use super::instance_steps::is_instance_busy;

/// The engine of the user's instance, with its version.
fn engine(cx: &Context) -> Result<String> {
    let instance = cx.call(
        Method::Get,
        "projects/{{project}}/instances/{{instance}}",
        Json::Null,
    )?;
    Ok(instance.text("databaseVersion").to_owned())
}

fn before_at(address: &str) -> &str {
    address.split_once('@').map_or(address, |(name, _)| name)
}

/// Other engines would drop the host, and no read would find the user.
#[hook]
pub fn refuse_host_unless_mysql(cx: &mut Context, _request: &mut Request) -> Result<()> {
    if !cx.text("host").is_empty() {
        let engine = engine(cx)?;
        ensure!(
            engine.contains("MYSQL"),
            "only a user of MySQL has a host, and this instance runs {engine}"
        );
    }
    Ok(())
}

/// A policy that only turns things off is sent as `{}`, and an absent one not at all.
#[hook]
pub fn omit_absent_policy(_cx: &mut Context, body: &mut Json) -> Result<()> {
    if body["passwordPolicy"].is_null() {
        body.remove("passwordPolicy");
    }
    Ok(())
}

/// Takes the name and the host under which the list has the user.
#[hook]
pub fn recognize_user(cx: &mut Context, list: &mut Json) -> Result<()> {
    let (name, host) = (cx.text("name"), cx.text("host"));
    let named = |name: &str| {
        let mut users = list.items("items").iter();
        users.find(|user| user["name"] == name && (host.is_empty() || user["host"] == host))
    };
    let user = match (named(name), named(before_at(name))) {
        // PostgreSQL keeps the whole address, as does every engine for a group.
        (None, Some(user))
            if user["type"] != "CLOUD_IAM_GROUP" && !engine(cx)?.contains("POSTGRES") =>
        {
            user
        }
        (Some(user), _) => user,
        (None, _) => return Ok(()),
    };
    cx.set("name", user.text("name"))?;
    cx.set("host", user.text("host"))?;
    cx.refresh_id()
}

/// MySQL drops the domain from the name of a user of IAM.
#[hook]
pub fn shortened_by_service(change: &Change) -> bool {
    change.proposed_or_prior("type").as_str().contains("IAM")
        && change.old.as_str() == before_at(change.new.as_str())
}

/// State records the version 0 too, which otherwise counts as none.
#[hook]
pub fn plan_password_version(_client: &Client, plan: &mut Plan) -> Result<()> {
    if !plan.config("password_wo_version").is_null() {
        plan.tell_null_from_zero("password_wo_version")?;
    }
    Ok(())
}

/// The API reports a policy, with nothing in it, for a user that has none.
#[hook]
pub fn keep_unless_reported(site: &Site, json: &Json) -> Result<Value> {
    fn says_something(value: &Value) -> bool {
        match value {
            Value::List(items) => items.iter().any(says_something),
            Value::Map(entries) => entries.values().any(says_something),
            other => !other.is_empty(),
        }
    }
    let policy = site.flatten(json)?;
    Ok(if says_something(&policy) {
        policy
    } else {
        site.current().clone()
    })
}

/// An update carries the password only if that is to change, and has the roles in its query.
#[hook]
pub fn change_password_and_roles(cx: &mut Context, request: &mut Request) -> Result<()> {
    let sets_password = ["password", "password_wo_version", "password_policy"]
        .iter()
        .any(|own| cx.has_change(own));
    let sets_roles = cx.has_change("database_roles");
    if !sets_password && !sets_roles {
        request.skip();
    }
    let is_of_iam = [
        "CLOUD_IAM_USER",
        "CLOUD_IAM_SERVICE_ACCOUNT",
        "CLOUD_IAM_GROUP",
    ]
    .contains(&cx.text("type"));
    let (name, host) = match (is_of_iam, cx.text("iam_email")) {
        (false, _) => (cx.text("name"), cx.text("host")),
        (true, "") => (cx.text("name"), ""),
        (true, address) => (address, ""),
    };
    request.set_query("name", name);
    request.set_query("host", host);
    request.set_query("revokeExistingRoles", sets_roles);
    for role in cx.get("database_roles").items() {
        request.add_query("databaseRoles", role.as_str());
    }
    request.body.set("name", name);
    for field in ["host", "databaseRoles", "passwordPolicy"] {
        request.body.remove(field);
    }
    if !sets_password {
        request.body.remove("password");
    }
    Ok(())
}

/// Says which user of the list is meant.
#[hook]
pub fn name_user(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.set_query("name", cx.text("name"));
    request.set_query("host", cx.text("host"));
    Ok(())
}

/// A delete outwaits any conflict, which for a create may mean that the name is taken.
#[hook]
pub fn delete_user(cx: &mut Context) -> Result<()> {
    let context = Context::for_resource(cx.client(), cx.resource()?, cx.data_mut());
    context
        .with_error_tests(&[is_instance_busy], &[])
        .standard_delete()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_user_of_iam_loses_its_domain() {
        let hides = |kind| {
            let [old, new] = ["ada", "ada@example.com"]
                .map(|name| from_json(&json!({"name": name, "type": kind})));
            shortened_by_service(&Change::at("name", &old, &new))
        };
        assert!(hides("CLOUD_IAM_USER"));
        assert!(!hides("BUILT_IN"));
    }
}
