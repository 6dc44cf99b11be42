//! Lists that the server returns in another order each time.
//!
//! The read after a write may happen to have our order, so it takes two later reads to show that.

use super::baseline::Baseline;
use super::node::Node;
use super::refresh::pair_with_reply;
use crate::{Presence, Value};

/// Marks each list in `state` whose items the replies have in different orders, and tells whether
/// that is news of any.
pub(super) fn mark(node: Node, state: &Value, replies: [&Value; 2], known: &mut Baseline) -> bool {
    if replies[0] == replies[1] {
        return false;
    }
    let mut is_news = false;
    let mut parts = Vec::new();
    match state {
        Value::Map(entries) => {
            for (key, own) in entries {
                if (node.attribute(key)).is_none_or(|own| own.presence != Presence::Computed) {
                    let replies = replies.map(|reply| reply.field(key));
                    parts.push((key.clone(), node.member(key), own, replies));
                }
            }
        }
        Value::List(ours) => {
            let item = node.item();
            let pairs = replies.map(|reply| pair_with_reply(item, ours, reply.items(), known));
            let mut places = Vec::new();
            for (index, (own, key)) in ours.iter().zip(item.keys(ours)).enumerate() {
                if let [Some(first), Some(second)] = pairs.each_ref().map(|own| own.partner(index))
                {
                    places.push((first, second));
                    let replies = [replies[0].item(first), replies[1].item(second)];
                    parts.push((key, item, own, replies));
                }
            }
            places.sort_unstable();
            let is_steady = places.is_sorted_by_key(|(_, second)| second);
            is_news = !is_steady && !known.is_reordered && !node.is_set();
            known.is_reordered |= is_news;
        }
        _ => {}
    }
    for (key, node, state, replies) in parts {
        let mut branch = known.of(&key);
        if mark(node, state, replies, &mut branch) {
            known.put(&key, branch);
            is_news = true;
        }
    }
    is_news
}
