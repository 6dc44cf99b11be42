//! Private clouds, clusters and peerings.

use tfsmith_rest::hook::prelude::*;

const CLOUD: &str = "projects/{{project}}/locations/{{location}}/privateClouds/{{name}}";

/// No mask names the mounts. Where only they change, the update is sent with an empty one.
#[hook(json("datastoreMountConfig"))]
pub fn unmask_mounts(_cx: &mut Context, request: &mut Request) -> Result<()> {
    if request.remove_mask("datastoreMountConfig") && request.mask.is_empty() {
        request.add_mask("");
    }
    Ok(())
}

/// Datastores are mounted and unmounted by requests of their own.
#[hook(fields(
    "datastore_mount_config.datastore",
    "datastore_mount_config.datastore_network"
))]
pub fn remount(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let (old, new) = (
        cx.prior("datastore_mount_config"),
        cx.get("datastore_mount_config"),
    );
    let lacks = |mounts: &Value, mount: &Value| {
        mounts
            .items()
            .iter()
            .all(|own| own.at("datastore") != mount.at("datastore"))
    };
    let send = |verb: &str, body| {
        cx.wait(&cx.call(
            Method::Post,
            &format!("{{{{parent}}}}/clusters/{{{{name}}}}:{verb}"),
            body,
        )?)
    };
    for mount in new.items().iter().filter(|mount| lacks(old, mount)) {
        let mut body = json!({"ignoreColocation": mount.at("ignore_colocation").as_bool()});
        let network = mount.at("datastore_network.0");
        body.set(
            "datastoreMountConfig.datastoreNetwork",
            json!({
                "subnet": network.at("subnet").as_str(),
                "connection_count": network.at("connection_count").as_int(),
                "mtu": network.at("mtu").as_int(),
                "network_peering": network.at("network_peering").as_str(),
            }),
        );
        for name in ["datastore", "nfs_version", "access_mode"]
            .into_iter()
            .filter(|name| !mount.at(name).is_empty())
        {
            body["datastoreMountConfig"][tfsmith_rest::camel_case(name)] = to_json(mount.at(name));
        }
        send("mountDatastore", body)?;
    }
    for mount in old.items().iter().filter(|mount| lacks(new, mount)) {
        send(
            "unmountDatastore",
            json!({"datastore": mount.at("datastore").as_str()}),
        )?;
    }
    Ok(())
}

/// The API may put its version before a network's name.
#[hook]
pub fn ignore_api_version(change: &Change) -> bool {
    let [old, new] = [change.old, change.new].map(|name| {
        name.as_str()
            .trim_start_matches("v1/")
            .trim_start_matches("beta/")
    });
    old == new
}

/// A cloud is standard unless it says otherwise, and a trial becomes so with its third node.
#[hook(fields("management_cluster.node_type_configs.node_count"))]
pub fn ignore_implied_type(change: &Change) -> bool {
    let types = change
        .proposed
        .at("management_cluster.0.node_type_configs")
        .items()
        .iter();
    match (change.old.as_str(), change.new.as_str()) {
        ("STANDARD", "") | ("", "STANDARD") => true,
        ("TIME_LIMITED", "STANDARD") => {
            types
                .map(|nodes| nodes.at("node_count").as_int())
                .sum::<i64>()
                > 2
        }
        _ => false,
    }
}

/// A create takes the management cluster, but a read does not return it.
#[hook(json("managementCluster.clusterId"))]
pub fn fetch_management_cluster(cx: &mut Context, body: &mut Json) -> Result<()> {
    let request = cx
        .request(Method::Get, &format!("{CLOUD}/clusters"))?
        .with_query("filter", "management=true");
    let mut cluster = cx.send(&request)?.remove("clusters.0");
    ensure!(
        !cluster.is_null(),
        "the private cloud has no management cluster"
    );
    let id = cluster
        .text("name")
        .rsplit('/')
        .next()
        .unwrap_or_default()
        .to_owned();
    cluster.set("clusterId", id);
    body.set("managementCluster", cluster);
    Ok(())
}

/// Sends these parts of the management cluster to the cluster itself.
#[hook(fields("management_cluster.cluster_id"))]
pub fn update_management_cluster(cx: &mut Context, _reply: &mut Json, mask: &[&str]) -> Result<()> {
    if !cx.has_change("management_cluster") {
        return Ok(());
    }
    let mut cluster = cx.expand("management_cluster")?;
    let body = mask
        .iter()
        .map(|entry| tfsmith_rest::path::first(entry))
        .map(|field| (field, cluster.remove(field)))
        .collect();
    let request = cx.request(
        Method::Patch,
        &format!("{CLOUD}/clusters/{{{{management_cluster.0.cluster_id}}}}"),
    )?;
    cx.wait(
        &cx.send(
            &request
                .with_query("updateMask", mask.join(","))
                .with_body(body),
        )?,
    )
    .map(drop)
}

/// A deleted cloud keeps its name for some hours, and can only be restored.
#[hook]
pub fn restore_if_deleted(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx
        .find(CLOUD)?
        .is_some_and(|cloud| cloud["state"] == "DELETED")
    {
        request.url = cx.url(&format!("{CLOUD}:undelete"))?;
        request.body = json!({});
    }
    Ok(())
}

/// With no delay named, the API waits its usual hours.
#[hook(fields("deletion_delay_hours", "send_deletion_delay_hours_if_zero"))]
pub fn send_deletion_delay(cx: &mut Context, request: &mut Request) -> Result<()> {
    let hours = cx.get("deletion_delay_hours").as_int();
    if hours > 0 || cx.get("send_deletion_delay_hours_if_zero").as_bool() {
        request.set_query("delay_hours", hours);
    }
    Ok(())
}

/// Waits until the cloud is gone or marked as deleted.
#[hook]
pub fn await_deletion(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    cx.poll_for("the deletion", || {
        Ok(cx
            .find(CLOUD)?
            .is_none_or(|cloud| cloud["state"] == "DELETED")
            .then_some(()))
    })
}
