//! Collections whose order means nothing to the API.

use crate::hook::prelude::*;

/// Reads a list in the order that state has, if it holds the same items.
#[hook]
pub fn read_in_known_order(site: &Site, json: &Json) -> Result<Value> {
    let read = site.flatten(json)?;
    let is_same = !read.is_empty() && same_items(&read, site.current());
    Ok(if is_same {
        site.current().clone()
    } else {
        read
    })
}

/// Reads a list of blocks in the order that the attribute `key` has in state.
/// New blocks follow, ordered by that attribute.
#[hook]
pub fn read_in_known_order_by(site: &Site, json: &Json, key: &str) -> Result<Value> {
    let mut read = site.flatten(json)?;
    if let Value::List(items) = &mut read {
        sort_like(items, site.current().items(), key);
    }
    Ok(read)
}

/// Sees no change while the list at `field` has the same items in any order.
#[hook]
pub fn same_in_any_order(change: &Change, field: Field) -> bool {
    let proposed = change.proposed.at(field);
    proposed.is_known() && same_items(change.prior.at(field), proposed)
}

/// Identifies a set's member by all that it holds, with null taken as zero.
#[hook]
pub fn identified_by_content(value: &Value) -> String {
    content(value).to_string()
}

fn content(value: &Value) -> Json {
    match value {
        _ if value.is_empty() => Json::Null,
        Value::List(items) => items.iter().map(content).collect(),
        Value::Map(entries) => entries
            .iter()
            .filter(|(_, entry)| !entry.is_empty())
            .map(|(name, entry)| (name.clone(), content(entry)))
            .collect(),
        primitive => to_json(primitive),
    }
}

fn same_items(one: &Value, other: &Value) -> bool {
    let sorted = |list: &Value| {
        let mut keys: Vec<_> = list.items().iter().map(identified_by_content).collect();
        keys.sort();
        keys
    };
    sorted(one) == sorted(other)
}

fn sort_like(items: &mut [Value], known: &[Value], key: &str) {
    items.sort_by_cached_key(|item| {
        let place = known.iter().position(|old| old.at(key) == item.at(key));
        (place.unwrap_or(known.len()), item.at(key).to_text())
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn order_and_unset_attributes_do_not_count_but_repeats_do() {
        let same = |one: Json, other: Json| same_items(&from_json(&one), &from_json(&other));
        assert!(same(
            json!([{"a": 1, "b": ""}, {"a": 2}]),
            json!([{"a": 2, "b": null}, {"a": 1}])
        ));
        assert!(!same(json!(["a", "a", "b"]), json!(["a", "b", "b"])));
    }

    #[test]
    fn new_blocks_follow_the_known_ones() {
        let blocks = |names: &[&str]| -> Vec<Value> {
            names
                .iter()
                .map(|name| from_json(&json!({"name": name})))
                .collect()
        };
        let mut read = blocks(&["d", "a", "c", "b"]);
        sort_like(&mut read, &blocks(&["b", "gone", "a"]), "name");
        assert_eq!(read, blocks(&["b", "a", "c", "d"]));
    }
}
