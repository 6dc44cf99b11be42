//! The network interfaces of instances and templates.

use std::net::IpAddr;

use tfsmith_google::hooks::{last_segment, reference_path};
use tfsmith_rest::hook::prelude::*;

use super::links::{action, named_in, path_of, request_to};
use super::operation::perform;
use super::vm_instance::current_instance;
use super::vm_settings::without_empty;

/// Settings that change in a running instance, each by a patch of its own, in this order.
const PATCHED: [(&str, &str); 4] = [
    ("stack_type", "stackType"),
    ("igmp_query", "igmpQuery"),
    ("ipv6_address", "ipv6Address"),
    ("internal_ipv6_prefix_length", "internalIpv6PrefixLength"),
];

/// The resource's region, or that of its zone, or the provider's.
pub(super) fn own_region(cx: &Context) -> Result<String> {
    let region = match last_segment(cx.text("zone")).rsplit_once('-') {
        Some((region, _)) => region.to_owned(),
        None => cx.placeholder("region")?,
    };
    ensure!(
        !region.is_empty(),
        "region is not set: set it here or in the provider block"
    );
    Ok(region)
}

/// A subnetwork's name is in `subnetwork_project`, or else in the provider's project.
#[hook]
pub fn send_subnetwork(site: &Site, value: &Value) -> Result<Json> {
    let cx = site.context();
    let default = |name: &str| match (name, site.sibling("subnetwork_project").as_str()) {
        ("project", "") => (cx.client().default_for(name)).map_or_else(|| cx.placeholder(name), Ok),
        ("project", project) => Ok(project.to_owned()),
        _ => own_region(cx),
    };
    Ok(reference_path(value.as_str(), "subnetworks", "regional", &default)?.into())
}

/// The project in the subnetwork's link.
#[hook]
pub fn read_subnetwork_project(site: &Site, _json: &Json) -> Result<Value> {
    let link = site.enclosing_json().text("subnetwork");
    Ok(match named_in(link, "projects") {
        Some(project) => project.into(),
        None if link.is_empty() => Value::Null,
        None => site.context().placeholder("project")?.into(),
    })
}

/// The name counts only while the record is turned on.
#[hook]
pub fn read_ptr_name(site: &Site, json: &Json) -> Result<Value> {
    match site.enclosing_json()["setPublicPtr"].as_bool() {
        Some(true) => site.flatten(json),
        _ => Ok(Value::Null),
    }
}

/// Sends text as the number that it holds, and other text not at all.
#[hook]
pub fn send_as_number(_site: &Site, value: &Value) -> Result<Json> {
    Ok(value.as_str().parse::<i64>().ok().into())
}

/// Adds what the API demands of the planned interfaces, and drops what only it sets.
pub(super) fn complete_interfaces(cx: &Context, interfaces: &mut [Json]) -> Result<()> {
    let blocks = cx.get("network_interface").items();
    for block in blocks {
        let ways = ["network", "subnetwork", "network_attachment"];
        ensure!(
            ways.iter().any(|name| !block.at(name).is_empty()),
            "a network_interface needs a network, a subnetwork or a network_attachment"
        );
    }
    for (interface, block) in interfaces.iter_mut().zip(blocks) {
        for output in ["name", "parentNicName", "ipv6AccessType"] {
            interface.remove(output);
        }
        // A block with nothing in it asks for an address too.
        let external = block.at("access_config").items();
        if !external.is_empty() {
            interface["accessConfigs"] = external.iter().map(access_config).collect();
        }
        for config in interface.items_mut("ipv6AccessConfigs") {
            config.set("type", "DIRECT_IPV6");
        }
    }
    Ok(())
}

fn access_config(block: &Value) -> Json {
    let ptr = block.at("public_ptr_domain_name").as_str();
    without_empty(json!({
        "type": "ONE_TO_ONE_NAT",
        "natIP": block.at("nat_ip").as_str(),
        "networkTier": block.at("network_tier").as_str(),
        "publicPtrDomainName": ptr,
        "setPublicPtr": !ptr.is_empty(),
    }))
}

/// One interface of an instance during an update.
pub(super) struct Interface {
    index: usize,
    name: String,
    wanted: Json,
}

