/* Copied by tfsmith. Edit overrides/compute/hooks/router_parts.rs instead. */ //! A router's BGP peers and interfaces.

use std::net::IpAddr;

use tfsmith_rest::escape_segment;
use tfsmith_rest::hook::prelude::*;

use super::links::own_request;
use super::operation::{perform, perform_if_present};

/// The router's list of keys, and the field in which a peer names one.
const KEYS: &str = "md5AuthenticationKeys";
const KEY_NAME: &str = "md5AuthenticationKeyName";

/// The API spells this boolean as text.
#[hook]
pub fn send_peer_switch(_site: &Site, value: &Value) -> Result<Json> {
    Ok(if value.as_bool() { "TRUE" } else { "FALSE" }.into())
}

/// A peer is enabled unless the API says otherwise.
#[hook]
pub fn read_peer_switch(_site: &Site, json: &Json) -> Result<Value> {
    let is_off = json
        .as_str()
        .is_some_and(|text| text.eq_ignore_ascii_case("false"));
    Ok((!is_off).into())
}

/// Sees no change between two spellings of an address.
#[hook]
pub fn same_next_hop_address(change: &Change) -> bool {
    let [old, new] = [change.old, change.new].map(|own| own.as_str().parse::<IpAddr>().ok());
    old.map(|own| own.to_canonical()) == new.map(|own| own.to_canonical())
}

/// A priority of zero counts only with the flag `zero`. Once one has been sent, as `was_sent`
/// records, the API cannot be made to forget it.
#[hook]
pub fn send_peer_priority(
    cx: &mut Context,
    body: &mut Json,
    field: &str,
    zero: Field,
    was_sent: Field,
) -> Result<()> {
    let Some(priority) = body[field].as_i64() else {
        return Ok(());
    };
    let name = zero.trim_start_matches("zero_");
    match (priority, cx.get(zero).as_bool()) {
        (0, false) if cx.get(was_sent).as_bool() => {
            bail!("Invalid {name}: once set, it needs a value other than 0, or else {zero} = true")
        }
        (0, false) => drop(body.remove(field)),
        (0, true) | (_, false) => cx.set(was_sent, true)?,
        (_, true) => bail!("{name} must be 0 while {zero} is true"),
    }
    Ok(())
}

/// A peer only names its key.
#[hook]
pub fn send_peer_key_name(_site: &Site, value: &Value) -> Result<Json> {
    Ok(value.at("0.name").as_str().into())
}

/// The secret stays as it is in state.
#[hook]
pub fn read_peer_key_name(site: &Site, json: &Json) -> Result<Value> {
    Ok(match json {
        Json::Null => Value::Null,
        name => json!([{"name": name, "key": site.current().at("0.key").as_str()}]).into(),
    })
}

/// This peer's entry in the router's list of keys, or null.
fn own_key(cx: &Context) -> Json {
    match cx.get("md5_authentication_key").items() {
        [key, ..] => json!({"name": key.at("name").as_str(), "key": key.at("key").as_str()}),
        [] => Json::Null,
    }
}

/// The router's keys, with `new` in the place of the one named `old`, or else at the end.
/// The API returns no secrets, and keeps that of a key which is sent by its name alone.
fn keys_with(router: &Json, old: &Json, new: Option<Json>) -> Vec<Json> {
    let mut keys = router.items(KEYS).to_vec();
    keys.retain(Json::is_object);
    let place = keys.iter().position(|key| key["name"] == *old);
    match place {
        Some(place) if new.as_ref().is_some_and(Json::is_object) => {
            drop(keys.splice(place..=place, new))
        }
        _ => {
            keys.retain(|key| key["name"] != *old);
            keys.extend(new);
        }
    }
    keys
}

