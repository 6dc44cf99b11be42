/* Copied by tfsmith. Edit overrides/compute/hooks/vm_template.rs instead. */ //! Instance templates, global and regional.

use tfsmith_google::hooks::last_segment;
use tfsmith_plugin::Data;
use tfsmith_rest::camel_case;
use tfsmith_rest::hook::prelude::*;

use super::common::list;
use super::image::resolve_image;
use super::links::{named_in, relative};
use super::vm_settings::complete_settings;

/// What describes a disk that is made for each instance, and so cannot go with a `source`.
const OF_NEW_DISKS: [&str; 8] = [
    "disk_name",
    "disk_size_gb",
    "disk_type",
    "labels",
    "provisioned_iops",
    "provisioned_throughput",
    "source_image",
    "source_snapshot",
];
/// What tells disks apart that have no name of any kind.
const TRAITS: [&str; 6] = [
    "auto_delete",
    "disk_size_gb",
    "disk_type",
    "provisioned_iops",
    "provisioned_throughput",
    "source_image",
];
/// Blocks that a reply may lack when they hold only zeros, which must not replace the template.
const KEPT_IF_ABSENT: [&str; 4] = [
    "advanced_machine_features",
    "confidential_instance_config",
    "reservation_affinity",
    "shielded_instance_config",
];
const SMALL_SSD_GB: i64 = 375;
const LARGE_SSD_GB: i64 = 3000;
const NUMBER_QUERY: &str = "?uniqueId=";

/// Adds the defaults that depend on other fields.
#[hook(fields("name", "disk", "scheduling.preemptible"))]
pub fn encode_template(cx: &mut Context, body: &mut Json) -> Result<()> {
    body.set("name", cx.text("name"));
    for field in ["resourceManagerTags", "resourcePolicies"] {
        body.move_to(field, &format!("properties.{field}"));
    }
    let settings = &mut body["properties"];
    let disks = settings.items_mut("disks").iter_mut();
    for (disk, block) in disks.zip(cx.get("disk").items()) {
        complete_disk(disk, block)?;
    }
    if let Some(first) = settings.items_mut("disks").first_mut() {
        first.set("boot", true);
    }
    if settings["scheduling"].is_null() {
        settings.set("scheduling.onHostMaintenance", "MIGRATE");
    } else if cx.get("scheduling.0.preemptible").as_bool()
        && settings.text("scheduling.onHostMaintenance").is_empty()
    {
        settings.set("scheduling.onHostMaintenance", "TERMINATE");
    }
    complete_settings(cx, settings)
}

fn complete_disk(disk: &mut Json, block: &Value) -> Result<()> {
    if !block.at("source").is_empty() {
        if let Some(name) = OF_NEW_DISKS.iter().find(|name| !block.at(name).is_empty()) {
            bail!("a disk with a source exists already, so it cannot have {name}");
        }
        disk.remove("initializeParams");
        return Ok(());
    }
    if block.at("disk_type").is_empty() {
        disk.set("initializeParams.diskType", "pd-standard");
    }
    disk.set("diskSizeGb", disk.at("initializeParams.diskSizeGb").clone());
    Ok(())
}

/// Orders the disks as state has them, and reads what a reply has only sometimes.
#[hook(fields("disk", "region", "resource_policies"))]
pub fn decode_template(cx: &mut Context, body: &mut Json) -> Result<()> {
    if let Some(policies) = body["properties"].get("resourcePolicies") {
        cx.set("resource_policies", from_json(policies))?;
    }
    let last = body.items("properties.networkInterfaces").last();
    if let Some(region) = last.and_then(|own| named_in(own.text("subnetwork"), "regions")) {
        cx.set("region", region)?;
    }
    for name in KEPT_IF_ABSENT {
        let path = format!("properties.{}", camel_case(name));
        if body.at(&path).is_null() {
            body.set(&path, cx.expand(name)?);
        }
    }
    if body.at("properties.tags").is_null() {
        body.set("properties.tags", json!({}));
    }
    let mut disks = body.remove("properties.disks");
    disks.items_mut("").iter_mut().for_each(settle_size);
    let order = disk_order(cx.get("disk").items(), cx.flatten("disk", &disks)?.items());
    let ordered = Json::from_iter(order.into_iter().map(|index| disks[index].clone()));
    body.set("properties.disks", ordered);
    Ok(())
}

/// The API has the size in two places, and for a local SSD often in neither.
fn settle_size(disk: &mut Json) {
    const SIZE: &str = "initializeParams.diskSizeGb";
    if disk["initializeParams"].is_null() {
        disk.set("initializeParams", json!({}));
    } else if !disk["diskSizeGb"].is_empty() {
        disk.move_to("diskSizeGb", SIZE);
    } else if disk.at(SIZE).is_empty() && disk["type"] == "SCRATCH" {
        disk.set(SIZE, SMALL_SSD_GB);
    }
}

