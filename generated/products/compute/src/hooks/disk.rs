/* Copied by tfsmith. Edit overrides/compute/hooks/disk.rs instead. */ //! Disks, their snapshots and their resource policies.

use tfsmith_google::hooks::{last_segment, name_with_time};
use tfsmith_rest::hook::prelude::*;

use super::common::has_attribute;
use super::image::resolve_image;
use super::links::{action, own_request, path_of, relative, request_to};
use super::operation::{await_in_project, perform, succeeded};

/// The parts of an encryption key that the API never returns, as attribute and as field.
const SECRETS: [(&str, &str); 2] = [
    ("raw_key", "rawKey"),
    ("rsa_encrypted_key", "rsaEncryptedKey"),
];
/// Leaves room for the time in a name of 63 characters.
const LONGEST_SNAPSHOT_PREFIX: usize = 47;

/// The API wants paths for the type and the image.
#[hook(fields("type"))]
pub fn encode_disk(cx: &mut Context, body: &mut Json) -> Result<()> {
    let scope = if has_attribute(cx, "zone") {
        "zonal"
    } else {
        "regional"
    };
    if !cx.text("type").is_empty() {
        body.set("type", path_of(cx, cx.text("type"), "diskTypes", scope)?);
    }
    if !cx.text("image").is_empty() {
        body.set("sourceImage", resolve_image(cx, cx.text("image"))?);
    }
    Ok(())
}

/// Puts back the secrets of each key, given as attribute and field, and drops a KMS key's version.
#[hook]
pub fn decode_keys(cx: &mut Context, body: &mut Json, keys: &[(&str, &str)]) -> Result<()> {
    for (block, field) in keys {
        let Some(key) = body.get_mut(field) else {
            continue;
        };
        for (attribute, secret) in SECRETS {
            key.set(secret, cx.text(&format!("{block}.0.{attribute}")));
        }
        key.set(
            "kmsKeyName",
            without_version(key.text("kmsKeyName")).to_owned(),
        );
    }
    Ok(())
}

/// The API answers with the version of the KMS key that it used.
#[hook]
pub fn read_key_without_version(_site: &Site, json: &Json) -> Result<Value> {
    Ok(json
        .as_str()
        .map_or(Value::Null, |key| without_version(key).into()))
}

/// Sees no change where the API has only added the version.
#[hook]
pub fn same_key_in_any_version(change: &Change) -> bool {
    without_version(change.old.as_str()) == change.new.as_str()
}

fn without_version(key: &str) -> &str {
    key.split_once("/cryptoKeyVersions")
        .map_or(key, |(key, _)| key)
}

/// Each kind of change has a method of its own, and a patch lists its fields as `paths`.
#[hook(fields("name", "size", "effective_labels", "label_fingerprint"))]
pub fn update_disk(cx: &mut Context) -> Result<()> {
    if cx.has_change("effective_labels") {
        let mut body = cx.expand_fields(&["label_fingerprint"])?;
        body.set("labels", cx.expand("effective_labels")?);
        change_disk(cx, action(cx, "setLabels")?.with_body(body))?;
    }
    if cx.has_change("size") {
        change_disk(
            cx,
            action(cx, "resize")?.with_body(json!({"sizeGb": cx.get("size").as_int()})),
        )?;
    }
    let performance = [
        ("provisioned_iops", "provisionedIops"),
        ("provisioned_throughput", "provisionedThroughput"),
    ];
    for group in [performance.as_slice(), &[("access_mode", "accessMode")]] {
        let mut request =
            own_request(cx, Method::Patch)?.with_body(json!({"name": cx.text("name")}));
        for (attribute, field) in group
            .iter()
            .filter(|(attribute, _)| cx.has_change(attribute))
        {
            request.body.set(field, cx.expand(attribute)?);
            request.add_query("paths", field);
        }
        if request.query("paths").is_some() {
            change_disk(cx, request)?;
        }
    }
    Ok(())
}

fn change_disk(cx: &mut Context, mut request: Request) -> Result<()> {
    name_hyperdisk(cx, &mut request.body)?;
    perform(cx, &request)
}

/// A change to a Hyperdisk's performance or access must name the disk in its body.
#[hook(fields("name", "type"))]
pub fn name_hyperdisk(cx: &mut Context, body: &mut Json) -> Result<()> {
    let tuned = ["provisioned_iops", "provisioned_throughput", "access_mode"];
    if cx.text("type").contains("hyperdisk") && tuned.iter().any(|name| cx.has_change(name)) {
        body.set("name", cx.text("name"));
    }
    Ok(())
}

/// A disk can grow in place, but not shrink.
#[hook(fields("size"))]
pub fn replace_shrunk_disk(_client: &Client, plan: &mut Plan) -> Result<()> {
    if plan.get("size").is_known() && plan.get("size").as_int() < plan.prior("size").as_int() {
        plan.force_replace("size");
    }
    Ok(())
}

/// Only a Hyperdisk's IOPS can change in place.
#[hook(fields("type", "provisioned_iops"))]
pub fn replace_for_fixed_iops(_client: &Client, plan: &mut Plan) -> Result<()> {
    if !plan.get("type").as_str().contains("hyperdisk") && plan.has_known_change("provisioned_iops")
    {
        plan.force_replace("provisioned_iops");
    }
    Ok(())
}

/// The API answers with the whole link of a source disk, of which the user may have written the end.
#[hook]
pub fn same_source_disk(change: &Change) -> bool {
    change.old.as_str().ends_with(relative(change.new.as_str()))
}

