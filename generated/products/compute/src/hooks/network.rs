/* Copied by tfsmith. Edit overrides/compute/hooks/network.rs instead. */ //! Networks, subnetworks, routes, tunnels and interconnects.

use tfsmith_google::hooks::{compare_self_link_or_resource_name, reference_path};
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::read_in_known_order_by;

use super::common::list;
use super::links::{named_in, own_request, relative, request_to};
use super::operation::perform;

/// The API has one flag to set the comparison of MEDs, and another to unset it.
#[hook(fields("bgp_always_compare_med", "delete_bgp_always_compare_med"))]
pub fn encode_network(cx: &mut Context, body: &mut Json) -> Result<()> {
    const COMPARE: &str = "bgp_always_compare_med";
    let Some(routing) = body
        .get_mut("routingConfig")
        .filter(|routing| routing.is_object())
    else {
        return Ok(());
    };
    let (compare, unset) = (
        cx.get(COMPARE).as_bool(),
        cx.get("delete_bgp_always_compare_med").as_bool(),
    );
    ensure!(
        !(compare && unset),
        "{COMPARE} and delete_{COMPARE} cannot both be true"
    );
    routing.set("deleteBgpAlwaysCompareMed", unset);
    if unset {
        routing.set("bgpAlwaysCompareMed", Json::Null);
    } else if cx.has_change(COMPARE) || cx.is_new() && !cx.config(COMPARE).is_null() {
        routing.set("bgpAlwaysCompareMed", compare);
    }
    Ok(())
}

/// Deletes the routes to the internet that a new network comes with, where the user asks for that.
#[hook(fields("delete_default_routes_on_create"))]
pub fn delete_default_routes(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    if !cx.get("delete_default_routes_on_create").as_bool() {
        return Ok(());
    }
    let network = cx.send(&own_request(cx, Method::Get)?)?;
    let filter = format!(
        r#"(network="{}") AND (destRange="0.0.0.0/0")"#,
        network.text("selfLink")
    );
    let routes = cx.fill("projects/{{project}}/global/routes")?;
    for route in list(
        cx,
        request_to(cx, Method::Get, &routes)?.with_query("filter", filter),
        "items",
    )? {
        perform(
            cx,
            &request_to(
                cx,
                Method::Delete,
                &format!("{routes}/{}", route.text("name")),
            )?,
        )?;
    }
    Ok(())
}

/// The block turns flow logs on. A subnetwork for proxies refuses even to have them turned off.
#[hook(fields("purpose"))]
pub fn send_flow_logs(site: &Site, value: &Value) -> Result<Json> {
    let Some(block) = value.items().first() else {
        let is_for_proxies = matches!(
            site.sibling("purpose").as_str(),
            "REGIONAL_MANAGED_PROXY" | "GLOBAL_MANAGED_PROXY" | "INTERNAL_HTTPS_LOAD_BALANCER"
        );
        return Ok(if is_for_proxies {
            Json::Null
        } else {
            json!({"enable": false})
        });
    };
    Ok(json!({
        "enable": true,
        "aggregationInterval": block.at("aggregation_interval").as_str(),
        "flowSampling": block.at("flow_sampling").as_float(),
        "filterExpr": block.at("filter_expr").as_str(),
        "metadata": block.at("metadata").as_str(),
        "metadataFields": Json::from_iter(block.at("metadata_fields").items().iter().map(to_json)),
    }))
}

/// Logs that are off read as no block, and the API keeps a list of fields that it no longer uses.
#[hook]
pub fn read_flow_logs(site: &Site, json: &Json) -> Result<Value> {
    if json["enable"] == false {
        return Ok(Value::Null);
    }
    let mut logs = json.clone();
    if logs.text("metadata") != "CUSTOM_METADATA" {
        logs.remove("metadataFields");
    }
    site.flatten(&logs)
}

/// The API picks a subnetwork where the user names none.
#[hook]
pub fn same_or_no_subnetwork(change: &Change) -> bool {
    change.new.is_empty() || compare_self_link_or_resource_name(change)
}

/// The one gateway that there is may go by its name.
#[hook]
pub fn send_gateway(site: &Site, value: &Value) -> Result<Json> {
    Ok(match value.as_str() {
        "default-internet-gateway" => site
            .fill("projects/{{project}}/global/gateways/default-internet-gateway")?
            .into(),
        link => link.into(),
    })
}

