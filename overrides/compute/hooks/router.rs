//! Routers, their NATs and their route policies.

use tfsmith_google::hooks::{last_segment, link_base_of};
use tfsmith_rest::Service;
use tfsmith_rest::hook::prelude::*;

use super::common::{is_beta, is_unset, sorted};
use super::links::own_request;
use super::operation::{await_in_project, forget_if_failed};

static CONNECTIVITY: Service = Service {
    name: "network_connectivity",
    base_url: "https://networkconnectivity.googleapis.com/v1/",
    ..Service::DEFAULT
};
static CONNECTIVITY_BETA: Service = Service {
    base_url: "https://networkconnectivity.googleapis.com/v1beta/",
    ..CONNECTIVITY
};

/// Google's own number, which a router for Partner Interconnect must have.
const PARTNER_ASN: i64 = 16_550;

/// Refuses a number that RFC 6996 does not set aside for private use.
#[hook]
pub fn validate_private_asn(value: &Value) -> Result<()> {
    let number = value.as_int();
    ensure!(
        matches!(number, PARTNER_ASN | 64_512..=65_534 | 4_200_000_000..=4_294_967_294),
        "{number} is neither {PARTNER_ASN} nor a private ASN (64512 to 65534, or 4200000000 to 4294967294)"
    );
    Ok(())
}

/// Only the custom mode advertises what the user lists.
#[hook(fields(
    "bgp.advertise_mode",
    "bgp.advertised_groups",
    "bgp.advertised_ip_ranges"
))]
pub fn check_advertisements(_client: &Client, plan: &mut Plan) -> Result<()> {
    let bgp = plan.get("bgp.0");
    for name in ["advertised_groups", "advertised_ip_ranges"] {
        let may_be_empty =
            bgp.at(name).is_empty() || bgp.at(name).items().contains(&Value::Unknown);
        ensure!(
            bgp.at("advertise_mode").as_str() != "DEFAULT" || may_be_empty,
            "bgp.{name} needs the advertise_mode CUSTOM"
        );
    }
    Ok(())
}

/// A term needs its priority even where that is zero.
#[hook]
pub fn send_policy_terms(site: &Site, value: &Value) -> Result<Json> {
    let mut terms = site.expand(value)?;
    for term in terms.as_array_mut().into_iter().flatten() {
        if term["priority"].is_null() {
            term.set("priority", 0);
        }
    }
    Ok(terms)
}

/// Identifies a NAT's subnetwork by its name and its ranges.
#[hook]
pub fn identify_nat_subnetwork(subnetwork: &Value) -> String {
    let ranges = ["source_ip_ranges_to_nat", "secondary_ip_range_names"]
        .map(|name| sorted(subnetwork.at(name), |range| range));
    let name = last_segment(subnetwork.at("name").as_str());
    let code = ranges
        .concat()
        .into_iter()
        .chain([name])
        .map(set::code)
        .sum();
    set::key_with_code(code, &json!([name, ranges]).to_string())
}

/// Identifies a NAT's rule, however the addresses and ranges in its action are spelled.
#[hook]
pub fn identify_nat_rule(rule: &Value) -> String {
    let number = rule.at("rule_number").as_int();
    let mut texts = ["description", "match"]
        .map(|name| rule.at(name).to_text())
        .to_vec();
    let mut identity = vec![json!(number), json!(texts)];
    for kind in ["active_ips", "drain_ips", "active_ranges", "drain_ranges"] {
        let field = format!("source_nat_{kind}");
        let names = sorted(rule.at("action.0").at(&field), last_segment);
        texts.extend(
            names
                .iter()
                .map(|name| format!("{field}-{}", set::code(name))),
        );
        identity.push(json!(names));
    }
    let code = texts
        .iter()
        .map(|text| set::code(text))
        .fold(number, i64::wrapping_add);
    set::key_with_code(code, &Json::from(identity).to_string())
}

/// An address is drained by moving it out of `nat_ips`.
#[hook(fields("nat_ips", "drain_nat_ips"))]
pub fn check_drained_addresses(_client: &Client, plan: &mut Plan) -> Result<()> {
    if !plan.get("drain_nat_ips").is_known() {
        return Ok(());
    }
    let names = |addresses| sorted(addresses, last_segment);
    let (drained, was_active, active) = (
        names(plan.prior("drain_nat_ips")),
        names(plan.prior("nat_ips")),
        names(plan.get("nat_ips")),
    );
    for name in names(plan.get("drain_nat_ips")) {
        if !drained.contains(&name) {
            ensure!(
                was_active.contains(&name),
                "the address {name} cannot be drained, as it has not been in nat_ips"
            );
            ensure!(
                !active.contains(&name),
                "the address {name} cannot be drained while it is in nat_ips"
            );
        }
    }
    Ok(())
}

