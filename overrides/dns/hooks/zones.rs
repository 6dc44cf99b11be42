//! Cloud DNS's hooks.

use tfsmith_google::hooks::{
    COMPUTE, link_base_of, listing, self_link_relative_path_hash, self_link_to_v1,
};
use tfsmith_rest::Service;
use tfsmith_rest::hook::prelude::*;

static SERVICE_DIRECTORY: Service = Service {
    name: "service_directory",
    base_url: "https://servicedirectory.googleapis.com/v1/",
    ..Service::DEFAULT
};

/// Identifies a network whether it is a link or a path, and a name server by all that it holds.
#[hook]
pub fn identify_member(block: &Value) -> String {
    match block.at("network_url") {
        Value::Null => set::block_text(block, &[]),
        network => self_link_relative_path_hash(network),
    }
}

/// The API takes only a network's whole link, at version 1.
#[hook]
pub fn send_network_url(site: &Site, value: &Value) -> Result<Json> {
    let path = value.as_str();
    if path.is_empty() || path.starts_with("https://") {
        return Ok(path.into());
    }
    let link = link_base_of(site.context(), &COMPUTE)? + path;
    Ok(to_json(&self_link_to_v1(site, &link.into())?))
}

/// The API takes only a namespace's whole link, at version 1.
#[hook]
pub fn send_namespace_url(site: &Site, value: &Value) -> Result<Json> {
    let path = value.as_str();
    if path.is_empty() || path.starts_with("https://") {
        return Ok(path.into());
    }
    let base = link_base_of(site.context(), &SERVICE_DIRECTORY)?;
    Ok((base.replacen("/v1beta1/", "/v1/", 1) + path).into())
}

/// Only an empty list of networks detaches a zone from the last one.
#[hook]
pub fn send_visibility(site: &Site, value: &Value) -> Result<Json> {
    let mut config = site.expand(value)?;
    for network in config.items_mut("networks") {
        let link = send_network_url(site, &network.text("networkUrl").into())?;
        network.set("networkUrl", link);
    }
    Ok(if config.is_empty() {
        json!({"networks": []})
    } else {
        config
    })
}

/// An update replaces the zone, and must repeat what the server chose.
#[hook(fields("name_servers", "managed_zone_id", "creation_time"))]
pub fn send_whole_zone(cx: &mut Context, body: &mut Json) -> Result<()> {
    body["nameServers"] = cx.get("name_servers").items().iter().map(to_json).collect();
    body["id"] = to_json(cx.get("managed_zone_id"));
    body["creationTime"] = cx.text("creation_time").into();
    Ok(())
}

/// A policy that is in use cannot be deleted. Each pair is an attribute and its field.
#[hook]
pub fn detach(cx: &mut Context, request: &mut Request, users: &[(Field, &str)]) -> Result<()> {
    for &(attribute, field) in users {
        if !cx.get(attribute).is_empty() {
            cx.send(&Request::new(Method::Patch, &request.url).with_body(json!({field: null})))?;
        }
    }
    Ok(())
}

/// A zone can be deleted only when it holds no more than the records that it was born with.
#[hook(fields("force_destroy", "dns_name"))]
pub fn empty_zone_if_forced(cx: &mut Context, _request: &mut Request) -> Result<()> {
    if !cx.get("force_destroy").as_bool() {
        return Ok(());
    }
    let list = listing("projects/{{project}}/managedZones/{{name}}/rrsets");
    for records in cx.list(&list, "rrsets")? {
        let records = records?;
        let is_apex = records.text("name") == cx.text("dns_name");
        match records.text("type") {
            "SOA" => {}
            "NS" if is_apex => {}
            _ => delete_records(cx, &records)?,
        }
    }
    Ok(())
}

fn delete_records(cx: &Context, records: &Json) -> Result<()> {
    let changes = cx.url("projects/{{project}}/managedZones/{{name}}/changes")?;
    let body = json!({"deletions": [deletion_of(records)]});
    let request = Request::new(Method::Post, &changes).with_body(body);
    let change = cx.send(&request)?;
    let status = Request::new(Method::Get, format!("{changes}/{}", change.text("id")));
    cx.poll_for("the deletion of the zone's records", || {
        Ok((change["status"] == "done" || cx.send(&status)?["status"] == "done").then_some(()))
    })
}

/// A deletion must repeat all that the user gave a set of records.
fn deletion_of(records: &Json) -> Json {
    let given = ["name", "type", "ttl", "rrdatas", "routingPolicy"].into_iter();
    given
        .filter_map(|name| Some((name, records.get(name)?.clone())))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deletion_leaves_out_what_the_server_added() {
        let given = json!({"name": "a.example.", "type": "A", "routingPolicy": {"wrr": {}}});
        let mut listed = given.clone();
        listed.set("kind", "dns#resourceRecordSet");
        assert_eq!(deletion_of(&listed), given);
    }

    #[test]
    fn a_network_is_ordered_by_its_path_and_a_name_server_by_its_text() {
        let key = |block: Json| identify_member(&from_json(&block));
        let path = "projects/p/global/networks/n";
        assert_eq!(
            key(json!({"network_url": format!("{}{path}", COMPUTE.base_url)})),
            path
        );
        assert_eq!(
            key(json!({"ipv4_address": "10.0.0.1", "forwarding_path": ""})),
            "forwarding_path:;ipv4_address:10.0.0.1;"
        );
    }
}
