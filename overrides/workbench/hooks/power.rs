//! Starting and stopping an instance, as its hardware changes only while it is off.

use tfsmith_rest::hook::prelude::*;

const INSTANCE: &str = "projects/{{project}}/locations/{{location}}/instances/{{name}}";
const METADATA: &str = "gce_setup.0.metadata";

const HARDWARE: [&str; 6] = [
    "gce_setup.0.machine_type",
    "gce_setup.0.accelerator_configs",
    "gce_setup.0.shielded_instance_config.0.enable_secure_boot",
    "gce_setup.0.shielded_instance_config.0.enable_vtpm",
    "gce_setup.0.shielded_instance_config.0.enable_integrity_monitoring",
    "gce_setup.0.container_image",
];

/// Metadata that is read when the instance starts.
const READ_AT_START: &str = "disable-mixer enable-jupyterlab4 enable-jupyterlab4-preview geminicli-disabled \
    geminicli-tc-accepted notebook-disable-downloads notebook-disable-nbconvert notebook-disable-root notebook-disable-terminal";

/// Waits for a new instance, and stops it if that is wanted.
#[hook(fields("desired_state"))]
pub fn settle_new_instance(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    await_active(cx)?;
    if cx.text("desired_state") == "STOPPED" {
        act(cx, "stop", Json::Null)
    } else {
        Ok(())
    }
}

/// Names each changed setting in the mask, stops the instance if need be, and resizes its disks.
#[hook(fields(
    "gce_setup.machine_type",
    "gce_setup.metadata",
    "gce_setup.boot_disk.disk_size_gb",
    "gce_setup.data_disks.disk_size_gb",
    "state"
))]
pub fn prepare_update(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.mask = HARDWARE
        .iter()
        .filter(|path| cx.has_change(path))
        .map(|path| path.replace(".0.", "."))
        .collect();
    for (map, field) in [
        (METADATA, "gceSetup.metadata"),
        ("effective_labels", "labels"),
    ] {
        if cx.has_change(map) {
            request.add_mask(field);
            // The API merges, and removes a key that is sent empty.
            let removed = cx.prior(map).entries().keys().map(|key| (key, ""));
            let kept = cx
                .get(map)
                .entries()
                .iter()
                .map(|(key, value)| (key, value.as_str()));
            request
                .body
                .set(field, removed.chain(kept).collect::<Json>());
        }
    }
    if needs_stop(cx) && cx.text("state") != "STOPPED" {
        act(cx, "stop", Json::Null)?;
    }
    for (block, disk) in [("boot_disk", "bootDisk"), ("data_disks", "dataDisk")] {
        let size = format!("gce_setup.0.{block}.0.disk_size_gb");
        if cx.has_change(&size) {
            act(
                cx,
                "resizeDisk",
                json!({disk: {"diskSizeGb": cx.text(&size)}}),
            )?;
        }
    }
    Ok(())
}

/// Leaves the instance running or stopped, as the user wants it.
#[hook(fields("state", "desired_state"))]
pub fn restore_desired_state(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    match cx.text("desired_state") {
        desired if desired == cx.text("state") && !needs_stop(cx) => Ok(()),
        "STOPPED" => act(cx, "stop", Json::Null),
        _ => act(cx, "start", Json::Null).and_then(|()| await_active(cx)),
    }
}

fn needs_stop(cx: &Context) -> bool {
    let (old, new) = (cx.prior(METADATA).entries(), cx.get(METADATA).entries());
    HARDWARE.iter().any(|path| cx.has_change(path))
        || READ_AT_START
            .split(' ')
            .any(|key| old.get(key) != new.get(key))
}

fn await_active(cx: &Context) -> Result<()> {
    cx.poll(
        || match cx.call(Method::Get, INSTANCE, Json::Null)?.text("state") {
            "ACTIVE" => Ok(Progress::Done),
            state => Ok(Progress::pending(state)),
        },
    )
}

fn act(cx: &Context, verb: &str, body: Json) -> Result<()> {
    cx.wait(&cx.call(Method::Post, &format!("{INSTANCE}:{verb}"), body)?)
        .map(drop)
}