/// Makes the changes that a running instance allows, and gives the interfaces that are yet to move.
pub(super) fn update_interfaces(cx: &Context, instance: &Json) -> Result<Vec<Interface>> {
    let mut planned = cx.expand("network_interface")?;
    complete_interfaces(cx, planned.items_mut(""))?;
    let present = instance.items("networkInterfaces");
    let names = Vec::from_iter(present.iter().map(|own| own.text("name")));
    let known = cx.get("network_interface").items().iter();
    ensure!(
        known
            .map(|own| own.at("name").as_str())
            .eq(names.iter().copied()),
        "the instance now has the network interfaces {names:?}, so plan again"
    );
    let mut moving = Vec::new();
    for (index, (wanted, name)) in planned.items("").iter().zip(names).enumerate() {
        let mut interface = Interface {
            index,
            name: name.to_owned(),
            wanted: wanted.clone(),
        };
        let place = ["network", "subnetwork", "subnetwork_project"];
        if place.iter().any(|name| interface.changes(cx, name)) {
            interface.follow_subnetwork(cx)?;
            moving.push(interface);
        } else {
            interface.change_in_place(cx)?;
        }
    }
    Ok(moving)
}

impl Interface {
    fn changes(&self, cx: &Context, name: &str) -> bool {
        cx.has_change(&format!("network_interface.{}.{name}", self.index))
    }

    /// Each change, and a stop, gives it another fingerprint.
    fn current(&self, cx: &Context) -> Result<Json> {
        Ok(current_instance(cx)?["networkInterfaces"][self.index].clone())
    }

    fn request(&self, cx: &Context, method: &str) -> Result<Request> {
        Ok(action(cx, method)?.with_query("networkInterface", &self.name))
    }

    fn patch(&self, cx: &Context, mut body: Json) -> Result<()> {
        if let Some(fingerprint) = self.current(cx)?.get("fingerprint") {
            body.set("fingerprint", fingerprint.clone());
        }
        let mut request = self.request(cx, "updateNetworkInterface")?.with_body(body);
        request.method = Method::Patch;
        perform(cx, &request)
    }

    fn patch_fields(&self, cx: &Context, fields: &[&str]) -> Result<()> {
        let values = fields.iter().map(|name| (*name, self.wanted[name].clone()));
        self.patch(cx, without_empty(values.collect()))
    }

    /// An interface has room for one external address, so the old one goes first.
    fn remove_addresses(&self, cx: &Context) -> Result<()> {
        for config in self.current(cx)?.items("accessConfigs") {
            let request = self.request(cx, "deleteAccessConfig")?;
            perform(cx, &request.with_query("accessConfig", config.text("name")))?;
        }
        Ok(())
    }

    fn add_addresses(&self, cx: &Context) -> Result<()> {
        for config in self.wanted.items("accessConfigs") {
            let request = self.request(cx, "addAccessConfig")?;
            perform(cx, &request.with_body(config.clone()))?;
        }
        Ok(())
    }

    fn change_in_place(&self, cx: &Context) -> Result<()> {
        if self.changes(cx, "access_config") {
            self.remove_addresses(cx)?;
            self.add_addresses(cx)?;
        }
        if self.changes(cx, "alias_ip_range") {
            self.remove_aliases(cx)?;
            self.patch_fields(cx, &["aliasIpRanges"])?;
        }
        let mut changed = PATCHED.iter().filter(|(name, _)| self.changes(cx, name));
        changed.try_for_each(|(_, field)| self.patch_fields(cx, &[field]))
    }

    /// One request cannot both remove and add ranges.
    fn remove_aliases(&self, cx: &Context) -> Result<()> {
        let current = self.current(cx)?;
        let ranges = current.items("aliasIpRanges");
        if ranges.is_empty() {
            return Ok(());
        }
        let wanted = self.wanted.items("aliasIpRanges");
        let stays =
            |old: &&Json| (wanted.iter()).any(|new| new["ipCidrRange"] == old["ipCidrRange"]);
        let kept = Vec::from_iter(ranges.iter().filter(stays));
        self.patch(cx, json!({"aliasIpRanges": kept}))
    }

