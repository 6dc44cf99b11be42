//! The disks of an instance, which the API has in one list and Terraform in three.

use tfsmith_google::hooks::{last_segment, reference_path};
use tfsmith_rest::hook::prelude::*;

use super::image::resolve_image;
use super::links::{action, path_of, request_to};
use super::operation::perform;
use super::vm_network::own_region;
use super::vm_settings::without_empty;

/// The kinds of key, as the definition and as the API name them. Of several, the last counts.
const KEYS: [(&str, &str); 3] = [
    ("diskEncryptionKeyRaw", "rawKey"),
    ("diskEncryptionKeyRsa", "rsaEncryptedKey"),
    ("kmsKeySelfLink", "kmsKeyName"),
];

/// The path of a disk, which is zonal unless its link names a region.
pub(super) fn disk_path(cx: &Context, link: &str) -> Result<String> {
    if !link.contains("regions/") {
        return path_of(cx, link, "disks", "zonal");
    }
    reference_path(link, "disks", "regional", &|name| match name {
        "region" => own_region(cx),
        _ => cx.placeholder(name),
    })
}

/// Sends a disk as its path.
#[hook]
pub fn send_disk_path(site: &Site, value: &Value) -> Result<Json> {
    Ok(disk_path(site.context(), value.as_str())?.into())
}

/// Sends the path of the image or the family that the user means.
#[hook]
pub fn send_image(site: &Site, value: &Value) -> Result<Json> {
    Ok(match value.as_str() {
        "" => Json::Null,
        image => resolve_image(site.context(), image)?.into(),
    })
}

/// The API has an object for each feature.
#[hook]
pub fn send_os_features(_site: &Site, value: &Value) -> Result<Json> {
    let names = value.items().iter();
    Ok(names.map(|name| json!({"type": name.as_str()})).collect())
}

/// The reverse of [`send_os_features`].
#[hook]
pub fn read_os_features(_site: &Site, json: &Json) -> Result<Value> {
    let names = json.items("").iter().map(|feature| feature.text("type"));
    Ok(Json::from_iter(names.filter(|name| !name.is_empty())).into())
}

/// Reads links to zones as their names.
#[hook]
pub fn read_zone_names(_site: &Site, json: &Json) -> Result<Value> {
    let links = json.items("").iter().filter_map(Json::as_str);
    Ok(Json::from_iter(links.map(last_segment)).into())
}

/// Reads a field only where state has a value, as the API's own choice would show as a change.
#[hook]
pub fn read_if_in_state(site: &Site, json: &Json) -> Result<Value> {
    if site.current().is_empty() {
        return Ok(Value::Null);
    }
    site.flatten(json)
}

/// Sees no change between false and no value, which is in state from before the flag existed.
#[hook]
pub fn same_unset_flag(change: &Change) -> bool {
    !change.old.as_bool() && !change.new.as_bool()
}

/// Puts the parts of a disk's key into one object.
fn gather_key(disk: &mut Json) -> Result<()> {
    ensure!(
        disk["diskEncryptionKeyRsa"].is_null() || disk["kmsKeySelfLink"].is_null(),
        "a disk cannot have both kms_key_self_link and disk_encryption_key_rsa"
    );
    for (own, field) in KEYS {
        let key = disk.remove(own);
        if !key.is_null() {
            disk.set("diskEncryptionKey", json!({field: key}));
        }
    }
    disk.move_to(
        "diskEncryptionServiceAccount",
        "diskEncryptionKey.kmsKeyServiceAccount",
    );
    disk.remove("diskEncryptionKeySha256");
    Ok(())
}

/// `attached_disk` blocks as the API takes them.
fn attached_disks(cx: &Context, blocks: &Value) -> Result<Vec<Json>> {
    let mut disks = cx.expand_value("attached_disk", blocks)?.items("").to_vec();
    for disk in &mut disks {
        ensure!(!disk["source"].is_null(), "an attached_disk needs a source");
        gather_key(disk)?;
        match cx.text("boot_disk.0.interface") {
            "" => {}
            interface => disk.set("interface", interface),
        }
    }
    Ok(disks)
}

/// Makes one list of a create's disks.
pub(super) fn join_disks(cx: &Context, body: &mut Json) -> Result<()> {
    let mut boot = body.remove("bootDisk");
    boot.set("boot", true);
    gather_key(&mut boot)?;
    let mut disks = vec![boot];
    for disk in body.remove("scratchDisk").items_mut("") {
        let local = path_of(cx, "local-ssd", "diskTypes", "zonal")?;
        disk.set("type", "SCRATCH");
        disk.set("autoDelete", true);
        disk.set("initializeParams.diskType", local);
        disks.push(disk.take());
    }
    body.remove("attachedDisk");
    disks.extend(attached_disks(cx, cx.get("attached_disk"))?);
    body.set("disks", disks);
    Ok(())
}

/// The reverse of [`join_disks`].
pub(super) fn split_disks(cx: &mut Context, body: &mut Json) -> Result<()> {
    let (mut scratch, mut attached) = (Vec::new(), Vec::new());
    for disk in body.remove("disks").items_mut("") {
        disk.move_to("diskEncryptionKey.kmsKeyName", "kmsKeySelfLink");
        disk.move_to("diskEncryptionKey.sha256", "diskEncryptionKeySha256");
        if disk["boot"] == true {
            // A user may be allowed to read the instance and not its disk. State then keeps what it has.
            let made = fetch_disk(cx, disk.text("source")).map(as_parameters);
            disk.set("initializeParams", made.unwrap_or_default());
            body.set("bootDisk", disk.take());
        } else if disk["type"] == "SCRATCH" {
            scratch.push(disk.take());
        } else {
            attached.push(disk.take());
        }
    }
    body.set("scratchDisk", scratch);
    body.set("attachedDisk", in_known_order(cx, attached)?);
    Ok(())
}

