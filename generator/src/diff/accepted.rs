//! The file of breaks that a release makes on purpose.

use std::collections::HashMap;

use super::{Change, Impact, Rule};
use crate::diagnostic::{Diagnostics, Source};
use crate::read::{self, Node, Value};

const KEYS: [&str; 4] = ["resource", "field", "rule", "reason"];

/// Marks the changes that the file lists. It is a list of mappings with the keys above.
pub(crate) fn accept(changes: &mut [Change], file: &Source, diagnostics: &mut Diagnostics) {
    let Some(list) = read::parse(file, diagnostics).filter(|node| !node.is_null()) else {
        return;
    };
    if !matches!(list.value, Value::Sequence(_)) {
        diagnostics.error(
            list.span,
            format!(
                "expected a list of accepted breaks, found {}",
                list.describe()
            ),
        );
    }
    let mut by_address = HashMap::<_, Vec<_>>::new();
    for change in changes {
        let address = [
            change.subject.clone(),
            change.path.clone(),
            change.rule.name(),
        ];
        by_address.entry(address).or_default().push(change);
    }
    for entry in list.items() {
        let Some([resource, field, rule, reason]) = texts(entry, diagnostics) else {
            continue;
        };
        let Some(meant) = by_address.get_mut(&[resource, field, rule].map(str::to_owned)) else {
            diagnostics
                .warning(entry.span, "this accepts no break")
                .help("remove it once the release is out");
            continue;
        };
        for change in meant {
            change.accepted = Some(reason.to_owned());
        }
    }
}

fn texts<'a>(entry: &'a Node, diagnostics: &mut Diagnostics) -> Option<[&'a str; 4]> {
    for key in entry
        .entries()
        .iter()
        .map(|entry| &entry.key)
        .filter(|key| !KEYS.contains(&key.as_str()))
    {
        diagnostics
            .error(key.span, format!("unknown key `{key}`"))
            .suggest(key, KEYS);
    }
    let texts = KEYS.map(|key| {
        entry
            .get(key)
            .and_then(Node::as_str)
            .unwrap_or_default()
            .trim()
    });
    if let Some((key, _)) = KEYS
        .iter()
        .zip(texts)
        .find(|(key, text)| text.is_empty() && **key != "field")
    {
        diagnostics.error(entry.span, format!("this accepted break has no `{key}`"));
        return None;
    }
    let breaking = Rule::ALL
        .iter()
        .filter(|rule| rule.impact() == Impact::Breaking);
    let names: Vec<_> = breaking.map(|rule| rule.name()).collect();
    let [_, _, rule, _] = texts;
    if !names.iter().any(|name| name == rule) {
        diagnostics
            .error(
                entry.get("rule")?.span,
                format!("`{rule}` is not a breaking rule"),
            )
            .suggest(rule, &names);
        return None;
    }
    Some(texts)
}