/// A key joins the router in the same patch as the peer that uses it.
#[hook(fields("md5_authentication_key"))]
pub fn add_peer_key(cx: &mut Context, request: &mut Request) -> Result<()> {
    let key = own_key(cx);
    if !key.is_null() {
        let router = cx.send(&own_request(cx, Method::Get)?)?;
        request
            .body
            .set(KEYS, keys_with(&router, &Json::Null, Some(key)));
    }
    Ok(())
}

fn own_place(cx: &Context, peers: &[Json]) -> Option<usize> {
    (peers.iter()).position(|peer| peer.text("name") == cx.text("name"))
}

/// Patches the peer and its key together. What the peer has and we do not manage stays.
#[hook(fields("name", "md5_authentication_key"))]
pub fn update_router_peer(cx: &mut Context) -> Result<()> {
    let changes = cx.encode(cx.expand_body()?)?;
    let _lock = cx.lock_resource()?;
    let router = cx.send(&own_request(cx, Method::Get)?)?;
    let mut peers = router.items("bgpPeers").to_vec();
    let place = own_place(cx, &peers).context("the router no longer has this peer")?;
    let peer = &mut peers[place];
    // Without a key, the list ends in a null, which the API skips. The official provider's does too.
    let keys = keys_with(&router, &peer.remove(KEY_NAME), Some(own_key(cx)));
    peer.remove("routerApplianceInstance");
    for (field, value) in changes.as_object().into_iter().flatten() {
        peer.set(field, value.clone());
    }
    let body = json!({"bgpPeers": peers, KEYS: keys});
    perform(cx, &own_request(cx, Method::Patch)?.with_body(body))
}

/// The key leaves with its peer, as the API refuses one that no peer uses.
#[hook(fields("name"))]
pub fn delete_router_peer(cx: &mut Context) -> Result<()> {
    let _lock = cx.lock_resource()?;
    let router = match cx.send(&own_request(cx, Method::Get)?) {
        Err(error) if ApiError::is_absence(&error) => return Ok(()),
        router => router?,
    };
    let mut peers = router.items("bgpPeers").to_vec();
    let Some(place) = own_place(cx, &peers) else {
        return Ok(());
    };
    let peer = peers.remove(place);
    let keys = (router[KEYS].is_array()).then(|| keys_with(&router, &peer[KEY_NAME], None));
    let body = json!({"bgpPeers": peers, KEYS: keys});
    perform_if_present(cx, &own_request(cx, Method::Patch)?.with_body(body)).map(drop)
}

/// Sends a link as it is, and looks up a bare name in a collection of the router's region.
#[hook]
pub fn send_looked_up_link(site: &Site, value: &Value, collection: &str) -> Result<Json> {
    let (cx, name) = (site.context(), value.as_str());
    if name.is_empty() || name.contains('/') {
        return Ok(name.into());
    }
    let region = cx.url("projects/{{project}}/regions/{{region}}")?;
    let url = format!("{region}/{collection}/{}", escape_segment(name));
    Ok(cx.send(&Request::new(Method::Get, url))?["selfLink"].clone())
}

/// No interface may name the one that is deleted as its stand-in.
#[hook(fields("name"))]
pub fn forget_redundant_interface(cx: &mut Context, request: &mut Request) -> Result<()> {
    for interface in request.body.items_mut("interfaces") {
        if interface.text("redundantInterface") == cx.text("name") {
            interface.remove("redundantInterface");
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_of_other_peers_stay() {
        let (a, b, c) = (
            json!({"name": "a"}),
            json!({"name": "b"}),
            json!({"name": "c", "key": "k"}),
        );
        let router = json!({KEYS: [a, b]});
        let keys = |old: Json, new: Option<&Json>| json!(keys_with(&router, &old, new.cloned()));
        assert_eq!(keys(Json::Null, Some(&c)), json!([a, b, c]));
        assert_eq!(keys(json!("a"), Some(&c)), json!([c, b]));
        assert_eq!(keys(json!("a"), None), json!([b]));
        assert_eq!(keys(Json::Null, None), json!([a, b]));
    }
}