/// The beta API never returns this flag, and null in state would plan a replacement.
#[hook]
pub fn default_vss_flag(cx: &mut Context) -> Result<()> {
    const FLAG: &str = "erase_windows_vss_signature";
    if has_attribute(cx, FLAG) && cx.get(FLAG).is_null() {
        cx.set(FLAG, false)?;
    }
    Ok(())
}

/// [`default_vss_flag`] after a read.
#[hook]
pub fn default_vss_flag_on_read(cx: &mut Context, _body: &mut Json) -> Result<()> {
    default_vss_flag(cx)
}

/// Takes the last snapshot, if one is wanted, and detaches the disk, as one in use cannot be deleted.
#[hook(fields("name", "self_link"))]
pub fn release_disk(cx: &mut Context, request: &mut Request) -> Result<()> {
    let Some(disk) = cx.fetch()? else {
        request.skip();
        return Ok(());
    };
    if cx.get("create_snapshot_before_destroy").as_bool() {
        take_last_snapshot(cx)?;
    }
    let mut users = disk.items("users").iter().filter_map(Json::as_str);
    users.try_for_each(|user| {
        detach(cx, relative(user)).with_context(|| format!("cannot detach the disk from {user}"))
    })
}

fn take_last_snapshot(cx: &Context) -> Result<()> {
    let prefix = match cx.text("create_snapshot_before_destroy_prefix") {
        "" => cx.text("name"),
        prefix => prefix,
    };
    ensure!(
        prefix.len() <= LONGEST_SNAPSHOT_PREFIX,
        "{prefix:?} is too long to start a snapshot's name: set create_snapshot_before_destroy_prefix to at most {LONGEST_SNAPSHOT_PREFIX} characters"
    );
    let mut body = json!({"name": name_with_time(prefix), "sourceDisk": cx.text("self_link")});
    for (attribute, field) in SECRETS {
        let secret = cx.text(&format!("disk_encryption_key.0.{attribute}"));
        if !secret.is_empty() {
            body.set("sourceDiskEncryptionKey", json!({field: secret}));
            body.set("snapshotEncryptionKey", json!({field: secret}));
        }
    }
    perform(
        cx,
        &cx.request(Method::Post, "projects/{{project}}/global/snapshots")?
            .with_body(body),
    )
}

fn detach(cx: &Context, instance: &str) -> Result<()> {
    let machine = match cx.send(&request_to(cx, Method::Get, instance)?) {
        Err(error) if ApiError::is(&error, 404) => return Ok(()),
        outcome => outcome?,
    };
    let is_ours = |disk: &&Json| relative(disk.text("source")) == relative(cx.text("self_link"));
    for disk in machine.items("disks").iter().filter(is_ours) {
        let request = request_to(cx, Method::Post, &format!("{instance}/detachDisk"))?;
        let ended = await_in_project(
            cx,
            &cx.send(&request.with_query("deviceName", disk.text("deviceName")))?,
        )?;
        // The instance may be deleted in the same run.
        if ended.text("error.errors.0.code") != "RESOURCE_NOT_FOUND" {
            succeeded(ended)?;
        }
    }
    Ok(())
}

/// A disk takes its own snapshot. One of an instant snapshot is made in the collection.
#[hook(fields("source_disk"))]
pub fn address_snapshot_source(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.url = match request.body.text("sourceDisk") {
        "" => cx.url("projects/{{project}}/global/snapshots")?,
        disk => request_to(cx, Method::Post, &format!("{disk}/createSnapshot"))?.url,
    };
    Ok(())
}

/// The API attaches a list of policies, by their paths in the region of the disk or instance.
#[hook(fields("name"))]
pub fn encode_policy_attachment(cx: &mut Context, body: &mut Json) -> Result<()> {
    let region = if has_attribute(cx, "zone") {
        let zone = cx.placeholder("zone")?;
        let (region, _) = zone
            .rsplit_once('-')
            .filter(|(region, _)| region.contains('-'))
            .with_context(|| format!("the zone {zone:?} names no region"))?;
        region.to_owned()
    } else {
        cx.placeholder("region")?
    };
    let (project, name) = (cx.placeholder("project")?, cx.text("name"));
    *body = json!({"resourcePolicies": [format!("projects/{project}/regions/{region}/resourcePolicies/{name}")]});
    Ok(())
}

/// The parent lists its policies by their links.
#[hook(json("name"))]
pub fn decode_policy_attachment(_cx: &mut Context, body: &mut Json) -> Result<()> {
    body.set("name", last_segment(body.text("name")).to_owned());
    Ok(())
}

/// A consistency group has no settings: it is on where its object is there.
#[hook]
pub fn send_consistency_group(_site: &Site, value: &Value) -> Result<Json> {
    Ok(if value.at("0.enabled").as_bool() {
        json!({})
    } else {
        Json::Null
    })
}

/// The reverse of [`send_consistency_group`].
#[hook]
pub fn read_consistency_group(_site: &Site, json: &Json) -> Result<Value> {
    Ok(if json.is_null() {
        Value::Null
    } else {
        json!([{"enabled": true}]).into()
    })
}

/// The API pads an hour to two digits.
#[hook]
pub fn same_hour(change: &Change) -> bool {
    change.old.as_str().strip_prefix('0') == Some(change.new.as_str())
}

/// Refuses a time that is not on the hour.
#[hook]
pub fn validate_whole_hour(value: &Value) -> Result<()> {
    let time = value.as_str();
    let hour = time
        .strip_suffix(":00")
        .and_then(|hour| hour.parse::<u8>().ok());
    ensure!(
        hour.is_some_and(|hour| hour < 24),
        "{time:?} is not a whole hour from 00:00 to 23:00"
    );
    Ok(())
}
