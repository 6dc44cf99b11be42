//! Gateways, caches and plugins.

use tfsmith_google::hooks::{COMPUTE, listing, wait_for_linked_operation};
use tfsmith_rest::hook::prelude::*;

const WEB_GATEWAY: &str = "SECURE_WEB_GATEWAY";

/// State has the server's default lifetimes, which the API refuses in a mode that has no use for them.
#[hook(json("routing.pathMatchers.routeRules.routeAction.cdnPolicy.cacheMode"))]
pub fn drop_unused_lifetimes(_cx: &mut Context, body: &mut Json) -> Result<()> {
    let matchers = body.items_mut("routing.pathMatchers").iter_mut();
    let rules = matchers.flat_map(|matcher| matcher.items_mut("routeRules"));
    for policy in rules.filter_map(|rule| rule.at_mut("routeAction.cdnPolicy")) {
        let unused: &[&str] = match policy.text("cacheMode") {
            "USE_ORIGIN_HEADERS" | "BYPASS_CACHE" => &["clientTtl", "defaultTtl", "maxTtl"],
            "FORCE_CACHE_ALL" => &["maxTtl"],
            _ => &[],
        };
        for name in unused {
            policy.remove(name);
        }
    }
    Ok(())
}

/// The API checks an update against fields that cannot change, so it must have them.
#[hook(fields("scope", "name", "type"))]
pub fn encode_gateway_update(cx: &mut Context, body: &mut Json) -> Result<()> {
    body.set("scope", cx.text("scope"));
    if cx.text("type") == WEB_GATEWAY {
        body.set("name", cx.text("name"));
        body.set("type", WEB_GATEWAY);
    }
    Ok(())
}

/// The web gateways of a network share a router that the service made, and that it leaves behind.
#[hook(fields("delete_swg_autogen_router_on_destroy", "network"))]
pub fn delete_unused_router(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    if !cx.get("delete_swg_autogen_router_on_destroy").as_bool() || has_web_gateway(cx)? {
        return Ok(());
    }
    let client = cx.client();
    let compute =
        Context::new(client, &COMPUTE, cx.data_mut()).with_error_tests(&[is_router_busy], &[]);
    let network = compute.call(Method::Get, "{{network}}", Json::Null)?;
    let url = compute
        .url("projects/{{project}}/regions/{{location}}/routers/swg-autogen-router-")?
        + network.text("id");
    match compute.send(&Request::new(Method::Delete, url)) {
        Err(error) if ApiError::is(&error, 404) => Ok(()),
        operation => wait_for_linked_operation(&compute, &operation?).map(drop),
    }
}

fn is_router_busy(error: &ApiError) -> bool {
    error.status == 400 && error.mentions("not ready")
}

fn has_web_gateway(cx: &Context) -> Result<bool> {
    let list = listing("projects/{{project}}/locations/{{location}}/gateways");
    for gateway in cx.list(&list, "gateways")? {
        let gateway = gateway?;
        if gateway["type"] == WEB_GATEWAY && gateway["network"] == cx.text("network") {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Routes and meshes were all global before they had a location.
#[hook]
pub fn default_to_global(state: &mut Json) -> Result<()> {
    if state["location"].is_null() {
        state.set("location", "global");
    }
    Ok(())
}

/// A version with no name has no key in the API's map.
#[hook]
pub fn expand_named_versions(site: &Site, value: &Value) -> Result<Json> {
    let named = value
        .items()
        .iter()
        .filter(|version| !version.at("version_name").is_empty());
    site.expand(&Value::List(named.cloned().collect()))
}
