/* Copied by tfsmith. Edit overrides/resourcemanager/hooks/netblocks.rs instead. */ //! The ranges of addresses that Google uses.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::time::Duration;

use tfsmith_google::hooks::endpoint_of;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::{Service, Transport};

static PUBLISHED: Service = Service {
    name: "ip_ranges",
    base_url: "https://www.gstatic.com/ipranges/",
    ..Service::DEFAULT
};

const RESTRICTED: [&str; 2] = ["199.36.153.4/30", "2600:2d00:0002:1000::/64"];
const PRIVATE: [&str; 2] = ["199.36.153.8/30", "2600:2d00:0002:2000::/64"];
const DIRECT: [&str; 2] = ["34.126.0.0/18", "2001:4860:8040::/42"];

#[hook(fields("range_type", "cidr_blocks", "cidr_blocks_ipv4", "cidr_blocks_ipv6"))]
pub fn read_netblocks(cx: &mut Context) -> Result<()> {
    let owned = |ranges: &[&str]| Vec::from_iter(ranges.iter().map(ToString::to_string));
    let direct = |[v4, v6]: [&str; 2]| owned(&[v4, DIRECT[0], v6, DIRECT[1]]);
    let all = match cx.text("range_type") {
        "cloud-netblocks" => published(cx, "cloud")?,
        "google-netblocks" => published(cx, "goog")?,
        "default-domains-netblocks" => without(&published(cx, "goog")?, &published(cx, "cloud")?)?,
        "restricted-googleapis" => owned(&RESTRICTED),
        "restricted-googleapis-with-directconnectivity" => direct(RESTRICTED),
        "private-googleapis" => owned(&PRIVATE),
        "private-googleapis-with-directconnectivity" => direct(PRIVATE),
        "dns-forwarders" => owned(&["35.199.192.0/19"]),
        "iap-forwarders" => owned(&["35.235.240.0/20"]),
        "health-checkers" => owned(&["35.191.0.0/16", "130.211.0.0/22"]),
        "legacy-health-checkers" => owned(&["35.191.0.0/16", "209.85.152.0/22", "209.85.204.0/22"]),
        other => bail!("there are no ranges of the type {other:?}"),
    };
    let (v6, v4): (Vec<_>, Vec<_>) = all.iter().partition(|range| range.contains(':'));
    cx.flatten_body(&json!({"cidrBlocks": all, "cidrBlocksIpv4": v4, "cidrBlocksIpv6": v6}))?;
    match v6.is_empty() {
        true => cx.data_mut().unset("cidr_blocks_ipv6"),
        false => Ok(()),
    }
}

/// The list is public and at no API, so the request goes without credentials.
fn published(cx: &Context, list: &str) -> Result<Vec<String>> {
    let url = format!("{}{list}.json", endpoint_of(cx, &PUBLISHED)?);
    let reply = Transport::new(Duration::from_mins(2)).send(cx, Request::new(Method::Get, &url))?;
    ensure!(reply.status == 200, "{url} answered with {}", reply.status);
    let list: Json =
        serde_json::from_slice(&reply.body).with_context(|| format!("{url} is not JSON"))?;
    let range = |own: &Json| {
        Some(
            own["ipv4Prefix"]
                .as_str()
                .or(own["ipv6Prefix"].as_str())?
                .to_owned(),
        )
    };
    Ok(list.items("prefixes").iter().filter_map(range).collect())
}

/// A range whose bits start at the top of the number, whichever version of IP it has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Block {
    is_v6: bool,
    bits: u128,
    length: u32,
}

impl Block {
    fn parse(text: &str) -> Result<Self> {
        let parts = (text.split_once('/'))
            .and_then(|(start, length)| Some((start.parse().ok()?, length.parse().ok()?)));
        match parts {
            Some((IpAddr::V4(start), length @ ..=32)) => Ok(Self {
                is_v6: false,
                bits: u128::from(start.to_bits()) << 96,
                length,
            }),
            Some((IpAddr::V6(start), length @ ..=128)) => Ok(Self {
                is_v6: true,
                bits: start.to_bits(),
                length,
            }),
            _ => bail!("{text:?} is no range of addresses"),
        }
    }

    fn holds(self, other: Self) -> bool {
        self.is_v6 == other.is_v6
            && self.length <= other.length
            && (self.bits ^ other.bits).leading_zeros() >= self.length
    }

    /// The fewest blocks within this one that have what `kept` has and `removed` lacks.
    fn covering(self, kept: &[Self], removed: &[Self]) -> Vec<Self> {
        let touching = |all: &[Self]| {
            Vec::from_iter(
                all.iter()
                    .copied()
                    .filter(|own| own.holds(self) || self.holds(*own)),
            )
        };
        let (kept, removed) = (touching(kept), touching(removed));
        let is_inside = |all: &[Self]| all.iter().any(|own| own.holds(self));
        if kept.is_empty() || is_inside(&removed) {
            return Vec::new();
        }
        if is_inside(&kept) && removed.is_empty() {
            return vec![self];
        }
        let halves = [0, 1 << (127 - self.length)].map(|bit| Self {
            bits: self.bits | bit,
            length: self.length + 1,
            ..self
        });
        let found = halves.map(|half| half.covering(&kept, &removed)).concat();
        if found == halves { vec![self] } else { found }
    }

    fn text(self) -> String {
        match self.is_v6 {
            true => format!("{}/{}", Ipv6Addr::from_bits(self.bits), self.length),
            false => format!(
                "{}/{}",
                Ipv4Addr::from_bits((self.bits >> 96) as u32),
                self.length
            ),
        }
    }
}

/// In the order of their text.
fn without(kept: &[String], removed: &[String]) -> Result<Vec<String>> {
    let parsed = |ranges: &[String]| {
        ranges
            .iter()
            .map(|own| Block::parse(own))
            .collect::<Result<Vec<_>>>()
    };
    let (kept, removed) = (parsed(kept)?, parsed(removed)?);
    let wholes = [false, true].map(|is_v6| Block {
        is_v6,
        bits: 0,
        length: 0,
    });
    let mut left = Vec::from_iter(
        wholes
            .iter()
            .flat_map(|whole| whole.covering(&kept, &removed))
            .map(Block::text),
    );
    left.sort();
    Ok(left)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_of_ranges_is_the_fewest_that_cover_it() -> Result<()> {
        let ranges = |text: &str| Vec::from_iter(text.split(' ').map(str::to_owned));
        let kept = ranges("10.0.0.0/24 8.8.0.0/17 8.8.128.0/17 2001:db8::/32 1.1.1.1/32");
        let removed = ranges("10.0.0.64/26 2001:db8::/33 1.0.0.0/8");
        assert_eq!(
            without(&kept, &removed)?,
            ranges("10.0.0.0/26 10.0.0.128/25 2001:db8:8000::/33 8.8.0.0/16")
        );
        assert!(without(&ranges("10.0.0.0/33"), &[]).is_err());
        Ok(())
    }
}