/// The API takes only an instance's own link.
#[hook(fields("next_hop_instance_zone"))]
pub fn send_next_hop_instance(site: &Site, value: &Value) -> Result<Json> {
    if value.is_empty() {
        return Ok("".into());
    }
    let cx = site.context();
    let default = |name: &str| match (name, cx.text("next_hop_instance_zone")) {
        ("zone", zone) if !zone.is_empty() => Ok(zone.to_owned()),
        _ => cx.placeholder(name),
    };
    let path = reference_path(value.as_str(), "instances", "zonal", &default)?;
    Ok(cx
        .send(&request_to(cx, Method::Get, &path)?)?
        .remove("selfLink"))
}

/// State holds the next instance as a path, and its zone beside it.
#[hook(fields("next_hop_instance_zone"), json("nextHopInstance"))]
pub fn decode_route(cx: &mut Context, body: &mut Json) -> Result<()> {
    let path = relative(body.text("nextHopInstance")).to_owned();
    if let Some(zone) = named_in(&path, "zones") {
        cx.set("next_hop_instance_zone", zone)?;
        body.set("nextHopInstance", path);
    }
    Ok(())
}

/// A tunnel lies where its gateway does, unless it says otherwise.
#[hook(fields("target_vpn_gateway", "project", "region"))]
pub fn place_tunnel(cx: &mut Context, _body: &mut Json) -> Result<()> {
    let gateway = cx.text("target_vpn_gateway").to_owned();
    for (name, collection) in [("project", "projects"), ("region", "regions")] {
        if let Some(place) = named_in(&gateway, collection).filter(|_| cx.text(name).is_empty()) {
            cx.set(name, place)?;
        }
    }
    Ok(())
}

/// Gateways from before the attribute are all IPv4, and a change to it would replace them.
#[hook]
pub fn upgrade_ha_vpn_gateway_v0(state: &mut Json) -> Result<()> {
    if state.get("gateway_ip_version").is_none() {
        state.set("gateway_ip_version", "IPV4");
    }
    Ok(())
}

/// An attachment on layer 2 refuses any encryption setting, even the default.
#[hook(fields("type"))]
pub fn send_attachment_encryption(site: &Site, value: &Value) -> Result<Json> {
    if site.sibling("type").as_str() == "L2_DEDICATED" {
        Ok(Json::Null)
    } else {
        site.expand(value)
    }
}

/// The API keys appliances by their VLAN.
#[hook]
pub fn send_appliances(_site: &Site, value: &Value) -> Result<Json> {
    let inner = |mapping: &Value| {
        json!({
            "innerApplianceIpAddress": mapping.at("inner_appliance_ip_address").as_str(),
            "innerVlanTags": Json::from_iter(mapping.at("inner_vlan_tags").items().iter().map(to_json)),
        })
    };
    let tagged = value
        .items()
        .iter()
        .filter(|appliance| !appliance.at("vlan_id").is_empty());
    let entries = tagged.map(|appliance| {
        let fields = json!({
            "name": appliance.at("name").as_str(),
            "applianceIpAddress": appliance.at("appliance_ip_address").as_str(),
            "innerVlanToApplianceMappings": Json::from_iter(appliance.at("inner_vlan_to_appliance_mappings").items().iter().map(inner)),
        });
        (appliance.at("vlan_id").as_str(), fields)
    });
    Ok(entries.collect())
}

/// The reverse of [`send_appliances`], in the order that state has.
#[hook]
pub fn read_appliances(site: &Site, json: &Json) -> Result<Value> {
    let listed = json
        .as_object()
        .into_iter()
        .flatten()
        .map(|(vlan, appliance)| {
            let mut appliance = appliance.clone();
            appliance.set("vlanId", vlan.as_str());
            appliance
        });
    read_in_known_order_by(site, &listed.collect(), "vlan_id")
}

/// An attachment is of no use, and cannot be deleted, until it is provisioned.
#[hook(json("state"))]
pub fn await_provisioning(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let request = own_request(cx, Method::Get)?;
    cx.poll(|| match cx.send(&request) {
        Ok(attachment) if attachment["state"] == "UNPROVISIONED" => {
            Ok(Progress::pending("the attachment is not provisioned"))
        }
        Err(error) if !ApiError::is(&error, 404) => Err(error),
        _ => Ok(Progress::Done),
    })
}

/// [`await_provisioning`] before a request.
#[hook(json("state"))]
pub fn await_provisioning_first(cx: &mut Context, request: &mut Request) -> Result<()> {
    await_provisioning(cx, &mut request.body)
}
