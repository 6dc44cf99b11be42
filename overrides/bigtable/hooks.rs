//! App profiles, whose one routing object is three attributes.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::hook::prelude::*;

const ANY_CLUSTER: &str = "multiClusterRoutingUseAny";

/// Gathers the attributes of multi-cluster routing.
#[hook(fields("multi_cluster_routing_cluster_ids", "row_affinity"))]
pub fn send_routing(site: &Site, enabled: &Value) -> Result<Json> {
    if !enabled.as_bool() {
        return Ok(Json::Null);
    }
    let mut routing = json!({});
    let clusters = site.sibling("multi_cluster_routing_cluster_ids");
    if !clusters.is_empty() {
        routing.set("clusterIds", to_json(clusters));
    }
    if site.sibling("row_affinity").as_bool() {
        routing.set("rowAffinity", json!({}));
    }
    Ok(routing)
}

/// Reads the clusters of multi-cluster routing, if it lists any.
#[hook]
pub fn read_routing_clusters(site: &Site, _json: &Json) -> Result<Value> {
    let clusters = &site.enclosing_json()[ANY_CLUSTER]["clusterIds"];
    Ok(if clusters.is_empty() {
        site.current().clone()
    } else {
        from_json(clusters)
    })
}

/// Row affinity is an empty object inside multi-cluster routing.
#[hook]
pub fn read_row_affinity(site: &Site, _json: &Json) -> Result<Value> {
    Ok(site.enclosing_json()[ANY_CLUSTER]["rowAffinity"]
        .is_object()
        .into())
}

/// URLs need the instance's bare name.
#[hook(fields("instance"))]
pub fn shorten_instance(cx: &mut Context, _body: &mut Json) -> Result<()> {
    let name = last_segment(cx.text("instance"));
    cx.set("instance", name.to_owned())
}

/// Routing and isolation are each one of two fields, and an update may name only the one in use.
#[hook(fields(
    "multi_cluster_routing_use_any",
    "multi_cluster_routing_cluster_ids",
    "row_affinity"
))]
pub fn prepare_profile_update(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.has_change("multi_cluster_routing_cluster_ids") || cx.has_change("row_affinity") {
        request.add_mask(ANY_CLUSTER);
    }
    if cx.has_change("multi_cluster_routing_use_any") {
        let is_multi = cx.get("multi_cluster_routing_use_any").as_bool();
        request.remove_mask(if is_multi {
            "singleClusterRouting"
        } else {
            ANY_CLUSTER
        });
    }
    // Standard isolation is computed, so it lingers in state beside Data Boost.
    if !request.body["dataBoostIsolationReadOnly"].is_null()
        && !request.body.remove("standardIsolation").is_null()
    {
        request.add_mask("dataBoostIsolationReadOnly");
    }
    Ok(())
}
