/* Copied by tfsmith. Edit overrides/compute/hooks/vm_update.rs instead. */ //! Updating an instance, for which the API has a method for each part.

use tfsmith_rest::hook::prelude::*;

use super::links::{action, own_request};
use super::operation::perform;
use super::vm_disks::{protected_disks, update_attached_disks, update_boot_disk};
use super::vm_instance::current_instance;
use super::vm_network::{Interface, update_interfaces};
use super::vm_settings::{complete_scheduling, service_account, without_empty};

/// What changes only while the instance is stopped, beside its networks.
const WHILE_STOPPED: [&str; 7] = [
    "min_cpu_platform",
    "machine_type",
    "service_account",
    "enable_display",
    "shielded_instance_config",
    NODE_AFFINITIES,
    "advanced_machine_features",
];
const NODE_AFFINITIES: &str = "scheduling.0.node_affinities";
/// The parts of `scheduling` that change while it runs.
const LIVE_SCHEDULING: [&str; 4] = [
    "scheduling.0.automatic_restart",
    "scheduling.0.on_host_maintenance",
    "scheduling.0.instance_termination_action",
    "scheduling.0.availability_domain",
];
/// How often a write is tried whose fingerprint others keep making stale.
const ATTEMPTS: u32 = 5;

/// First makes the changes that a running instance allows, and then those that need a stop.
#[hook(fields("allow_stopping_for_update", "desired_status"))]
pub fn update_instance(cx: &mut Context) -> Result<()> {
    let instance = current_instance(cx)?;
    update_descriptive_parts(cx)?;
    if cx.has_change("resource_policies") {
        for (method, policies) in [
            (
                "removeResourcePolicies",
                instance["resourcePolicies"].clone(),
            ),
            ("addResourcePolicies", cx.expand("resource_policies")?),
        ] {
            if !policies.is_empty() {
                post(cx, method, json!({"resourcePolicies": policies}))?;
            }
        }
    }
    if !cx.has_change(NODE_AFFINITIES) && LIVE_SCHEDULING.iter().any(|path| cx.has_change(path)) {
        set_scheduling(cx)?;
    }
    let moving = update_interfaces(cx, &instance)?;
    update_boot_disk(cx)?;
    update_attached_disks(cx, &instance)?;
    update_flags(cx)?;

    let changed = WHILE_STOPPED.into_iter().filter(|path| cx.has_change(path));
    let causes = Vec::from_iter(changed.chain(moving.first().map(|_| "a network")));
    if causes.is_empty() {
        return change_status(cx);
    }
    let (status, desired) = (instance.text("status"), cx.text("desired_status"));
    let is_interrupted = status == "RUNNING" && desired != "TERMINATED";
    ensure!(
        !is_interrupted || cx.get("allow_stopping_for_update").as_bool(),
        "changing {} requires stopping the instance: set allow_stopping_for_update = true, or set desired_status = \"TERMINATED\" to leave it stopped",
        causes.join(" and ")
    );
    if status != "TERMINATED" {
        post(cx, "stop", Json::Null)?;
    }
    update_while_stopped(cx, &moving).context("the instance was stopped, and still is")?;
    if is_interrupted || (status, desired) == ("TERMINATED", "RUNNING") {
        start(cx)?;
    }
    Ok(())
}

fn update_descriptive_parts(cx: &Context) -> Result<()> {
    if cx.has_change("description") {
        replace_field(cx, "description", &cx.expand("description")?)?;
    }
    if cx.has_change("metadata") {
        let items = cx.expand("metadata")?;
        write_on_current(cx, |instance| {
            let body = json!({"items": items, "fingerprint": instance["metadata"]["fingerprint"]});
            Ok(action(cx, "setMetadata")?.with_body(without_empty(body)))
        })?;
    }
    if cx.has_change("tags") {
        let body = json!({"items": cx.expand("tags")?, "fingerprint": cx.text("tags_fingerprint")});
        post(cx, "setTags", without_empty(body))?;
    }
    if cx.has_change("effective_labels") {
        let labels = cx.expand("effective_labels")?;
        let body = json!({"labels": labels, "labelFingerprint": cx.text("label_fingerprint")});
        post(cx, "setLabels", without_empty(body))?;
    }
    if cx.has_change("params.0.resource_manager_tags") {
        let tags = to_json(cx.get("params.0.resource_manager_tags"));
        let params = without_empty(json!({"resourceManagerTags": tags}));
        replace_field(cx, "params", &params)?;
    }
    Ok(())
}

fn update_flags(cx: &Context) -> Result<()> {
    if cx.has_change("boot_disk.0.auto_delete") {
        let request = action(cx, "setDiskAutoDelete")?
            .with_query("autoDelete", cx.get("boot_disk.0.auto_delete").as_bool())
            .with_query("deviceName", cx.text("boot_disk.0.device_name"));
        perform(cx, &request)?;
    }
    if cx.has_change("deletion_protection") {
        let is_protected = cx.get("deletion_protection").as_bool();
        let request = action(cx, "setDeletionProtection")?;
        perform(cx, &request.with_query("deletionProtection", is_protected))?;
    }
    if cx.has_change("can_ip_forward") {
        replace_field(cx, "canIpForward", &cx.expand("can_ip_forward")?)?;
    }
    Ok(())
}

