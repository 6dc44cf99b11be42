//! Managed instance groups: their fields, as they are sent, read and planned.

use tfsmith_google::hooks::{compare_self_link_relative_paths, last_segment};
use tfsmith_rest::hook::prelude::*;

use super::common::{is_unset, sorted};
use super::links::named_in;

/// A template's link, and the id that `self_link_unique` adds to it.
fn split_unique_id(link: &str) -> (&str, &str) {
    link.split_once("?uniqueId=").unwrap_or((link, ""))
}

/// Sees no change in a link's host or version, nor in an id that only one of the two has.
#[hook]
pub fn same_group_template(change: &Change) -> bool {
    let [(old, old_id), (new, new_id)] =
        [change.old, change.new].map(|link| split_unique_id(link.as_str()));
    let (old, new) = (old.into(), new.into());
    (old_id == new_id || old_id.is_empty() || new_id.is_empty())
        && compare_self_link_relative_paths(&Change::at("", &old, &new))
}

/// Names a template by its id, where the link has one.
#[hook]
pub fn send_group_template(_site: &Site, value: &Value) -> Result<Json> {
    Ok(match split_unique_id(value.as_str()) {
        (_, "") => value.as_str().into(),
        (link, id) => format!("{}{id}", link.trim_end_matches(|c| c != '/')).into(),
    })
}

/// A percentage, or else a number even if that is zero. A version with no size has an empty one.
#[hook]
pub fn send_version_size(site: &Site, value: &Value) -> Result<Json> {
    let size = site.expand(value)?;
    Ok(match size.get("percent") {
        _ if size.is_null() => json!({}),
        Some(percent) => json!({"percent": percent}),
        None => json!({"fixed": size["fixed"].as_i64().unwrap_or(0)}),
    })
}

/// The API also gives a size that it has calculated, which is no block.
#[hook]
pub fn read_version_size(site: &Site, json: &Json) -> Result<Value> {
    let set = ["percent", "fixed"]
        .into_iter()
        .find(|key| !json[key].is_empty());
    set.map_or(Ok(Value::Null), |key| {
        site.flatten(&json!({key: json[key]}))
    })
}

/// Sends a set's texts in alphabetical order.
#[hook]
pub fn send_members_sorted(_site: &Site, value: &Value) -> Result<Json> {
    Ok(sorted(value, |text| text).into())
}

/// For a list of blocks that is one object in the API.
#[hook]
pub fn send_first_block(site: &Site, value: &Value) -> Result<Json> {
    Ok(site.expand(value)?[0].clone())
}

/// The reverse of [`send_first_block`].
#[hook]
pub fn read_as_only_block(site: &Site, json: &Json) -> Result<Value> {
    site.flatten(&json!([json]))
}

/// The API leaves out a configuration with nothing in it, whose block must stay.
#[hook]
pub fn read_instances_config(site: &Site, json: &Json) -> Result<Value> {
    match json {
        Json::Null => Ok(site.current().clone()),
        _ => site.flatten(json),
    }
}

/// The data source has null, and no empty list, for a group with no such configuration.
#[hook(fields("all_instances_config"))]
pub fn unset_absent_instances_config(cx: &mut Context) -> Result<()> {
    if cx.get("all_instances_config").is_empty() {
        cx.data_mut().unset("all_instances_config")?;
    }
    Ok(())
}

/// The API keys addresses by their interface.
#[hook]
pub fn send_stateful_addresses(_site: &Site, value: &Value) -> Result<Json> {
    let entries = value.items().iter().map(|address| {
        let rule = json!({"autoDelete": address.at("delete_rule").as_str()});
        (address.at("interface_name").as_str(), rule)
    });
    Ok(entries.collect())
}

/// Addresses keep the order that they have in state, and new ones follow.
#[hook]
pub fn read_stateful_addresses(site: &Site, json: &Json) -> Result<Value> {
    let known = site.current().items();
    let place =
        |name: &str| (known.iter()).position(|own| own.at("interface_name").as_str() == name);
    let mut addresses = Vec::from_iter(json.as_object().into_iter().flatten());
    addresses.sort_by_key(|(name, _)| (place(name).unwrap_or(usize::MAX), *name));
    let blocks = (addresses.into_iter()).map(
        |(name, address)| json!({"interface_name": name, "delete_rule": address["autoDelete"]}),
    );
    Ok(Json::from_iter(blocks).into())
}

/// The API wants each zone as a path in an object.
#[hook]
pub fn send_group_zones(_site: &Site, value: &Value) -> Result<Json> {
    let zones = value
        .items()
        .iter()
        .map(|zone| named_in(zone.as_str(), "zones").unwrap_or(zone.as_str()));
    Ok(zones
        .map(|zone| json!({"zone": format!("zones/{zone}")}))
        .collect())
}

/// The reverse of [`send_group_zones`].
#[hook]
pub fn read_group_zones(_site: &Site, json: &Json) -> Result<Value> {
    let zones = json.as_array().into_iter().flatten();
    Ok(Json::from_iter(zones.map(|zone| last_segment(zone.text("zone")))).into())
}

/// Fills in what the API leaves out when it is empty, so that state does not keep what is gone.
#[hook]
pub fn decode_managed_group(_cx: &mut Context, body: &mut Json) -> Result<()> {
    for (path, empty) in [
        ("statefulPolicy.preservedState.disks", json!({})),
        ("distributionPolicy.zones", json!([])),
        ("status.versionTarget.isReached", json!(false)),
        (
            "status.stateful.perInstanceConfigs.allEffective",
            json!(false),
        ),
    ] {
        if body.at(path).is_null() {
            body.set(path, empty);
        }
    }
    for kind in ["disks", "internalIPs", "externalIPs"] {
        if let Some(Json::Object(kept)) = body["statefulPolicy"]["preservedState"].get_mut(kind) {
            kept.retain(|_, own| own.is_object());
        }
    }
    Ok(())
}

/// A flexibility policy with no selections is the same as none.
#[hook]
pub fn same_without_selections(change: &Change) -> bool {
    let path = "instance_flexibility_policy.0.instance_selections";
    change.prior.at(path).is_empty() && is_unset(change.proposed.at(path))
}

/// The API can change a group's workload policy, and cannot take it away.
#[hook(fields("resource_policies.workload_policy"))]
pub fn replace_without_workload_policy(_client: &Client, plan: &mut Plan) -> Result<()> {
    let path = "resource_policies.0.workload_policy";
    let is_lost = !plan.prior(path).is_empty() && plan.get(path).as_str().is_empty();
    if is_lost && !plan.get("resource_policies").is_unknown() {
        plan.force_replace(path);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn templates_differ_by_their_ids_only_if_both_have_one() {
        let same = |old: &str, new: &str| {
            let link =
                |host, id| Value::from(format!("{host}projects/p/global/instanceTemplates/{id}"));
            let (old, new) = (link("https://example.com/v1/", old), link("", new));
            same_group_template(&Change::at("", &old, &new))
        };
        assert!(same("a", "a?uniqueId=1"));
        assert!(same("a?uniqueId=1", "a?uniqueId=1"));
        assert!(!same("a?uniqueId=1", "a?uniqueId=2"));
        assert!(!same("a?uniqueId=1", "b?uniqueId=1"));
    }
}
