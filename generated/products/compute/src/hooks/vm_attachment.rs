/* Copied by tfsmith. Edit overrides/compute/hooks/vm_attachment.rs instead. */ //! A disk's attachment to an instance, as a resource of its own.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::plan_platform_default;

use super::links::{named_in, path_of, relative, request_to};
use super::vm_disks::disk_path;

fn instance_path(cx: &Context) -> Result<String> {
    let path = path_of(cx, cx.text("instance"), "instances", "zonal")?;
    ensure!(!path.is_empty(), "instance must not be empty");
    Ok(path)
}

/// The instance's link overrides the project and the zone.
fn follow_instance(cx: &mut Context) -> Result<()> {
    let path = instance_path(cx)?;
    for (name, collection) in [("project", "projects"), ("zone", "zones")] {
        cx.set(name, named_in(&path, collection).unwrap_or_default())?;
    }
    Ok(())
}

/// The zone is that of the instance's link, which may not be known yet.
#[hook(fields("instance", "zone"))]
pub fn plan_zone_of_instance(client: &Client, plan: &mut Plan) -> Result<()> {
    let instance = plan.config("instance").clone();
    match named_in(instance.as_str(), "zones") {
        Some(zone) => plan.set("zone", zone),
        None if instance.is_known() => plan_platform_default(client, plan, "zone"),
        None => Ok(()),
    }
}

/// Sends the disk's path, and leaves the names that the URL and the id need.
#[hook(fields("instance", "disk", "project", "zone"))]
pub fn encode_attachment(cx: &mut Context, body: &mut Json) -> Result<()> {
    follow_instance(cx)?;
    // A zonal disk can only be where the instance is.
    let disk = match cx.text("disk") {
        regional if regional.contains("regions/") => regional,
        zonal => last_segment(zonal),
    };
    body.set("source", disk_path(cx, disk)?);
    ["instance", "disk"]
        .into_iter()
        .try_for_each(|name| cx.set(name, last_segment(cx.text(name)).to_owned()))
}

/// Reads the instance, which state has as a path.
#[hook(fields("instance"))]
pub fn address_attachment(cx: &mut Context, request: &mut Request) -> Result<()> {
    *request = request_to(cx, Method::Get, &instance_path(cx)?)?;
    Ok(())
}

/// Picks the disk out of its instance.
#[hook(fields("instance", "disk", "project", "zone"))]
pub fn decode_attachment(cx: &mut Context, body: &mut Json) -> Result<()> {
    follow_instance(cx)?;
    if let Some(link) = body["selfLink"].as_str() {
        cx.set("instance", relative(link))?;
    }
    let name = last_segment(cx.text("disk"));
    let mut disks = body.items("disks").iter();
    let disk = disks.find(|own| last_segment(own.text("source")) == name);
    *body = disk.cloned().unwrap_or_default();
    Ok(())
}

/// A disk is detached by the device name that it has now.
#[hook(fields("instance"))]
pub fn name_device_to_detach(cx: &mut Context, request: &mut Request) -> Result<()> {
    let Some(disk) = cx.fetch()? else {
        request.skip();
        return Ok(());
    };
    let path = format!("{}/detachDisk", instance_path(cx)?);
    *request =
        request_to(cx, Method::Post, &path)?.with_query("deviceName", disk.text("deviceName"));
    Ok(())
}