fn update_while_stopped(cx: &Context, moving: &[Interface]) -> Result<()> {
    for (name, method, field) in [
        ("min_cpu_platform", "setMinCpuPlatform", "minCpuPlatform"),
        ("machine_type", "setMachineType", "machineType"),
    ] {
        if cx.has_change(name) {
            post(cx, method, without_empty(json!({field: cx.expand(name)?})))?;
        }
    }
    if cx.has_change("service_account") {
        post(cx, "setServiceAccount", wanted_account(cx))?;
    }
    if cx.has_change("enable_display") {
        let body = json!({"enableDisplay": cx.get("enable_display").as_bool()});
        patch(cx, "updateDisplayDevice", body)?;
    }
    if cx.has_change("shielded_instance_config") {
        let body = cx.expand("shielded_instance_config")?;
        patch(cx, "updateShieldedInstanceConfig", body)?;
    }
    if cx.has_change(NODE_AFFINITIES) {
        set_scheduling(cx)?;
    }
    if cx.has_change("advanced_machine_features") {
        let features = cx.expand("advanced_machine_features")?;
        replace_field(cx, "advancedMachineFeatures", &features)?;
    }
    moving.iter().try_for_each(|own| own.relocate(cx))
}

/// A block with no address and no scopes removes the account, whose address the plan still has.
fn wanted_account(cx: &Context) -> Json {
    let written = cx.config("service_account.0");
    if written.at("email").is_null() && written.at("scopes").is_empty() {
        return json!({});
    }
    service_account(cx.get("service_account.0"))
}

fn set_scheduling(cx: &Context) -> Result<()> {
    let mut scheduling = cx.expand("scheduling")?;
    complete_scheduling(&mut scheduling);
    post(cx, "setScheduling", scheduling)
}

fn change_status(cx: &Context) -> Result<()> {
    match (
        cx.prior("desired_status").as_str(),
        cx.text("desired_status"),
    ) {
        (old, new) if old == new => Ok(()),
        ("SUSPENDED", "RUNNING") => post(cx, "resume", Json::Null),
        (_, "RUNNING") => start(cx),
        (_, "TERMINATED") => post(cx, "stop", Json::Null),
        (_, "SUSPENDED") => post(cx, "suspend", Json::Null),
        _ => Ok(()),
    }
}

fn start(cx: &Context) -> Result<()> {
    match protected_disks(cx)?.as_slice() {
        [] => post(cx, "start", Json::Null),
        disks => post(cx, "startWithEncryptionKey", json!({"disks": disks})),
    }
}

fn post(cx: &Context, method: &str, body: Json) -> Result<()> {
    perform(cx, &action(cx, method)?.with_body(body))
}

fn patch(cx: &Context, method: &str, body: Json) -> Result<()> {
    let mut request = action(cx, method)?.with_body(body);
    request.method = Method::Patch;
    perform(cx, &request)
}

/// For a field that has no method, the whole instance goes back with that one changed.
fn replace_field(cx: &Context, field: &str, value: &Json) -> Result<()> {
    write_on_current(cx, |mut instance| {
        instance.set(field, value.clone());
        drop_zeros(&mut instance);
        Ok(own_request(cx, Method::Put)?.with_body(instance))
    })
}

/// Leaves out what is the same as no value, as Google's clients do.
fn drop_zeros(json: &mut Json) {
    const MEANINGFUL: [&str; 4] = ["automaticRestart", "value", "labels", "resourceManagerTags"];
    match json {
        Json::Object(fields) => fields.retain(|name, own| {
            if MEANINGFUL.contains(&name.as_str()) {
                return true;
            }
            drop_zeros(own);
            own.is_object() || !JsonPath::is_empty(own)
        }),
        Json::Array(items) => items.iter_mut().for_each(drop_zeros),
        _ => {}
    }
}

/// Sends a write that is made from the instance as it is now, and anew if that has changed meanwhile.
fn write_on_current(cx: &Context, request: impl Fn(Json) -> Result<Request>) -> Result<()> {
    let attempt = || perform(cx, &request(current_instance(cx)?)?);
    for _ in 1..ATTEMPTS {
        match attempt() {
            Err(error) if ApiError::is(&error, 412) => {}
            outcome => return outcome,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_instance_goes_back_with_the_zeros_that_mean_something() {
        let kept = json!({
            "labels": {"team": ""},
            "metadata": {"items": [{"key": "a", "value": ""}]},
            "scheduling": {"automaticRestart": false},
            "params": {},
        });
        let mut instance = kept.clone();
        instance.set("description", "");
        instance.set("scheduling.preemptible", false);
        drop_zeros(&mut instance);
        assert_eq!(instance, kept);
    }
}