/// The indexes of the disks that were read, in the order of the known ones. Those that match none come last.
fn disk_order(known: &[Value], read: &[Value]) -> Vec<usize> {
    let mut left = Vec::from_iter(0..read.len());
    if known.len() != read.len() {
        return left;
    }
    let mut found = vec![None; known.len()];
    // Disks with a device name choose first, as a vaguer match could take theirs.
    let mut places = Vec::from_iter(0..known.len());
    places.sort_by_key(|place| known[*place].at("device_name").is_empty());
    for place in places {
        let fits = |index: &usize| match (place, read[*index].at("boot").as_bool()) {
            (0, boots) => boots,
            (_, boots) => !boots && is_same_disk(&known[place], &read[*index]),
        };
        found[place] = left.iter().position(fits).map(|at| left.remove(at));
    }
    found.into_iter().flatten().chain(left).collect()
}

/// Goes by the most telling thing that the known disk has.
fn is_same_disk(known: &Value, read: &Value) -> bool {
    let same = |name: &str| {
        let (known, read) = (known.at(name), read.at(name));
        known == read || (known.is_empty() && read.is_empty())
    };
    let has = |name: &str| !known.at(name).is_empty();
    let is_read_only = |disk: &Value| disk.at("mode").as_str() == "READ_ONLY";
    if has("device_name") {
        same("device_name")
    } else if known.at("type").as_str() == "SCRATCH" {
        same("type") && same("interface")
    } else if let Some(name) = ["source", "disk_name"].into_iter().find(|name| has(name)) {
        same(name)
    } else {
        TRAITS.into_iter().all(same) && is_read_only(known) == is_read_only(read)
    }
}

/// An image's path from `projects/` on.
fn image_path(cx: &Context, image: &str) -> Result<String> {
    Ok(match image.starts_with("global/") {
        true => format!("projects/{}/{image}", cx.placeholder("project")?),
        false => relative(image).to_owned(),
    })
}

/// Reads an image as its path.
#[hook]
pub fn read_image_path(site: &Site, json: &Json) -> Result<Value> {
    Ok(image_path(site.context(), json.as_str().unwrap_or_default())?.into())
}

/// State has an image's path, and only the API can tell whether a short form stands for that.
#[hook(fields("project", "disk.source_image"))]
pub fn keep_same_source_images(client: &Client, plan: &mut Plan) -> Result<()> {
    for index in 0..plan.get("disk").items().len() {
        let path = format!("disk.{index}.source_image");
        let (old, new) = (plan.prior(&path).as_str(), plan.get(&path).as_str());
        if old.is_empty() || new.is_empty() || old == new {
            continue;
        }
        let state = plan.prior("").clone();
        let mut data = Data::detached(plan.schema(), state.clone(), state)?;
        let cx = Context::new(client, &crate::SERVICE, &mut data);
        let resolve = |image| image_path(&cx, &resolve_image(&cx, image)?);
        if resolve(old)? == resolve(new)? {
            plan.keep_prior(&path)?;
        }
    }
    Ok(())
}

/// Refuses a second boot disk, and a local SSD that no instance could have.
#[hook(fields("disk.boot", "disk.type", "disk.disk_type", "disk.disk_size_gb"))]
pub fn check_template_disks(_client: &Client, plan: &mut Plan) -> Result<()> {
    for (index, disk) in plan.get("disk").items().iter().enumerate() {
        ensure!(
            index == 0 || !disk.at("boot").as_bool(),
            "only the first disk can be the boot disk, and disk.{index}.boot is true"
        );
        let written = plan.config("disk").item(index);
        let parts = ["type", "disk_type", "disk_size_gb", "interface"];
        if parts.iter().all(|name| written.at(name).is_known()) {
            check_local_ssd(disk).with_context(|| format!("disk.{index} is not valid"))?;
        }
    }
    Ok(())
}

fn check_local_ssd(disk: &Value) -> Result<()> {
    let is_scratch = disk.at("type").as_str() == "SCRATCH";
    ensure!(
        is_scratch == (disk.at("disk_type").as_str() == "local-ssd"),
        "the type SCRATCH and the disk_type local-ssd go only together"
    );
    let size = disk.at("disk_size_gb").as_int();
    let is_nvme = disk.at("interface").as_str() == "NVME";
    ensure!(
        !is_scratch || size == SMALL_SSD_GB || (size == LARGE_SSD_GB && is_nvme),
        "a SCRATCH disk has {SMALL_SSD_GB} GB, or {LARGE_SSD_GB} GB with the interface NVME"
    );
    Ok(())
}

