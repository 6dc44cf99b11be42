//! A provider's types of one kind, by name. A type is not looked at until it is needed.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use tfsmith_protocol::known_at_build;

use crate::{ErrorContext, Result};

type Group<T> = Box<dyn Fn() -> &'static [&'static T] + Send + Sync>;

/// Each type's group, and its place there.
type Places = BTreeMap<&'static str, (usize, usize)>;

pub(crate) struct Catalog<T: ?Sized + 'static> {
    /// What messages call one of them.
    noun: &'static str,
    name_of: fn(&'static T) -> &'static str,
    groups: Vec<Group<T>>,
    places: OnceLock<Places>,
}

impl<T: ?Sized + Sync> Catalog<T> {
    pub fn new(noun: &'static str, name_of: fn(&'static T) -> &'static str) -> Self {
        Self {
            noun,
            name_of,
            groups: Vec::new(),
            places: OnceLock::new(),
        }
    }

    pub fn add(&mut self, types: &[&'static T]) {
        let types = &*types.to_vec().leak();
        self.add_later(move || types);
    }

    pub fn add_later(&mut self, group: impl Fn() -> &'static [&'static T] + Send + Sync + 'static) {
        self.groups.push(Box::new(group));
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static T> {
        self.groups.iter().flat_map(|group| group().iter().copied())
    }

    /// Sorted.
    pub fn names(&self) -> Vec<String> {
        self.places().keys().map(ToString::to_string).collect()
    }

    pub fn get(&self, name: &str) -> Result<&'static T> {
        let at = |&(group, place): &(usize, usize)| self.groups.get(group)?().get(place).copied();
        (self.places().get(name).and_then(at))
            .filter(|own| (self.name_of)(own) == name)
            .with_context(|| format!("this provider has no {} {name:?}", self.noun))
    }

    fn places(&self) -> &Places {
        (self.places).get_or_init(|| places(known_at_build(self.noun, || self.index())))
    }

    /// A line of names for each group.
    fn index(&self) -> String {
        let line = |group: &Group<T>| Vec::from_iter(group().iter().map(|own| (self.name_of)(own)));
        Vec::from_iter(self.groups.iter().map(|group| line(group).join("\t"))).join("\n")
    }
}

/// Of two types with one name, the first counts.
fn places(index: &'static str) -> Places {
    let mut places = Places::new();
    for (group, line) in index.lines().enumerate() {
        for (place, name) in line.split_terminator('\t').enumerate() {
            places.entry(name).or_insert((group, place));
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trees(groups: &[&[&'static str]]) -> Catalog<str> {
        let mut trees = Catalog::new("tree", |tree: &str| tree.split_once(':').unwrap().0);
        groups.iter().for_each(|group| trees.add(group));
        trees
    }

    #[test]
    fn a_type_is_found_in_any_group() {
        let trees = trees(&[&["oak:1", "ash:2"], &[], &["elm:3", "oak:4"]]);
        assert_eq!(trees.names(), ["ash", "elm", "oak"]);
        let found = ["ash", "elm", "oak"].map(|name| trees.get(name).unwrap());
        assert_eq!(found, ["ash:2", "elm:3", "oak:1"]);
        let error = trees.get("fir").unwrap_err().to_string();
        assert_eq!(error, "this provider has no tree \"fir\"");
    }

    #[test]
    fn with_an_index_only_the_group_of_a_wanted_type_is_looked_at() {
        let mut trees = trees(&[&["oak:1", "ash:2"]]);
        trees.add_later(|| panic!("it was looked at"));
        trees.places.get_or_init(|| places("oak\tash\nelm"));
        assert_eq!(trees.names(), ["ash", "elm", "oak"]);
        assert_eq!(trees.get("ash").unwrap(), "ash:2");
    }

    #[test]
    fn an_index_of_other_types_never_gives_the_wrong_one() {
        let trees = trees(&[&["oak:1"]]);
        trees.places.get_or_init(|| places("ash\telm\nfir"));
        for name in ["ash", "elm", "fir"] {
            trees.get(name).unwrap_err();
        }
    }
}
