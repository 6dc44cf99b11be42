//! Instances and clusters.

use tfsmith_rest::hook::prelude::*;

const CLUSTER: &str = "projects/{{project}}/locations/{{region}}/clusters/{{name}}";

/// A block turns backups on.
#[hook]
pub fn send_backup_schedule(site: &Site, value: &Value) -> Result<Json> {
    let mut json = site.expand(value)?;
    if !value.is_empty() {
        json.set("automatedBackupMode", "ENABLED");
    }
    Ok(json)
}

/// The API keeps the schedule of backups that are off.
#[hook]
pub fn read_backup_schedule(site: &Site, json: &Json) -> Result<Value> {
    if json.text("automatedBackupMode") == "DISABLED" {
        Ok(Value::Null)
    } else {
        site.flatten(json)
    }
}

/// No schedule is sent as null, which clears one.
#[hook(json("automatedBackupConfig"))]
pub fn send_absent_schedule(_cx: &mut Context, body: &mut Json) -> Result<()> {
    body.set(
        "automatedBackupConfig",
        body.at("automatedBackupConfig").clone(),
    );
    Ok(())
}

/// A cluster whose certificates Google issues has its authority at a URL of its own.
#[hook(json("transitEncryptionMode", "managedServerCa"))]
pub fn fetch_server_authority(cx: &mut Context, body: &mut Json) -> Result<()> {
    if body.text("transitEncryptionMode") == "TRANSIT_ENCRYPTION_MODE_SERVER_AUTHENTICATION"
        && body.text("serverCaMode") != "SERVER_CA_MODE_CUSTOMER_MANAGED_CAS_CA"
    {
        let mut authority = cx.call(
            Method::Get,
            &format!("{CLUSTER}/certificateAuthority"),
            Json::Null,
        )?;
        body.set("managedServerCa", authority.remove("managedServerCa"));
    }
    Ok(())
}

/// The connections are a field of the cluster, which stays.
#[hook]
pub fn clear_endpoints(cx: &mut Context) -> Result<()> {
    let request = cx
        .request(Method::Patch, CLUSTER)?
        .with_query("updateMask", "clusterEndpoints");
    let request = request.with_body(json!({"async_cluster_endpoints_deletion_enabled": true}));
    cx.wait(&cx.send(&request)?).map(drop)
}

/// Leaves out the connections that the service made by itself.
#[hook]
pub fn read_own_connections(site: &Site, json: &Json) -> Result<Value> {
    let own = |endpoint: &Json| {
        let connections = endpoint.items("connections").iter();
        let own: Vec<_> = connections
            .filter(|connection| !connection.at("pscConnection").is_empty())
            .collect();
        (!own.is_empty()).then(|| json!({"connections": own}))
    };
    site.flatten(&json.items("").iter().filter_map(own).collect())
}

/// An instance can only move to a later version.
#[hook(fields("redis_version"))]
pub fn replace_on_downgrade(_client: &Client, plan: &mut Plan) -> Result<()> {
    if let (Some(old), Some(new)) = (
        version(plan.prior("redis_version")),
        version(plan.get("redis_version")),
    ) && new < old
    {
        plan.force_replace("redis_version");
    }
    Ok(())
}

fn version(name: &Value) -> Option<(u32, u32)> {
    let (major, minor) = name.as_str().strip_prefix("REDIS_")?.split_once('_')?;
    Some((major.parse().ok()?, minor.parse().ok()?))
}

/// `auto` stands for whichever range the service chose.
#[hook]
pub fn keep_assigned_range(change: &Change) -> bool {
    let (old, new) = (change.old.as_str(), change.new.as_str());
    old == new || (new.eq_ignore_ascii_case("auto") && !old.is_empty())
}

/// With no region, the instance is in that of its zone, or else the provider's.
#[hook(fields("region", "location_id"))]
pub fn settle_region(cx: &mut Context, _body: &mut Json) -> Result<()> {
    let of_zone = cx
        .text("location_id")
        .rsplit_once('-')
        .filter(|_| cx.text("region").is_empty());
    let region = of_zone.map_or_else(
        || cx.placeholder("region"),
        |(region, _)| Ok(region.to_owned()),
    )?;
    cx.set("region", region)
}

/// The password is at a URL of its own.
#[hook(fields("auth_string"), json("authEnabled"))]
pub fn fetch_auth_string(cx: &mut Context, body: &mut Json) -> Result<()> {
    let url = "projects/{{project}}/locations/{{region}}/instances/{{name}}/authString";
    let found = if body["authEnabled"] == true {
        cx.call(Method::Get, url, Json::Null)?
    } else {
        Json::Null
    };
    cx.set("auth_string", found.text("authString"))
}