/// The link with a template's number, of which the API leaves out a zero like any other.
fn numbered_link(link: &str, number: &Json) -> String {
    let number = from_json(number).to_text().parse::<u64>();
    format!("{link}{NUMBER_QUERY}{}", number.unwrap_or_default())
}

/// Ties state to the template that this create has made.
#[hook(fields("self_link_unique"))]
pub fn remember_template_number(cx: &mut Context, operation: &mut Json) -> Result<()> {
    let link = numbered_link(cx.id(), &operation["targetId"]);
    cx.set("self_link_unique", link)
}

/// Reads by number, so that another template of the same name is not taken for this one.
#[hook(fields("self_link_unique"))]
pub fn address_template_by_number(cx: &mut Context, request: &mut Request) -> Result<()> {
    if let Some((_, number)) = cx.text("self_link_unique").split_once(NUMBER_QUERY) {
        let number: u64 = (number.parse())
            .with_context(|| format!("{number:?} is not the number of a template"))?;
        request.url = format!("{}/{number}", cx.url(collection(cx)?)?);
    }
    Ok(())
}

/// Gives the reply the link that names this very template.
#[hook]
pub fn link_template_by_number(_cx: &mut Context, body: &mut Json) -> Result<()> {
    let link = numbered_link(body.text("selfLink"), &body["id"]);
    body.set("selfLinkUnique", link);
    Ok(())
}

fn collection(cx: &Context) -> Result<&'static str> {
    Ok(cx.resource()?.create.url)
}

/// Finds the name of the template that a data source asks for by a link or by a filter.
#[hook(fields("name"))]
pub fn choose_template(cx: &mut Context) -> Result<()> {
    let unique = cx.text("self_link_unique").to_owned();
    if !unique.is_empty() {
        let link = unique.split(NUMBER_QUERY).next().unwrap_or_default();
        cx.set_id(link);
        return cx.set("name", last_segment(link));
    }
    if !cx.text("name").is_empty() {
        return Ok(());
    }
    let filter = cx.text("filter");
    ensure!(!filter.is_empty(), "neither name nor filter may be empty");
    let request = cx.request(Method::Get, collection(cx)?)?;
    let found = list(cx, request.with_query("filter", filter), "items")?;
    let newest = (found.iter().rev())
        .max_by_key(|own| own.text("creationTimestamp"))
        .context("no template passes the filter")?;
    ensure!(
        found.len() == 1 || cx.get("most_recent").as_bool(),
        "{} templates pass the filter: narrow it, or set most_recent",
        found.len()
    );
    cx.set("name", newest.text("name"))
}

/// A data source has null, and no empty list, for a block that the template lacks.
#[hook]
pub fn unset_absent_template_blocks(cx: &mut Context) -> Result<()> {
    let lists = ["guest_accelerator", "network_interface", "service_account"];
    for name in KEPT_IF_ABSENT.into_iter().chain(lists) {
        if cx.get(name).is_empty() {
            cx.data_mut().unset(name)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(known: Json, read: Json) -> Vec<usize> {
        disk_order(Value::from(known).items(), Value::from(read).items())
    }

    #[test]
    fn disks_are_read_in_the_order_of_state() {
        let known = json!([
            {},
            {"disk_size_gb": 10},
            {"disk_size_gb": 10, "device_name": "logs"},
            {"type": "SCRATCH", "interface": "NVME"},
            {"source": "shared"},
        ]);
        let read = json!([
            {"source": "shared", "device_name": "a"},
            {"disk_size_gb": 10, "device_name": "logs"},
            {"type": "SCRATCH", "interface": "NVME", "device_name": "b"},
            {"disk_size_gb": 10, "device_name": "c", "mode": "READ_WRITE"},
            {"boot": true},
        ]);
        assert_eq!(order(known, read), [4, 3, 1, 2, 0]);
    }

    #[test]
    fn a_disk_that_matches_none_comes_last() {
        let known = json!([{}, {"disk_name": "a"}, {"disk_name": "b"}]);
        let read = json!([{"boot": true}, {"disk_name": "c"}, {"disk_name": "b"}]);
        assert_eq!(order(known, read), [0, 2, 1]);
    }

    #[test]
    fn a_local_ssd_has_one_of_two_sizes() {
        let is_valid = |size: i64, interface: &str| {
            let disk = json!({"type": "SCRATCH", "disk_type": "local-ssd", "disk_size_gb": size, "interface": interface});
            check_local_ssd(&disk.into()).is_ok()
        };
        assert!(is_valid(375, "SCSI") && is_valid(3000, "NVME"));
        assert!(!is_valid(3000, "SCSI") && !is_valid(100, "NVME"));
        assert!(check_local_ssd(&json!({"disk_type": "local-ssd"}).into()).is_err());
    }
}
