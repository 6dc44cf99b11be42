//! Merge patches (RFC 7386) and JSON patches (RFC 6902, without `move` and `copy`).
//!
//! The json-patch crate turns on features of serde_json that a provider does not use, so with it
//! `tfsmith test` would compile most of a provider's dependencies a second time.

use serde_json::{Map, Value as Json};

use super::call::{Answer, Refusal};

pub(super) fn merge(target: &mut Json, patch: &Json) {
    let Json::Object(changes) = patch else {
        *target = patch.clone();
        return;
    };
    let mut entries = match target.take() {
        Json::Object(entries) => entries,
        _ => Map::new(),
    };
    for (key, change) in changes {
        match change {
            Json::Null => drop(entries.remove(key)),
            _ => merge(entries.entry(key).or_insert(Json::Null), change),
        }
    }
    *target = entries.into();
}

pub(super) fn apply(target: &mut Json, patch: &Json) -> Answer<()> {
    let steps = patch
        .as_array()
        .ok_or_else(|| Refusal::invalid("a JSON patch is an array"))?;
    steps.iter().try_for_each(|step| {
        apply_step(target, step).ok_or_else(|| Refusal::invalid(format!("cannot apply {step}")))
    })
}

fn apply_step(target: &mut Json, step: &Json) -> Option<()> {
    let (operation, path) = (step["op"].as_str()?, step["path"].as_str()?);
    let value = step.get("value").cloned();
    let (parent, key) = path.rsplit_once('/')?;
    let key = key.replace("~1", "/").replace("~0", "~");
    match operation {
        "test" => return (target.pointer(path) == value.as_ref()).then_some(()),
        "replace" => *target.pointer_mut(path)? = value?,
        _ => match (operation, target.pointer_mut(parent)?) {
            ("add", Json::Object(entries)) => drop(entries.insert(key, value?)),
            ("remove", Json::Object(entries)) => drop(entries.remove(&key)?),
            ("add", Json::Array(items)) if key == "-" => items.push(value?),
            ("add", Json::Array(items)) => {
                items.insert(
                    key.parse().ok().filter(|index| *index <= items.len())?,
                    value?,
                );
            }
            ("remove", Json::Array(items)) => {
                items.remove(key.parse().ok().filter(|index| *index < items.len())?);
            }
            _ => return None,
        },
    }
    Some(())
}
