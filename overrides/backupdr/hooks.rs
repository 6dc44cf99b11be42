//! Restoring a backup as a new instance or disk, and finding the management server.

use tfsmith_google::hooks::{COMPUTE, last_segment, listing, wait_for_linked_operation};
use tfsmith_rest::hook::prelude::*;

const RESTORE: &str = "projects/{{project}}/locations/{{location}}/backupVaults/{{backup_vault_id}}\
    /dataSources/{{data_source_id}}/backups/{{backup_id}}:restore";
const RESTORED: &str = "target_resource.0.gcp_resource.0.gcp_resourcename";

/// The maps that the schema holds as blocks with a `key` and a `value`.
const TEXT_MAPS: &[&str] = &[
    "computeInstanceRestoreProperties.labels",
    "computeInstanceRestoreProperties.params.resourceManagerTags",
    "diskRestoreProperties.labels",
    "diskRestoreProperties.resourceManagerTags",
];

/// An instance's switches, by block. One that is not sent keeps its value from the backup.
const SWITCHES: &[(&str, &[&str])] = &[
    (
        "advancedMachineFeatures",
        &["enableNestedVirtualization", "enableUefiNetworking"],
    ),
    ("confidentialInstanceConfig", &["enableConfidentialCompute"]),
    ("displayDevice", &["enableDisplay"]),
    ("scheduling", &["automaticRestart", "preemptible"]),
    (
        "shieldedInstanceConfig",
        &[
            "enableSecureBoot",
            "enableVtpm",
            "enableIntegrityMonitoring",
        ],
    ),
];

/// A restore is an action on a backup, and what it made is known only from its result.
#[hook(fields(
    "compute_instance_restore_properties",
    "disk_restore_properties",
    "target_resource"
))]
pub fn restore_workload(cx: &mut Context) -> Result<()> {
    restore(cx, restore_request(cx)?)
}

/// [`restore_workload`] where a target says whose service account does the work.
#[hook(fields(
    "compute_instance_target_environment.use_project_service_account",
    "disk_target_environment.use_project_service_account",
    "region_disk_target_environment.use_project_service_account"
))]
pub fn restore_with_chosen_account(cx: &mut Context) -> Result<()> {
    let mut body = restore_request(cx)?;
    for target in [
        "computeInstanceTargetEnvironment",
        "diskTargetEnvironment",
        "regionDiskTargetEnvironment",
    ] {
        if let Some(target) = body.at_mut(target) {
            switch_off_unset(target, &["useProjectServiceAccount"]);
        }
    }
    restore(cx, body)
}

fn restore(cx: &mut Context, body: Json) -> Result<()> {
    let operation = cx.call(Method::Post, RESTORE, body)?;
    let result = cx.wait(&operation)?;
    cx.flatten_field("target_resource", &result)?;
    let id = cx.text(RESTORED).to_owned();
    ensure!(
        !id.is_empty(),
        "the restore ended, but the API does not say what it made"
    );
    cx.set_id(id);
    Ok(())
}

fn restore_request(cx: &Context) -> Result<Json> {
    let mut body = cx.expand_body()?;
    body.remove("name");
    body.remove("deleteRestoredInstance");
    for path in TEXT_MAPS {
        let entries = body.at_mut(path).and_then(Json::as_object_mut);
        for (_, entry) in entries.into_iter().flatten() {
            *entry = entry.text("value").into();
        }
    }
    if let Some(disk) = body.at_mut("diskRestoreProperties") {
        switch_off_unset(disk, &["enableConfidentialCompute"]);
    }
    if let Some(instance) = body.at_mut("computeInstanceRestoreProperties") {
        switch_off_unset(instance, &["canIpForward", "deletionProtection"]);
        switch_off_in_blocks(instance, cx.get("compute_instance_restore_properties.0"));
        for disk in instance.items_mut("disks") {
            switch_off_unset(disk, &["boot", "autoDelete"]);
            zero_if_unset(disk, "index");
        }
        for accelerator in instance.items_mut("guestAccelerators") {
            zero_if_unset(accelerator, "acceleratorCount");
        }
        for interface in instance.items_mut("networkInterfaces") {
            for list in ["accessConfigs", "ipv6AccessConfigs"] {
                for access in interface.items_mut(list) {
                    switch_off_unset(access, &["setPublicPtr"]);
                }
            }
        }
    }
    Ok(body)
}

/// A block whose switches are all off has expanded to nothing, as has one that sets nothing.
fn switch_off_in_blocks(instance: &mut Json, configured: &Value) {
    let is_set = |value: &Value| match value {
        Value::Bool(_) | Value::Int(_) => true,
        _ => !value.is_empty(),
    };
    for (block, switches) in SWITCHES {
        let is_block = |name: &str| name.replace('_', "").eq_ignore_ascii_case(block);
        let found = configured.entries().iter().find(|(name, _)| is_block(name));
        if found.is_some_and(|(_, list)| list.item(0).entries().values().any(is_set)) {
            let mut settings = instance.remove(block);
            switch_off_unset(&mut settings, switches);
            instance.set(block, settings);
        }
    }
}

fn switch_off_unset(object: &mut Json, switches: &[&str]) {
    for switch in switches {
        object.set(switch, object[switch] == true);
    }
}

fn zero_if_unset(object: &mut Json, number: &str) {
    object.set(number, object[number].as_i64().unwrap_or_default());
}

/// What was restored belongs to Compute Engine, and is deleted there.
#[hook(fields(
    "delete_restored_instance",
    "target_resource.gcp_resource.gcp_resourcename"
))]
pub fn delete_restored(cx: &mut Context) -> Result<()> {
    let name = cx.text(RESTORED).to_owned();
    let is_compute = name.contains("/instances/") || name.contains("/disks/");
    if !is_compute || *cx.get("delete_restored_instance") == Value::Bool(false) {
        return Ok(());
    }
    let compute = Context::new(cx.client(), &COMPUTE, cx.data_mut());
    match compute.send(&Request::new(Method::Delete, compute.url("")? + &name)) {
        Err(error) if ApiError::is(&error, 404) => Ok(()),
        reply => wait_for_linked_operation(&compute, &reply?).map(drop),
    }
}

/// A location has one management server, whatever its name.
#[hook(fields("name"))]
pub fn read_only_server(cx: &mut Context) -> Result<()> {
    const SERVERS: Operation =
        listing("projects/{{project}}/locations/{{location}}/managementServers");
    let first = cx.list(&SERVERS, "managementServers")?.next();
    let location = cx.text("location");
    let server =
        first.with_context(|| format!("there is no management server in {location}"))??;
    cx.flatten_body(&server)?;
    let name = server.text("name");
    cx.set_id(name);
    cx.set("name", last_segment(name))?;
    cx.set("project", cx.placeholder("project")?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_block_that_sets_something_overrides_the_backup() {
        let configured = Value::from(json!({
            "display_device": [{"enable_display": false}],
            "scheduling": [{"preemptible": null, "node_affinities": []}],
            "shielded_instance_config": [],
        }));
        let mut instance = json!({});
        switch_off_in_blocks(&mut instance, &configured);
        assert_eq!(instance, json!({"displayDevice": {"enableDisplay": false}}));
    }
}
