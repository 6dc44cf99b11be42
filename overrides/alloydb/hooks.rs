//! Clusters, instances and users.

use tfsmith_google::hooks::location_or_region;
use tfsmith_rest::hook::prelude::*;

const CLUSTER: &str = "projects/{{project}}/locations/{{location}}/clusters/{{cluster_id}}";

/// Each source's field in the definition, and in a restore request.
const RESTORE_SOURCES: &[(&str, &str)] = &[
    ("restoreBackupSource", "backup_source"),
    ("restoreContinuousBackupSource", "continuous_backup_source"),
    ("restoreBackupdrBackupSource", "backupdr_backup_source"),
    ("restoreBackupdrPitrSource", "backupdr_pitr_source"),
];

/// A restored cluster and a secondary one each have a method of their own.
#[hook(fields("cluster_type", "secondary_config"))]
pub fn route_cluster_create(cx: &mut Context, request: &mut Request) -> Result<()> {
    let mut route = |to: &str| request.url = request.url.replacen("clusters?clusterId", to, 1);
    for (field, parameter) in RESTORE_SOURCES {
        let source = request.body.remove(field);
        if !source.is_null() {
            route("clusters:restore?clusterId");
            request.body = json!({*parameter: source, "cluster": request.body.take()});
            return Ok(());
        }
    }
    let is_secondary = cx.text("cluster_type") == "SECONDARY";
    ensure!(
        is_secondary != cx.get("secondary_config").is_empty(),
        "set both cluster_type = \"SECONDARY\" and secondary_config, or neither"
    );
    if is_secondary {
        route("clusters:createsecondary?cluster_id");
    }
    Ok(())
}

/// Upgrades and promotes a cluster by their own methods, and patches it if anything else changed.
/// The mask still names what those have done, as the official provider's does.
#[hook(fields(
    "database_version",
    "skip_await_major_version_upgrade",
    "cluster_type",
    "secondary_config"
))]
pub fn upgrade_and_promote(cx: &mut Context, request: &mut Request) -> Result<()> {
    let mut done = Vec::new();
    if cx.has_change("database_version") && !cx.text("database_version").is_empty() {
        upgrade(cx)?;
        done.push("databaseVersion");
    }
    if cx.text("cluster_type") == "PRIMARY" {
        ensure!(
            cx.get("secondary_config").is_empty(),
            "a primary cluster cannot have a secondary_config"
        );
        if cx.has_change("cluster_type") {
            promote(cx)?;
            done.extend(["clusterType", "secondaryConfig"]);
        }
    }
    for field in &done {
        request.body.remove(field);
    }
    if (request.mask.iter()).all(|entry| done.contains(&entry.as_str())) {
        request.skip();
    }
    Ok(())
}

/// A new major version can take days.
fn upgrade(cx: &Context) -> Result<()> {
    let body = json!({"version": cx.text("database_version")});
    let operation = cx.call(Method::Patch, &format!("{CLUSTER}:upgrade"), body)?;
    if !cx.get("skip_await_major_version_upgrade").as_bool() {
        cx.wait(&operation)?;
    }
    Ok(())
}

fn promote(cx: &Context) -> Result<()> {
    ensure!(
        cx.has_change("secondary_config"),
        "only a secondary cluster can be promoted, by a change that also removes its secondary_config"
    );
    let operation = cx.call(Method::Post, &format!("{CLUSTER}:promote"), json!({}))?;
    cx.wait(&operation).map(drop)
}

/// The policy `FORCE` deletes the cluster's instances too.
#[hook(fields("deletion_policy"))]
pub fn force_by_policy(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.text("deletion_policy") == "FORCE" {
        request.set_query("force", true);
    }
    Ok(())
}

/// The API leaves out an integration that is off.
#[hook]
pub fn read_dataplex_config(site: &Site, json: &Json) -> Result<Value> {
    site.flatten(&json!({"enabled": json["enabled"] == true}))
}

/// Midnight comes as `{}`, which must stay in the list.
#[hook]
pub fn read_start_times(site: &Site, json: &Json) -> Result<Value> {
    let mut times = json.clone();
    for time in times.as_array_mut().into_iter().flatten() {
        if JsonPath::is_empty(time) {
            time.set("hours", 0);
        }
    }
    site.flatten(&times)
}

/// A pool that is off comes as `{}`, which must not read as no block.
#[hook(fields("connection_pool_config.enabled"))]
pub fn read_connection_pool(site: &Site, json: &Json) -> Result<Value> {
    if *json == json!({}) {
        site.flatten(&json!({"enabled": site.current().at("0.enabled").as_bool()}))
    } else {
        site.flatten(json)
    }
}

/// A secondary instance has a method of its own.
#[hook(fields("instance_type"))]
pub fn route_instance_create(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.text("instance_type") == "SECONDARY" {
        request.url = request
            .url
            .replacen("instances?", "instances:createsecondary?", 1);
    }
    Ok(())
}

/// No plan shows a write-only password, so its version says when to send it.
#[hook(fields("password_wo", "password_wo_version"))]
pub fn send_new_password(cx: &mut Context, request: &mut Request) -> Result<()> {
    let password = cx.config("password_wo").as_str();
    if cx.has_change("password_wo_version") {
        if !password.is_empty() {
            request.body.set("password", password);
        }
        request.add_mask("password");
    } else if !password.is_empty() && !request.mask.iter().any(|entry| entry == "password") {
        request.body.remove("password");
    }
    Ok(())
}

/// Whether the types of wait events are tracked is only read.
#[hook]
pub fn send_observability(site: &Site, value: &Value) -> Result<Json> {
    let mut config = site.expand(value)?;
    config.remove("trackWaitEventTypes");
    Ok(config)
}

/// The data source takes an instance's cluster in parts.
#[hook(fields("cluster"))]
pub fn assemble_cluster(cx: &mut Context) -> Result<()> {
    let (project, location) = (cx.placeholder("project")?, location_or_region(cx)?);
    let id = cx.text("cluster_id");
    let name = format!("projects/{project}/locations/{location}/clusters/{id}");
    cx.set("cluster", name)
}