/// A private NAT has no addresses, so each rule must give ranges.
#[hook(fields("type", "rules"))]
pub fn check_private_rules(cx: &mut Context, _request: &mut Request) -> Result<()> {
    let lacks_ranges = |rule: &Value| is_unset(rule.at("action.0.source_nat_active_ranges"));
    ensure!(
        cx.text("type") != "PRIVATE" || !cx.get("rules").items().iter().any(lacks_ranges),
        "each rule of a PRIVATE NAT needs an action with source_nat_active_ranges"
    );
    Ok(())
}

/// Initial addresses are the NAT's own until another resource takes those over.
#[hook(json("initialNatIps", "natIps"))]
pub fn send_initial_addresses(_cx: &mut Context, body: &mut Json) -> Result<()> {
    if !body.at("initialNatIps").is_empty() {
        body.move_to("initialNatIps", "natIps");
    }
    Ok(())
}

/// The body that patches the router, with this resource's NAT edited.
fn with_edited_nat(cx: &Context, edit: impl FnOnce(&mut Json)) -> Result<Json> {
    let mut router = cx.send(&own_request(cx, Method::Get)?)?;
    let name = last_segment(cx.text("router_nat"));
    let nat = router
        .items_mut("nats")
        .iter_mut()
        .find(|nat| nat.text("name") == name);
    edit(nat.with_context(|| format!("the router has no NAT {name:?}"))?);
    Ok(json!({"nats": router.remove("nats")}))
}

/// Gives the addresses to a NAT that is there already.
#[hook(fields("router_nat", "nat_ips", "drain_nat_ips"))]
pub fn assign_nat_addresses(cx: &mut Context) -> Result<()> {
    let (active, drained) = (cx.expand("nat_ips")?, cx.expand("drain_nat_ips")?);
    let _lock = cx.lock_resource()?;
    let body = with_edited_nat(cx, |nat| {
        nat.set("natIps", active);
        nat.set("drainNatIps", drained);
    })?;
    let started = cx.send(&own_request(cx, Method::Patch)?.with_body(body))?;
    cx.refresh_id()?;
    let ended = await_in_project(cx, &started)?;
    forget_if_failed(cx, &ended)
}

/// The NAT stays, and keeps the one address that it cannot be without.
#[hook(fields("router_nat"))]
pub fn release_nat_addresses(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body = with_edited_nat(cx, |nat| {
        if let Some(Json::Array(addresses)) = nat.get_mut("natIps") {
            addresses.truncate(1);
        }
    })?;
    Ok(())
}

/// A gateway is a spoke of Network Connectivity Center, and is sent as a whole URL of that API.
#[hook]
pub fn send_spoke_url(site: &Site, value: &Value) -> Result<Json> {
    let (cx, link) = (site.context(), value.as_str());
    if link.is_empty() || link.starts_with("https://") {
        return Ok(link.into());
    }
    let service = if is_beta(cx) {
        &CONNECTIVITY_BETA
    } else {
        &CONNECTIVITY
    };
    Ok((link_base_of(cx, service)? + link).into())
}

#[cfg(test)]
mod tests {
    use super::super::common::in_set_order;
    use super::*;

    #[test]
    fn subnetworks_and_rules_have_the_official_order() {
        let subnetwork =
            |name: char| {
                identify_nat_subnetwork(&json!({
            "name": format!("regions/r/subnetworks/{name}"),
            "source_ip_ranges_to_nat": ["PRIMARY_IP_RANGE", "LIST_OF_SECONDARY_IP_RANGES"],
            "secondary_ip_range_names": ["x", "y"],
        }).into())
            };
        assert_eq!(in_set_order("abcde", subnetwork), "bdaec");
        let rule = |number: char| {
            identify_nat_rule(&json!({
            "rule_number": number.to_digit(10),
            "match": format!("m{number}"),
            "action": [{"source_nat_active_ips": [format!("regions/r/addresses/q{number}")]}],
        }).into())
        };
        assert_eq!(in_set_order("12345", rule), "24513");
    }
}
