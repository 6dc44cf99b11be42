/* Copied by tfsmith. Edit overrides/compute/hooks/ranges.rs instead. */ //! The secondary ranges of a subnetwork, which the API keeps in no order.

use tfsmith_google::hooks::compare_self_link_or_resource_name;
use tfsmith_rest::hook::prelude::*;

use super::address::same_ip_range;
use super::common::{is_unset, missing_from};
use super::links::{own_request, relative};
use super::operation::perform;

const RANGES: &str = "secondary_ip_range";

/// Unconfigured ranges are left alone, unless the user says that none means none.
#[hook(fields("secondary_ip_range", "send_secondary_ip_range_if_empty"))]
pub fn plan_no_secondary_ranges(_client: &Client, plan: &mut Plan) -> Result<()> {
    if plan.get("send_secondary_ip_range_if_empty").as_bool()
        && is_unset(plan.config(RANGES))
        && !plan.prior(RANGES).is_empty()
    {
        plan.set(RANGES, Value::List(Vec::new()))?;
    }
    Ok(())
}

/// Plans each range that stays in the place that it has, so that only real changes show.
#[hook(fields("secondary_ip_range"))]
pub fn plan_ranges_by_name(_client: &Client, plan: &mut Plan) -> Result<()> {
    let configured = plan.config(RANGES).items();
    if plan.is_create() || configured.is_empty() || !plan.has_change(RANGES) {
        return Ok(());
    }
    let ranges = align(plan.prior(RANGES).items(), configured);
    plan.set(RANGES, ranges)
}

fn align(old: &[Value], configured: &[Value]) -> Vec<Value> {
    let mut places = vec![None; configured.len()];
    let mut unplaced = Vec::new();
    for range in configured {
        let place = (old.iter()).position(|known| known.at("range_name") == range.at("range_name"));
        let planned = plan_range(place.map(|place| &old[place]), range);
        match place.and_then(|place| places.get_mut(place)) {
            Some(free @ None) => *free = Some(planned),
            _ => unplaced.push(planned),
        }
    }
    let mut unplaced = unplaced.into_iter();
    (places.into_iter())
        .filter_map(|place| place.or_else(|| unplaced.next()))
        .collect()
}

/// What the server chose comes from the range of the same name, never from the one in the same place.
fn plan_range(old: Option<&Value>, configured: &Value) -> Value {
    if configured.is_unknown() {
        return Value::Unknown;
    }
    Value::map(configured.entries().iter().map(|(name, new)| {
        let is_left_to_server =
            matches!(name.as_str(), "ip_cidr_range" | "ip_version") && is_unset(new);
        let planned = match old {
            Some(old)
                if is_left_to_server || means_the_same(&Change::at(name, old, configured)) =>
            {
                old.field(name)
            }
            None if is_left_to_server => &Value::Unknown,
            _ => new,
        };
        (name, planned.clone())
    }))
}

fn means_the_same(change: &Change) -> bool {
    match change.path {
        _ if change.new.is_unknown() => false,
        "ip_cidr_range" => same_ip_range(change),
        "reserved_internal_range" | "ip_collection" => compare_self_link_or_resource_name(change),
        _ => false,
    }
}

/// One patch cannot both remove and add ranges, so those that go are removed first.
#[hook(fields("secondary_ip_range"))]
pub fn update_secondary_ranges(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    if !cx.has_change(RANGES) {
        return Ok(());
    }
    if !missing_from(cx.get(RANGES), cx.prior(RANGES)).is_empty() {
        remove_dropped_ranges(cx)?;
    }
    write_ranges(cx)
}

/// The same, with a patch of its own for the ranges that go even where none is added.
#[hook(fields("secondary_ip_range"))]
pub fn update_ranges_in_steps(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    if !cx.has_change(RANGES) {
        return Ok(());
    }
    if cx.get(RANGES).is_empty() {
        write_ranges(cx)?;
    }
    remove_dropped_ranges(cx)?;
    write_ranges(cx)
}

fn remove_dropped_ranges(cx: &Context) -> Result<()> {
    let removed = missing_from(cx.prior(RANGES), cx.get(RANGES));
    if removed.is_empty() {
        return Ok(());
    }
    let current = cx.send(&own_request(cx, Method::Get)?)?;
    let stays = |range: &&Json| {
        removed
            .iter()
            .all(|gone| gone.at("range_name").as_str() != range.text("rangeName"))
    };
    let kept: Vec<_> = current
        .items("secondaryIpRanges")
        .iter()
        .filter(stays)
        .collect();
    let body = json!({"secondaryIpRanges": (!kept.is_empty()).then_some(kept), "fingerprint": current["fingerprint"]});
    perform(cx, &own_request(cx, Method::Patch)?.with_body(body))
}

fn write_ranges(cx: &Context) -> Result<()> {
    let current = cx.send(&own_request(cx, Method::Get)?)?;
    let body =
        json!({"secondaryIpRanges": cx.expand(RANGES)?, "fingerprint": current["fingerprint"]});
    perform(cx, &own_request(cx, Method::Patch)?.with_body(body))
}

/// The API answers with a link to an internal range, and takes its full resource name.
#[hook]
pub fn read_internal_range(site: &Site, json: &Json) -> Result<Value> {
    match json.as_str().map(relative) {
        Some(path) if path.starts_with("projects/") => {
            Ok(format!("networkconnectivity.googleapis.com/{path}").into())
        }
        _ => site.flatten(json),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn range(name: &str, cidr: impl Into<Value>, reserved: impl Into<Value>) -> Value {
        Value::map([
            ("range_name", name.into()),
            ("ip_cidr_range", cidr.into()),
            ("reserved_internal_range", reserved.into()),
        ])
    }

    #[test]
    fn another_order_or_spelling_is_no_change() {
        let old = [
            range("a", "fd00::/64", ""),
            range("b", "10.1.0.0/24", "example.com/projects/p/ranges/r"),
        ];
        let configured = [
            range("b", Value::Null, "projects/p/ranges/r"),
            range("a", "fd00:0::/64", Value::Null),
        ];
        assert_eq!(align(&old, &configured), old);
    }

    #[test]
    fn a_new_range_fills_a_gap_and_inherits_nothing() {
        let old = [range("a", "10.0.0.0/24", ""), range("b", "10.1.0.0/24", "")];
        let configured = [range("b", "10.2.0.0/24", ""), range("c", Value::Null, "r")];
        assert_eq!(
            align(&old, &configured),
            [range("c", Value::Unknown, "r"), configured[0].clone()]
        );
    }

    #[test]
    fn a_range_that_moves_up_keeps_its_addresses() {
        let old = [
            range("a", "10.0.0.0/24", ""),
            range("b", "10.1.0.0/24", "r"),
        ];
        assert_eq!(align(&old, &[range("b", Value::Null, "r")]), old[1..]);
    }

    #[test]
    fn a_repeated_name_drops_no_block() {
        let configured = [range("a", "10.0.0.0/24", ""), range("a", "10.1.0.0/24", "")];
        assert_eq!(align(&configured[..1], &configured), configured);
    }
}
