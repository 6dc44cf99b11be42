//! Updating an instance. The API takes some changes only one at a time, so they go first.

use tfsmith_rest::hook::prelude::*;

use super::instance_body::settings_json;
use super::instance_create::set_version;
use super::instance_plan::{PRIMARY, REPLICA};
use super::instance_steps::{lock_primary, operate, request_to, reread, restoration, write};

/// Starts the instance, makes the changes that must stand alone, and then replaces its settings.
#[hook]
pub fn update_instance(cx: &mut Context) -> Result<()> {
    // Each step is followed by a read, which takes the place of the plan.
    let planned = whole_body(cx)?;
    let settings = &planned["settings"];
    let version = cx.text("database_version").to_owned();
    let maintenance = json!({"maintenanceVersion": cx.text("maintenance_version")});
    let time_zone = part_of(settings, &["timeZone"]);
    let promotion = promotion(cx);

    if cx.has_change("settings.activation_policy") && settings["activationPolicy"] == "ALWAYS" {
        patch(cx, part_of(settings, &["activationPolicy"]))?;
    }
    if cx.has_change("database_version") {
        patch(cx, json!({"databaseVersion": version}))?;
    }
    if cx.has_change("root_password") || cx.has_change("root_password_wo_version") {
        set_root_password(cx).context("cannot change the root password")?;
    }
    if cx.has_change("maintenance_version") {
        patch(cx, maintenance)?;
    }
    if let Some(action) = promotion {
        write(cx, Method::Post, action, Json::Null)?;
        reread(cx)?;
    }
    if cx.has_change("settings.edition") {
        patch(
            cx,
            part_of(&settings_json(cx)?, &["edition", "tier", "dataCacheConfig"]),
        )?;
    }
    if cx.has_change("settings.entraid_config") {
        patch(cx, part_of(settings, &["entraidConfig"]))?;
    }

    let _primary = lock_primary(cx)?;
    write(cx, Method::Put, "", replacement(cx, &planned, &version)?)?;
    if let Some(request) = restoration(cx)? {
        operate(cx, &request)?;
    }
    if cx.has_change("settings.time_zone") {
        write(cx, Method::Patch, "", time_zone)?;
    }
    Ok(())
}

fn patch(cx: &mut Context, body: Json) -> Result<()> {
    write(cx, Method::Patch, "", body)?;
    reread(cx)
}

/// A patch of only these settings.
fn part_of(settings: &Json, names: &[&str]) -> Json {
    let present = names
        .iter()
        .filter_map(|name| Some((*name, settings.get(name)?.clone())));
    json!({"settings": Json::from_iter(present)})
}

/// The request that makes a replica a primary, if it is to be one.
fn promotion(cx: &Context) -> Option<&'static str> {
    let is_promoted =
        cx.prior("instance_type").as_str() == REPLICA && cx.text("instance_type") == PRIMARY;
    let swaps = cx
        .get("replica_names")
        .items()
        .contains(cx.prior("master_instance_name"));
    is_promoted.then_some(if swaps {
        "/switchover"
    } else {
        "/promoteReplica"
    })
}

fn set_root_password(cx: &Context) -> Result<()> {
    let password = match cx.text("root_password") {
        "" => cx.config("root_password_wo").as_str(),
        password => password,
    };
    let version = cx.text("database_version");
    let (name, host) = match version.split('_').next() {
        Some("MYSQL") => ("root", "%"),
        Some("POSTGRES") => ("postgres", ""),
        Some("SQLSERVER") if password.is_empty() => bail!("SQL Server needs one"),
        Some("SQLSERVER") => ("sqlserver", ""),
        _ => bail!("the administrator of {version} is not known"),
    };
    let mut user = json!({"name": name, "instance": cx.text("name")});
    if !password.is_empty() {
        user.set("password", password);
    }
    let request = request_to(cx, Method::Put, "/users")?.with_body(user);
    let _instance = cx.lock("google-sql-database-instance-{{project}}-{{name}}")?;
    operate(
        cx,
        &request.with_query("host", host).with_query("name", name),
    )
}

/// What the request that replaces the settings may carry, from the plan or the last read.
fn whole_body(cx: &Context) -> Result<Json> {
    let mut body = cx.expand_fields(&["instance_type", "node_count", "replication_cluster"])?;
    body.set("settings", settings_json(cx)?);
    body.set(
        "pscServiceAttachmentLink",
        cx.text("psc_service_attachment_link"),
    );
    Ok(body)
}

/// The planned settings, with what the earlier steps have changed by the way.
fn replacement(cx: &Context, planned: &Json, version: &str) -> Result<Json> {
    let mut body = whole_body(cx)?;
    let latest = body["settings"].take();
    let mut settings = planned["settings"].clone();
    settings.remove("collation");
    if !cx.has_change("settings.data_cache_config") && latest["dataCacheConfig"].is_object() {
        settings.set("dataCacheConfig", latest["dataCacheConfig"].clone());
    }
    set_version(cx, &mut settings);
    body.set("settings", settings);
    for (attribute, field) in [
        ("node_count", "nodeCount"),
        ("replication_cluster", "replicationCluster"),
    ] {
        if cx.has_change(attribute) {
            body.set(field, planned[field].clone());
        }
    }
    // The API checks these features against the version in the request.
    if latest["enableGoogleMlIntegration"] == true
        || latest["autoUpgradeEnabled"] == true
        || planned["settings"]["autoUpgradeEnabled"] == true
        || latest["connectionPoolConfig"].is_object()
    {
        body.set("databaseVersion", version);
    }
    if let Json::Object(fields) = &mut body {
        fields.retain(|_, field| !field.is_empty());
    }
    Ok(body)
}