    /// The network in state may only have followed from the old subnetwork.
    fn follow_subnetwork(&mut self, cx: &Context) -> Result<()> {
        if self.changes(cx, "subnetwork") && !self.changes(cx, "network") {
            let path = self.wanted.text("subnetwork");
            let subnetwork = (cx.send(&request_to(cx, Method::Get, path)?))
                .with_context(|| format!("cannot find the network of {path}"))?;
            let network = path_of(cx, subnetwork.text("network"), "networks", "global")?;
            self.wanted.set("network", network);
        }
        Ok(())
    }

    /// Moves it to its new network, while the instance is stopped. Addresses that the user has not
    /// changed are left to the API, as they may not fit there.
    pub(super) fn relocate(&self, cx: &Context) -> Result<()> {
        let mut fields = vec!["network", "subnetwork", "aliasIpRanges"];
        if self.changes(cx, "network_ip") {
            fields.push("networkIP");
        }
        if self.changes(cx, "ipv6_address") || self.changes(cx, "internal_ipv6_prefix_length") {
            fields.push("ipv6Address");
        }
        if !self.changes(cx, "access_config") {
            return self.patch_fields(cx, &fields);
        }
        self.remove_addresses(cx)?;
        self.patch_fields(cx, &fields)?;
        self.add_addresses(cx)
    }
}

/// The paths of the interfaces, unless their number changes, which replaces the instance anyway.
fn lasting_interfaces(plan: &Plan) -> Vec<String> {
    let count = plan.get("network_interface").items().len();
    let lasts = plan.prior("network_interface").items().len() == count;
    let indexes = (0..count).filter(|_| lasts);
    Vec::from_iter(indexes.map(|index| format!("network_interface.{index}")))
}

/// A read gives the project in the link, so another `subnetwork_project` would be a change for ever.
#[hook(fields("network_interface.subnetwork", "network_interface.subnetwork_project"))]
pub fn check_subnetwork_projects(_client: &Client, plan: &mut Plan) -> Result<()> {
    for path in lasting_interfaces(plan) {
        let link = match plan.config(&path).at("subnetwork") {
            Value::Null => plan.get(&path).at("subnetwork"),
            written => written,
        };
        let Some(linked) = named_in(link.as_str(), "projects") else {
            break;
        };
        let project = plan.get(&path).at("subnetwork_project");
        ensure!(
            !project.is_known() || project.as_str() == linked,
            "the subnetwork of {path} is in the project {linked:?}, and its subnetwork_project is {:?}",
            project.as_str()
        );
    }
    Ok(())
}

/// The internal address can change in place only together with the network.
#[hook(fields("network_interface.network_ip"))]
pub fn replace_for_network_ip(_client: &Client, plan: &mut Plan) -> Result<()> {
    for path in lasting_interfaces(plan) {
        let moves = ["network", "subnetwork", "subnetwork_project"]
            .iter()
            .any(|name| plan.has_known_change(&format!("{path}.{name}")));
        let address = format!("{path}.network_ip");
        if !moves && !plan.get(&address).as_str().is_empty() {
            plan.force_replace(&address);
        }
    }
    Ok(())
}

/// The API answers a bare mask, such as `/24`, with the range that it has picked.
#[hook]
pub fn same_alias_range(change: &Change) -> bool {
    let mask = change.new.as_str();
    mask.starts_with('/') && change.old.as_str().ends_with(mask)
}

/// Sees no change between two spellings of an address, nor between two texts that are none.
#[hook(sees_unknown)]
pub fn same_ipv6_address(change: &Change) -> bool {
    let address = |text: &Value| text.as_str().parse::<IpAddr>().ok();
    address(change.old) == address(change.new)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hides(suppressor: fn(&Change) -> bool, old: &str, new: &str) -> bool {
        let [old, new] = [old, new].map(|text| Value::from(json!({"field": text})));
        suppressor(&Change::at("field", &old, &new))
    }

    #[test]
    fn a_mask_matches_any_range_of_its_size() {
        assert!(hides(same_alias_range, "10.1.2.0/24", "/24"));
        assert!(!hides(same_alias_range, "10.1.2.0/24", "/4"));
        assert!(!hides(same_alias_range, "110.1.2.0/24", "10.1.2.0/24"));
    }

    #[test]
    fn an_address_has_many_spellings() {
        assert!(hides(same_ipv6_address, "fd20:0:0:0:0:0:0:1", "fd20::01"));
        assert!(!hides(same_ipv6_address, "fd20::1", "fd20::2"));
    }
}
