/* Copied by tfsmith. Edit overrides/compute/hooks/address.rs instead. */ //! IP addresses and ranges, which have more than one spelling.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use tfsmith_google::hooks::compare_self_link_or_resource_name;
use tfsmith_rest::hook::prelude::*;

/// The ranges that RFC 5735 sets aside, in which no peer on the internet can be.
const SPECIAL_RANGES: [&str; 14] = [
    "0.0.0.0/8",
    "10.0.0.0/8",
    "127.0.0.0/8",
    "169.254.0.0/16",
    "172.16.0.0/12",
    "192.0.0.0/24",
    "192.0.2.0/24",
    "192.88.99.0/24",
    "192.168.0.0/16",
    "198.18.0.0/15",
    "198.51.100.0/24",
    "203.0.113.0/24",
    "224.0.0.0/4",
    "240.0.0.0/4",
];

/// The first and the last address of a range such as `10.0.0.0/8`.
fn bounds(range: &str) -> Option<(IpAddr, IpAddr)> {
    let (address, length) = range.split_once('/')?;
    let length: u32 = length.parse().ok()?;
    match address.parse().ok()? {
        IpAddr::V4(address) if length <= 32 => {
            let host = Ipv4Addr::from(u32::MAX.checked_shr(length).unwrap_or(0));
            Some(((address & !host).into(), (address | host).into()))
        }
        IpAddr::V6(address) if length <= 128 => {
            let host = Ipv6Addr::from(u128::MAX.checked_shr(length).unwrap_or(0));
            Some(((address & !host).into(), (address | host).into()))
        }
        _ => None,
    }
}

fn shrinks(old: &str, new: &str) -> bool {
    bounds(old)
        .zip(bounds(new))
        .is_some_and(|(old, new)| new.0 > old.0 || new.1 < old.1)
}

/// An address, and the length of its prefix if it has one.
fn parse(text: &str) -> Option<(IpAddr, Option<&str>)> {
    let (address, length) = text
        .split_once('/')
        .map_or((text, None), |(address, length)| (address, Some(length)));
    Some((address.parse::<IpAddr>().ok()?.to_canonical(), length))
}

/// Identifies a set's range by the addresses that it covers.
#[hook]
pub fn identified_by_range(range: &Value) -> String {
    let text = range.as_str();
    match (bounds(text), text.split_once('/')) {
        (Some((first, _)), Some((_, length))) => format!("{first}/{length}"),
        _ => text.to_owned(),
    }
}

/// Sees no change between two spellings of one range.
#[hook]
pub fn same_ip_range(change: &Change) -> bool {
    let old = parse(change.old.as_str());
    old.is_some() && old == parse(change.new.as_str())
}

/// The API answers with the address itself, even where the user named an object that holds it.
/// So only another address is a change, and a value that is still unknown is none.
#[hook(sees_unknown)]
pub fn same_forwarded_address(change: &Change) -> bool {
    match (parse(change.old.as_str()), parse(change.new.as_str())) {
        (None, _) => false,
        (Some(_), None) => true,
        (Some(old), Some(new)) => {
            old.0 == new.0 && old.1.zip(new.1).is_none_or(|(old, new)| old == new)
        }
    }
}

/// A next hop is an address or a reference, and only a reference has other spellings.
#[hook]
pub fn same_next_hop(change: &Change) -> bool {
    change.new.as_str().parse::<IpAddr>().is_err() && compare_self_link_or_resource_name(change)
}

/// A subnetwork's range can grow in place, and nothing else.
#[hook(fields("ip_cidr_range"))]
pub fn replace_shrunk_range(_client: &Client, plan: &mut Plan) -> Result<()> {
    if shrinks(
        plan.prior("ip_cidr_range").as_str(),
        plan.get("ip_cidr_range").as_str(),
    ) {
        plan.force_replace("ip_cidr_range");
    }
    Ok(())
}

/// Refuses an address that the internet cannot reach.
#[hook]
pub fn validate_peer_address(value: &Value) -> Result<()> {
    let text = value.as_str();
    let address: IpAddr = text
        .parse()
        .map_err(|_| anyhow!("{text:?} is not an IP address"))?;
    let address = address.to_canonical();
    let holds =
        |range: &&str| bounds(range).is_some_and(|(first, last)| (first..=last).contains(&address));
    match SPECIAL_RANGES.into_iter().find(holds) {
        Some(range) => bail!("{text} lies in {range}, which RFC 5735 reserves"),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_shrinks_unless_it_still_holds_every_address() {
        assert!(!shrinks("10.1.0.0/16", "10.0.0.0/8") && !shrinks("10.0.0.1/32", "0.0.0.0/0"));
        assert!(shrinks("10.0.0.0/8", "10.0.0.0/9") && shrinks("10.0.0.0/16", "10.1.0.0/16"));
        assert!(!shrinks("", "10.0.0.0/8") && !shrinks("10.0.0.0/8", "10.0.0.0/33"));
    }

    #[test]
    fn spellings_of_a_range_have_one_key() {
        let key = |range: &str| identified_by_range(&range.into());
        assert_eq!(key("2001:DB8:0::1/32"), "2001:db8::/32");
        assert_ne!(key("10.0.0.0/8"), key("10.0.0.0/9"));
    }

    #[test]
    fn a_peer_is_public() {
        let accepted = |address: &str| validate_peer_address(&address.into()).is_ok();
        assert!(accepted("172.32.0.0") && accepted("2001:db8::1"));
        assert!(!accepted("172.31.255.255") && !accepted("255.255.255.255") && !accepted("peer"));
    }

    #[test]
    fn an_unknown_address_is_no_change_to_a_known_one() {
        let hides =
            |old: &str, new: Value| same_forwarded_address(&Change::at("", &old.into(), &new));
        assert!(hides("10.0.0.9", Value::Unknown));
        assert!(!hides("", Value::Unknown) && !hides("10.0.0.9", "10.0.0.8".into()));
    }
}