fn fetch_disk(cx: &Context, link: &str) -> Result<Json> {
    ensure!(!link.is_empty(), "the boot disk has no source");
    cx.send(&request_to(cx, Method::Get, &disk_path(cx, link)?)?)
}

/// A disk as the parameters that would make it.
fn as_parameters(mut disk: Json) -> Json {
    disk.move_to("type", "diskType");
    disk.move_to("sizeGb", "diskSizeGb");
    disk
}

/// The disks that state has, in its order, and then the others. Blocks of disks that are gone leave
/// state first, so that each of the rest keeps its own key.
fn in_known_order(cx: &mut Context, disks: Vec<Json>) -> Result<Vec<Json>> {
    let with_path = |disk: Json| Ok((disk_path(cx, disk.text("source"))?, disk));
    let mut others = (disks.into_iter().map(with_path)).collect::<Result<Vec<_>>>()?;
    let (mut blocks, mut ordered) = (Vec::new(), Vec::new());
    for block in cx.get("attached_disk").items() {
        let path = disk_path(cx, block.at("source").as_str())?;
        if let Some(index) = others.iter().position(|(own, _)| *own == path) {
            let is_encrypted = !others[index].1["diskEncryptionKey"].is_null();
            let stays = |name: &str| is_encrypted || !name.starts_with("disk_encryption_");
            let entries = block.entries().clone().into_iter();
            blocks.push(Value::map(entries.filter(|(name, _)| stays(name))));
            ordered.push(others.remove(index));
        }
    }
    // No read tells this flag, and without it a disk that was swapped would replace the instance.
    let forced = cx.get("attached_disk.0.force_attach");
    blocks.extend((others.iter()).map(|_| Value::map([("force_attach", forced.clone())])));
    cx.set("attached_disk", Value::List(blocks))?;
    Ok(Vec::from_iter(
        ordered.into_iter().chain(others).map(|(_, disk)| disk),
    ))
}

/// The size and the labels belong to the boot disk itself.
pub(super) fn update_boot_disk(cx: &Context) -> Result<()> {
    const SIZE: &str = "boot_disk.0.initialize_params.0.size";
    const LABELS: &str = "boot_disk.0.initialize_params.0.labels";
    if !cx.has_change(SIZE) && !cx.has_change(LABELS) {
        return Ok(());
    }
    let link = cx.text("boot_disk.0.source");
    let (disk, path) = (fetch_disk(cx, link)?, disk_path(cx, link)?);
    let send = |method: &str, body: &Json| {
        let request = request_to(cx, Method::Post, &format!("{path}/{method}"))?;
        perform(cx, &request.with_body(body.clone()))
    };
    let mut changes = json!({});
    if cx.has_change(SIZE) {
        changes.set("sizeGb", cx.get(SIZE).as_int());
        send("resize", &changes)?;
    }
    if cx.has_change(LABELS) {
        changes.set("labels", to_json(&cx.get(LABELS).entries().clone().into()));
        changes.set("labelFingerprint", disk.text("labelFingerprint"));
        send("setLabels", &changes)?;
    }
    Ok(())
}

/// Detaches each disk that has left the configuration or changed in it, and attaches the new ones.
pub(super) fn update_attached_disks(cx: &Context, instance: &Json) -> Result<()> {
    if !cx.has_change("attached_disk") {
        return Ok(());
    }
    // A disk that is destroyed in the same run has detached itself.
    let is_there = |disk: &Json| {
        (instance.items("disks").iter())
            .filter(|own| own["boot"] != true && own["type"] != "SCRATCH")
            .any(|own| own.text("deviceName") == disk.text("deviceName"))
    };
    let mut old = attached_disks(cx, cx.prior("attached_disk"))?;
    old.retain(is_there);
    let new = attached_disks(cx, cx.get("attached_disk"))?;
    for disk in old.iter().filter(|disk| !new.contains(disk)) {
        let request = action(cx, "detachDisk")?;
        perform(
            cx,
            &request.with_query("deviceName", disk.text("deviceName")),
        )?;
    }
    for disk in new.iter().filter(|disk| !old.contains(disk)) {
        perform(cx, &action(cx, "attachDisk")?.with_body(disk.clone()))?;
    }
    Ok(())
}

/// The encrypted disks with their keys, which a start needs.
pub(super) fn protected_disks(cx: &Context) -> Result<Vec<Json>> {
    let mut protected = Vec::new();
    for block in ["boot_disk", "attached_disk"]
        .iter()
        .flat_map(|name| cx.get(name).items())
    {
        let mut disk = without_empty(json!({
            "source": disk_path(cx, block.at("source").as_str())?,
            "diskEncryptionKeyRaw": block.at("disk_encryption_key_raw").as_str(),
            "diskEncryptionKeyRsa": block.at("disk_encryption_key_rsa").as_str(),
            "kmsKeySelfLink": block.at("kms_key_self_link").as_str(),
        }));
        gather_key(&mut disk)?;
        if !disk["diskEncryptionKey"].is_null() {
            protected.push(disk);
        }
    }
    Ok(protected)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disk_has_one_key() {
        let mut disk = json!({
            "diskEncryptionKeyRaw": "raw",
            "kmsKeySelfLink": "kms",
            "diskEncryptionServiceAccount": "robot",
        });
        gather_key(&mut disk).unwrap();
        let key = json!({"kmsKeyName": "kms", "kmsKeyServiceAccount": "robot"});
        assert_eq!(disk, json!({"diskEncryptionKey": key}));
        let mut both = json!({"diskEncryptionKeyRsa": "rsa", "kmsKeySelfLink": "kms"});
        assert!(gather_key(&mut both).is_err());
    }
}
