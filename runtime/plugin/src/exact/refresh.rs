//! A read: what still matches the baseline keeps its value in state, and the rest is drift.

use std::collections::{BTreeMap, BTreeSet};

use tfsmith_model::{Pairs, to_json};

use super::baseline::{Baseline, Origin};
use super::likeness::with_our_keys;
use super::node::{Node, json_in};
use crate::{Presence, Value};

/// The state after a read, and the baseline to keep beside it.
pub(super) fn refreshed(
    node: Node,
    state: &Value,
    reply: &Value,
    known: &Baseline,
) -> (Value, Baseline) {
    match (state, reply) {
        _ if known.has_form(node, state, reply) => (state.clone(), known.clone()),
        (Value::Map(ours), Value::Map(theirs)) => members(node, ours, theirs, known),
        (Value::List(ours), Value::List(theirs)) => items(node, ours, theirs, known),
        _ if known.is_json
            && let Some((ours, theirs)) = json_in(state).zip(json_in(reply)) =>
        {
            match refreshed(Node::Any, &ours, &theirs, known) {
                (json, known) if json == ours => (state.clone(), known),
                (json, known) => (to_json(&json).to_string().into(), known),
            }
        }
        _ if state == reply || node.written(state) == node.written(reply) => {
            (state.clone(), known.clone())
        }
        _ => {
            let origin = match state {
                Value::Null => known.origin.max(Origin::Drift),
                _ => known.origin,
            };
            let known = Baseline {
                forms: known.forms.clone(),
                ..Baseline::of_origin(origin)
            };
            (reply.clone(), known)
        }
    }
}

fn members(
    node: Node,
    ours: &BTreeMap<String, Value>,
    theirs: &BTreeMap<String, Value>,
    known: &Baseline,
) -> (Value, Baseline) {
    let theirs = with_our_keys(ours, theirs);
    let (mut state, mut kept) = (BTreeMap::new(), known.clone());
    for key in BTreeSet::from_iter(ours.keys().chain(theirs.keys())) {
        let [old, new] = [ours, &theirs].map(|side| side.get(key).unwrap_or(&Value::Null));
        let attribute = node.attribute(key);
        let value = match attribute {
            Some(own) if own.presence == Presence::Computed => new.clone(),
            Some(own) if own.unread => old.clone(),
            _ => {
                let (value, branch) = refreshed(node.member(key), old, new, &known.of(key));
                kept.below.remove(key);
                kept.put(key, branch);
                value
            }
        };
        let stays_null = ours.get(key).is_some_and(Value::is_null);
        if attribute.is_some() || stays_null || !value.is_null() {
            state.insert(key.clone(), value);
        }
    }
    (state.into(), kept)
}

fn items(node: Node, ours: &[Value], theirs: &[Value], known: &Baseline) -> (Value, Baseline) {
    let item = node.item();
    let pairs = pair_with_reply(item, ours, theirs, known).by_order();
    let mut found = Vec::new();
    for (index, (old, key)) in ours.iter().zip(item.keys(ours)).enumerate() {
        let (place, branch) = (pairs.partner(index), known.of(&key));
        match place {
            Some(place) => {
                let (value, mut branch) = refreshed(item, old, &theirs[place], &branch);
                branch.twin = twin(item, &value, &theirs[place]);
                found.push((place, value, branch));
            }
            None if is_dropped(&branch) => found.push((usize::MAX, old.clone(), branch)),
            None => {}
        }
    }
    let strangers = pairs.their_rest();
    for place in &strangers {
        let branch = Baseline::of_origin(Origin::Drift);
        found.push((*place, without_unread(item, &theirs[*place]), branch));
    }
    let has_moved = !pairs.keep_order() || !strangers.is_empty();
    if has_moved && !node.is_set() && !known.is_reordered {
        found.sort_by_key(|(place, ..)| *place);
    }

    let (state, branches): (Vec<_>, Vec<_>) = (found.into_iter())
        .map(|(_, value, branch)| (value, branch))
        .unzip();
    let mut kept = known.clone();
    kept.below.clear();
    for (key, branch) in item.keys(&state).iter().zip(branches) {
        kept.put(key, branch);
    }
    (state.into(), kept)
}

/// Pairs the items in state with those of a reply. What the server drops or adds has no partner.
pub(super) fn pair_with_reply(
    item: Node,
    ours: &[Value],
    theirs: &[Value],
    known: &Baseline,
) -> Pairs {
    let branches = Vec::from_iter(item.keys(ours).iter().map(|key| known.of(key)));
    let expected = |(own, branch): (&Value, &Baseline)| {
        (branch.twin.clone()).unwrap_or_else(|| item.fingerprint(own))
    };
    let expected = Vec::from_iter(ours.iter().zip(&branches).map(expected));
    let prints = Vec::from_iter(theirs.iter().map(|own| item.fingerprint(own)));
    let mut pairs = Pairs::new(ours.len(), theirs.len()).by_key(&expected, &prints);

    for (index, _) in (branches.iter().enumerate()).filter(|(_, branch)| is_dropped(branch)) {
        pairs.leave_out_ours(index);
    }
    leave_out_added(&mut pairs, &prints, known);
    let returned = |side: &[Value]| Vec::from_iter(side.iter().map(|own| item.returned(own)));
    pairs.by_likeness(&returned(ours), &returned(theirs))
}

/// `prints` are the fingerprints of the reply's items.
pub(super) fn leave_out_added(pairs: &mut Pairs, prints: &[String], known: &Baseline) {
    let added = BTreeSet::from_iter(&known.added);
    for place in pairs.their_rest() {
        if added.contains(&prints[place]) {
            pairs.leave_out_theirs(place);
        }
    }
}

/// How to find the item `came` again, if not by the item in state.
pub(super) fn twin(item: Node, state: &Value, came: &Value) -> Option<String> {
    Some(item.fingerprint(came)).filter(|came| *came != item.fingerprint(state))
}

/// Whether the server left this item out of its list.
pub(super) fn is_dropped(branch: &Baseline) -> bool {
    (branch.twin.as_ref()).is_some_and(|twin| *twin == Node::Any.fingerprint(&Value::Null))
}

/// A handler fills what is never returned from whichever item stood in the same place before.
fn without_unread(node: Node, value: &Value) -> Value {
    match value {
        Value::List(items) => {
            Value::List((items.iter().map(|own| without_unread(node.item(), own))).collect())
        }
        Value::Map(entries) => Value::map(entries.iter().map(|(key, own)| {
            match node
                .attribute(key)
                .is_some_and(|attribute| attribute.unread)
            {
                true => (key, Value::Null),
                false => (key, without_unread(node.member(key), own)),
            }
        })),
        other => other.clone(),
    }
}
