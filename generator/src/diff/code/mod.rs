//! The code that a hook runs: its function, and all that this reaches in the product's files.
//!
//! It goes by names and knows no types, so a use of a type counts as a use of all its methods.

mod module;
mod tokens;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::ir::{BUILT_IN, Home, HookFile};
use module::Module;

/// How many imports a name is followed through, as they may form a circle.
const MAX_IMPORTS: usize = 8;

/// A product's files of hooks. They are parsed when they are first looked into.
pub(super) struct Program<'a> {
    files: &'a [HookFile],
    modules: OnceCell<Vec<Module>>,
}

/// The words of each item that is reached, by its name.
#[derive(Default, PartialEq)]
pub(super) struct Reach<'a>(BTreeMap<&'a str, BTreeSet<&'a [String]>>);

/// A module, by its position, and a name that it declares or imports from another crate.
type Target<'a> = (usize, &'a str);

impl<'a> Program<'a> {
    pub fn new(files: &'a [HookFile]) -> Self {
        Self {
            files,
            modules: OnceCell::new(),
        }
    }

    pub fn has_same_files(&self, other: &Program) -> bool {
        let is_same =
            |(own, other): (&HookFile, &HookFile)| own.path == other.path && own.text == other.text;
        self.files.len() == other.files.len() && self.files.iter().zip(other.files).all(is_same)
    }

    /// What a hook or a static runs. The runtime's hooks are tfsmith's own, and the same on both sides.
    pub fn reach(&self, home: Home, name: &str) -> Reach<'_> {
        let mut pending = match home {
            Home::Product | Home::BuiltIn => self.exported(home == Home::BuiltIn, name),
            Home::Platform(_) | Home::Rest => Vec::new(),
        };
        let (mut reach, mut seen) = (Reach::default(), HashSet::new());
        while let Some((position, name)) = pending.pop() {
            if !seen.insert((position, name)) {
                continue;
            }
            let module = &self.modules()[position];
            let found = reach.0.entry(name).or_default();
            let Some(items) = module.items.get(name) else {
                found.extend(module.imports.names.get(name).map(Vec::as_slice));
                continue;
            };
            pending.extend(self.exported(module.is_built_in, &format!("impl {name}")));
            for words in items {
                found.insert(words);
                for path in paths(words) {
                    pending.extend(self.resolve(position, &path, MAX_IMPORTS));
                }
            }
        }
        reach
    }

    fn modules(&self) -> &[Module] {
        let parse = |file: &HookFile| module::parse(&file.path, &file.text);
        (self.modules).get_or_init(|| self.files.iter().flat_map(parse).collect())
    }

    /// A layer's root gives out the items of all its modules.
    fn exported(&self, is_built_in: bool, name: &str) -> Vec<Target<'_>> {
        let modules = self.modules().iter().enumerate();
        (modules.filter(|(_, module)| module.is_built_in == is_built_in))
            .filter_map(|(position, module)| {
                Some((position, module.items.get_key_value(name)?.0.as_str()))
            })
            .collect()
    }

    fn resolve(&self, from: usize, path: &[&str], imports_left: usize) -> Vec<Target<'_>> {
        let module = &self.modules()[from];
        let (Some((first, rest)), Some(left)) = (path.split_first(), imports_left.checked_sub(1))
        else {
            return Vec::new();
        };
        let through = |start: &[String], rest: &[&str]| {
            let start = start.iter().map(String::as_str);
            self.inside(
                from,
                &Vec::from_iter(start.chain(rest.iter().copied())),
                left,
            )
        };
        if let Some((name, _)) = module.items.get_key_value(*first) {
            vec![(from, name.as_str())]
        } else if let Some((name, imported)) = module.imports.names.get_key_value(*first) {
            through(imported, rest).unwrap_or_else(|| vec![(from, name.as_str())])
        } else if let Some(found) = self.inside(from, path, left) {
            found
        } else {
            let globbed = module
                .imports
                .globs
                .iter()
                .filter_map(|glob| through(glob, path));
            globbed.flatten().collect()
        }
    }

    /// What a path names that starts with one of the product's modules, or `None` for any other path.
    fn inside(&self, from: usize, path: &[&str], imports_left: usize) -> Option<Vec<Target<'_>>> {
        let modules = self.modules();
        let is_root = |step: &str| ["crate", "super", "self", "hooks", BUILT_IN].contains(&step);
        let is_module = |step: &str| is_root(step) || modules.iter().any(|own| own.name == step);
        // A function may have the name of a module, so the last step is never one.
        let holders = path
            .split_last()?
            .1
            .iter()
            .take_while(|step| is_module(step));
        let (holders, rest) = path.split_at(holders.count());
        let holder = *holders.last()?;
        let is_built_in = holders.contains(&BUILT_IN)
            || (modules[from].is_built_in && !holders.contains(&"hooks"));
        let is_holder = |(_, own): &(usize, &Module)| {
            own.is_built_in == is_built_in
                && (own.name == holder || (is_root(holder) && is_root(&own.name)))
        };
        let named = modules.iter().enumerate().filter(is_holder);
        let found =
            Vec::from_iter(named.flat_map(|(own, _)| self.resolve(own, rest, imports_left)));
        Some(match found.is_empty() && is_root(holder) {
            true => self.exported(is_built_in, rest[0]),
            false => found,
        })
    }
}

impl<'a> Reach<'a> {
    /// The names of the items that differ, or else of those that only one side reaches.
    pub fn differences(&self, other: &Self) -> Vec<&'a str> {
        let names = BTreeSet::from_iter(self.0.keys().chain(other.0.keys()).copied());
        let differing = names
            .into_iter()
            .filter(|name| self.0.get(name) != other.0.get(name));
        let (changed, one_sided): (Vec<_>, Vec<_>) =
            differing.partition(|name| self.0.contains_key(name) && other.0.contains_key(name));
        if changed.is_empty() {
            one_sided
        } else {
            changed
        }
    }

    /// The type name in the only `Schema { name: "…" }` that is reached.
    pub fn type_name(&self) -> Option<&'a str> {
        let starts = self.0.values().flatten().flat_map(|words| words.windows(5));
        let names = starts.filter(|start| start[..4] == ["Schema", "{", "name", ":"]);
        let mut names = names.map(|start| start[4].strip_prefix('"')?.strip_suffix('"'));
        let is_plain = |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        names
            .next()?
            .filter(is_plain)
            .filter(|_| names.next().is_none())
    }
}

/// Each path that may name an item: not a field or a method, but also a `{NAME}` in text.
fn paths(words: &[String]) -> Vec<Vec<&str>> {
    static CAPTURE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\{\{|\{(\w+)[}:]").expect("the pattern is valid"));
    let mut paths: Vec<Vec<&str>> = Vec::new();
    for (position, word) in words.iter().enumerate() {
        let before = |back| {
            position
                .checked_sub(back)
                .map_or("", |at| words[at].as_str())
        };
        let is_name = |word: &str| word.starts_with(|c: char| c.is_alphabetic() || c == '_');
        if word.starts_with('"') {
            let captured = CAPTURE.captures_iter(word).filter_map(|found| found.get(1));
            paths.extend(captured.map(|name| vec![name.as_str()]));
        } else if is_name(word) && (before(1) != "." || before(2) == ".") {
            match paths.last_mut() {
                Some(path) if [before(1), before(2)] == [":", ":"] && is_name(before(3)) => {
                    path.push(word)
                }
                _ => paths.push(vec![word]),
            }
        }
    }
    paths
}
