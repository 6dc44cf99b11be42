//! Peerings, which a network's link names the project of.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::Lock;
use tfsmith_rest::hook::prelude::*;

use super::links::{relative, request_to};

/// Sends a request about `network` to the provider's endpoint, whatever host the link has.
#[hook(fields("network"))]
pub fn address_network(cx: &mut Context, request: &mut Request) -> Result<()> {
    let method = request
        .url
        .strip_prefix(&cx.url("{{network}}")?)
        .unwrap_or_default();
    let path = format!("{}{method}", relative(cx.text("network")));
    request.url = request_to(cx, request.method, &path)?.url;
    Ok(())
}

/// A network takes one peering operation at a time, from either side, and none while a route changes.
/// Both sides take the locks in the same order.
fn lock_networks(cx: &Context) -> Result<Vec<Lock>> {
    let mut names =
        ["network", "peer_network"].map(|name| format!("{}/peerings", relative(cx.text(name))));
    names.sort();
    names.iter().map(|name| cx.lock(name)).collect()
}

/// The id has the network's name alone.
#[hook(fields("network", "name"))]
pub fn name_peering(cx: &mut Context) -> Result<()> {
    cx.set_id(format!(
        "{}/{}",
        last_segment(cx.text("network")),
        cx.text("name")
    ));
    Ok(())
}

/// The usual create, under the locks of both networks.
#[hook(fields("network", "peer_network"))]
pub fn create_peering(cx: &mut Context) -> Result<()> {
    let _locks = lock_networks(cx)?;
    let outcome = cx.standard_create();
    if !cx.id().is_empty() {
        name_peering(cx)?;
    }
    outcome
}

/// The same for an update.
#[hook(fields("network", "peer_network"))]
pub fn update_peering(cx: &mut Context) -> Result<()> {
    let _locks = lock_networks(cx)?;
    cx.standard_update()
}

/// The same for a delete.
#[hook(fields("network", "peer_network"))]
pub fn delete_peering(cx: &mut Context) -> Result<()> {
    let _locks = lock_networks(cx)?;
    cx.standard_delete()
}

/// Takes the network's link from the API, as a configuration most likely has it so.
#[hook(fields("network", "name"))]
pub fn import_peering(cx: &mut Context) -> Result<()> {
    let id = cx.id().to_owned();
    let (project, network, name) = match Vec::from_iter(id.split('/'))[..] {
        [project, network, name] => (project.to_owned(), network, name),
        [network, name] => (cx.placeholder("project")?, network, name),
        _ => bail!("the import id {id:?} is neither project/network/name nor network/name"),
    };
    let path = format!("projects/{project}/global/networks/{network}");
    let found = cx.send(&request_to(cx, Method::Get, &path)?)?;
    cx.set("network", found["selfLink"].as_str().unwrap_or(&path))?;
    cx.set("name", name)?;
    name_peering(cx)
}
