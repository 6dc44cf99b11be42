//! Each check gives a line for each place that breaks its rule.

use std::collections::{BTreeMap, BTreeSet};

use heck::ToUpperCamelCase;

use super::code::{Crate, Mention, is_within};

pub type Breaks = BTreeSet<String>;

/// Each name, with those that it may use.
pub type Table<'a> = &'a [(&'a str, &'a [&'a str])];

fn allows(table: Table, user: &str, used: &str) -> bool {
    (table.iter()).any(|(name, allowed)| *name == user && allowed.contains(&used))
}

/// The crates of ours that a manifest links, and that the table does not allow it.
pub fn dependencies(name: &str, manifest: &str, table: Table) -> Breaks {
    let manifest: toml_edit::DocumentMut = manifest.parse().unwrap();
    let targets = manifest.get("target").and_then(|item| item.as_table_like());
    let targets = targets.into_iter().flat_map(|targets| targets.iter());
    ([manifest.as_item()].into_iter())
        .chain(targets.map(|(_, target)| target))
        .flat_map(|holder| ["dependencies", "build-dependencies"].map(|key| holder.get(key)))
        .filter_map(|item| item?.as_table_like())
        .flat_map(|linked| linked.iter())
        .map(|(key, entry)| (entry.get("package").and_then(|item| item.as_str())).unwrap_or(key))
        .filter_map(|package| package.strip_prefix("tfsmith-"))
        .filter(|used| !allows(table, name, used))
        .map(|used| format!("{name} depends on {used}"))
        .collect()
}

/// Where a top-level module names another that the table does not allow it.
pub fn stages(code: &Crate, table: Table) -> Breaks {
    let broken = |Mention {
                      place, from, to, ..
                  }: &Mention| match (&from[..], &to[..]) {
        ([_, user, _, ..], [root, used, ..]) if root == "crate" && user != used => {
            (!allows(table, user, used)).then(|| format!("{place}: {user} names {used}"))
        }
        _ => None,
    };
    code.mentions.iter().filter_map(broken).collect()
}

/// Where a module's items, or an enum's variants, are named outside the modules in `allowed`.
pub fn outsiders(code: &Crate, guarded: &str, allowed: &[&str]) -> Breaks {
    let depth = guarded.split("::").count();
    let is_type = guarded.contains(char::is_uppercase);
    let is_variant = |name: &str| name == name.to_upper_camel_case() || name == "*";
    let broken = |Mention {
                      place, from, to, ..
                  }: &Mention| {
        let to = code.origin(to);
        let is_allowed = allowed.iter().any(|module| is_within(from, module));
        let is_guarded = to
            .get(depth)
            .is_some_and(|name| !is_type || is_variant(name));
        (is_within(&to, guarded) && is_guarded && !is_allowed)
            .then(|| format!("{place}: {}", to.join("::")))
    };
    code.mentions.iter().filter_map(broken).collect()
}

/// Where a path starts with `crate`, which is another one once the files are included elsewhere.
pub fn rooted_paths(code: &Crate) -> Breaks {
    let rooted = code.mentions.iter().filter(|mention| mention.is_rooted);
    rooted
        .map(|Mention { place, to, .. }| format!("{place}: {}", to.join("::")))
        .collect()
}

/// Where a name or a literal holds one of the words, in any case.
pub fn words(code: &Crate, banned: &[&str]) -> Breaks {
    let pairs = (code.words.iter()).flat_map(|word| banned.iter().map(move |own| (word, own)));
    pairs
        .filter(|(word, own)| {
            let text = format!("_{}_", word.text);
            ["_", "s_"]
                .iter()
                .any(|end| text.contains(&format!("_{own}{end}")))
        })
        .map(|(word, own)| format!("{}: {own}", word.place))
        .collect()
}

/// Where a literal is one of the words, or its placeholder, outside the files that start as `allowed` says.
pub fn literals(code: &Crate, banned: &[&str], allowed: &[&str]) -> Breaks {
    (code.words.iter())
        .filter(|word| word.is_literal && banned.contains(&word.text.as_str()))
        .filter(|word| !allowed.iter().any(|start| word.place.starts_with(start)))
        .map(|word| format!("{}: {}", word.place, word.text))
        .collect()
}

/// Each step of each circle among the modules of one folder.
///
/// Each item of a `mod.rs` counts as a module of its own. So that file may both call its modules
/// and hold what they share, but no circle can hide by passing through it.
pub fn circles(code: &Crate) -> Breaks {
    let mut steps = BTreeMap::new();
    for Mention {
        place, from, to, ..
    } in &code.mentions
    {
        let (from, to) = (from, code.origin(to));
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        if let (Some(from), Some(to), 1..) = (from.get(..=shared), to.get(..=shared), shared) {
            steps.entry((from.to_vec(), to.to_vec())).or_insert(place);
        }
    }
    let reached_from = |start| {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(node) = pending.pop() {
            let next = steps.keys().filter(|(from, _)| from == node);
            pending.extend(next.map(|(_, to)| to).filter(|to| reached.insert(*to)));
        }
        reached
    };
    (steps.iter())
        .filter(|((from, to), _)| code.is_module(from) || code.is_module(to))
        .filter(|((from, to), _)| reached_from(to).contains(from))
        .map(|((from, to), place)| format!("{place}: {} needs {}", from.join("::"), to.join("::")))
        .collect()
}
