//! Whether one value looks like a server's spelling of another.
//!
//! Settling does not depend on this. It decides only where a reply is what it was before a change,
//! and whether the user hears that the server holds something else.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use tfsmith_model::Pairs;
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;
use url::Url;

use super::node::{Node, json_in};
use crate::{Value, parse_duration};

/// What stands in a reply in place of a secret, in lower case.
const MASKS: [&str; 6] = ["***", "•••", "xxxxx", "redacted", "masked", "$encrypted$"];

/// Both are values as they are [written](Node::written). The server may have added keys.
pub(super) fn resembles(sent: &Value, came: &Value) -> bool {
    match (sent, came) {
        _ if sent == came || (is_blank(sent) && is_blank(came)) => true,
        (Value::Map(ours), Value::Map(theirs)) => {
            let theirs = with_our_keys(ours, theirs);
            let their = |key| theirs.get(key).unwrap_or(&Value::Null);
            ours.iter().all(|(key, own)| resembles(own, their(key)))
        }
        (Value::List(ours), Value::List(theirs)) if ours.len() == theirs.len() => {
            let pairs = Pairs::of(ours, theirs).by_order();
            (ours.iter().enumerate()).all(|(index, own)| {
                (pairs.partner(index)).is_some_and(|their| resembles(own, &theirs[their]))
            })
        }
        (Value::String(ours), Value::String(theirs)) => match json_in(sent).zip(json_in(came)) {
            Some((sent, came)) => resembles(&Node::Any.written(&sent), &Node::Any.written(&came)),
            None => is_spelling_of(ours, theirs),
        },
        (Value::Float(_) | Value::BigInt(_), Value::Float(theirs)) => {
            sent.as_float() as f32 == *theirs as f32
        }
        (Value::List(_) | Value::Map(_), _) | (_, Value::List(_) | Value::Map(_)) => false,
        _ => {
            let (sent, came) = (sent.to_text(), came.to_text());
            sent == came || reads_alike(&sent, &came, duration)
        }
    }
}

/// A server brings text into one case. To have kept another mixture is to have kept the old text.
fn is_spelling_of(sent: &str, came: &str) -> bool {
    let bare = |text: &str| {
        let words = Vec::from_iter(text.split_whitespace());
        words.join(" ").trim_matches(['/', '.']).to_owned()
    };
    let (ours, theirs) = (bare(sent), bare(came));
    let changes = || ours.chars().zip(theirs.chars()).filter(|(a, b)| a != b);
    let is_recased = ours.to_lowercase() == theirs.to_lowercase()
        && (changes().all(|(_, own)| own.is_lowercase()) || theirs == theirs.to_uppercase());
    is_recased
        || reads_alike(sent, came, |text| {
            OffsetDateTime::parse(text, &Rfc3339).ok()
        })
        || reads_alike(sent, came, duration)
        || reads_alike(sent, came, address)
        || reads_alike(sent, came, |text| {
            Url::parse(text).ok().filter(Url::has_host)
        })
        || reads_alike(sent, came, |text| {
            text.parse::<f64>().ok().filter(|own| own.abs() < 1e15)
        })
}

/// As Go or ISO 8601 writes hours, minutes and seconds, or as a number of seconds.
fn duration(text: &str) -> Option<Duration> {
    let units = text.strip_prefix("PT").map(str::to_lowercase);
    (text.parse().ok().map(Duration::from_secs))
        .or_else(|| parse_duration(units.as_deref().unwrap_or(text)).ok())
}

/// An IP address, alone or as the network that holds only it.
fn address(text: &str) -> Option<IpAddr> {
    let whole = if text.contains(':') { "/128" } else { "/32" };
    text.strip_suffix(whole).unwrap_or(text).parse().ok()
}

fn reads_alike<T: PartialEq>(one: &str, other: &str, read: impl Fn(&str) -> Option<T>) -> bool {
    read(one).is_some_and(|one| Some(one) == read(other))
}

/// Whether a value says nothing that a server which leaves out zeros would keep.
pub(super) fn is_blank(value: &Value) -> bool {
    match value {
        Value::Map(entries) => entries.values().all(is_blank),
        _ => value.is_empty() || json_in(value).is_some_and(|json| is_blank(&json)),
    }
}

pub(super) fn is_mask(value: &Value) -> bool {
    let text = value.to_text().to_lowercase();
    MASKS.iter().any(|mask| text.contains(mask))
}

/// Whether items stand as a server would sort them: by themselves, or by one of their members.
pub(super) fn is_sorted(items: &[Value]) -> bool {
    let ascends = |values: Vec<&Value>| {
        let is_number = |own: &&Value| matches!(own, Value::Int(_) | Value::Float(_));
        let texts = || values.iter().map(|own| own.to_text());
        match values.iter().all(is_number) {
            _ if texts().next() == texts().next_back() => false,
            true => values.iter().map(|own| own.as_float()).is_sorted(),
            false => texts().is_sorted() || texts().map(|own| own.to_lowercase()).is_sorted(),
        }
    };
    match items.first() {
        Some(Value::Map(first)) => {
            (first.keys()).any(|key| ascends(items.iter().map(|own| own.field(key)).collect()))
        }
        _ => ascends(items.iter().collect()),
    }
}

/// Their entries, under our keys where the server has respelled those.
pub(super) fn with_our_keys(
    ours: &BTreeMap<String, Value>,
    theirs: &BTreeMap<String, Value>,
) -> BTreeMap<String, Value> {
    let folded = |key: &str| {
        let normal = Node::Any.written(&key.into());
        normal.as_str().trim().to_lowercase().replace('-', "_")
    };
    let missing = ours.keys().filter(|key| !theirs.contains_key(*key));
    let mut missing: BTreeMap<_, _> = missing.map(|key| (folded(key), key)).collect();
    let renamed = |(key, value): (&String, &Value)| {
        let is_stranger = !missing.is_empty() && !ours.contains_key(key);
        let own = is_stranger.then(|| missing.remove(&folded(key))).flatten();
        (own.unwrap_or(key).clone(), value.clone())
    };
    theirs.iter().map(renamed).collect()
}
