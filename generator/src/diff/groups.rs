//! Changes to the rules between fields. One breaks if a configuration that was valid no longer is.

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::IndexMap;

use super::markup::code;
use super::{Log, Rule};
use crate::ir::{self, Field, Presence};
use crate::model::path;

/// Each attribute that users can set, by its dotted path.
struct Settable<'a>(IndexMap<String, &'a Field>);

/// The paths of a group's members.
type Group = BTreeSet<String>;

/// Which fields could not be set together.
struct Exclusions<'a> {
    conflicts: HashMap<&'a str, Group>,
    /// For each member, the numbers of its `exactly_one_of` groups.
    choices: HashMap<&'a str, BTreeSet<usize>>,
}

pub(super) fn compare(old: &[Field], new: &[Field], log: &mut Log) {
    let (old, new) = (Settable::of(old), Settable::of(new));
    let old_choices = old.groups(|groups| &groups.exactly_one_of);
    let old_minimums = old.groups(|groups| &groups.at_least_one_of);
    let exclusions = Exclusions::of(&old, &old_choices);
    // Every member repeats its group.
    let (mut reported, mut seen_minimums, mut seen_choices) =
        (HashSet::new(), HashSet::new(), HashSet::new());
    // No configuration has a new block, so the rules inside one refuse nothing.
    let in_old_block = |path: &str| {
        let block = path::parent(path);
        block.is_empty() || old.has(block)
    };
    for (path, field) in new.0.iter().filter(|(path, _)| in_old_block(path)) {
        let mut report = |rule, group: Group, what: &str| {
            let members = group.iter().map(code).collect::<Vec<_>>().join(", ");
            let detail = format!("{what} {members}");
            if reported.insert(detail.clone()) {
                log.add(rule, path, field.span, detail);
            }
        };
        for other in
            paths(&field.groups.conflicts_with).filter(|other| old.has(path) && old.has(other))
        {
            if !exclusions.part(path, &other) {
                report(
                    Rule::ConflictAdded,
                    [path.clone(), other].into(),
                    "only one may be set of",
                );
            }
        }
        if let Some(before) = old.0.get(path) {
            let partners = Group::from_iter(paths(&before.groups.required_with));
            let was_needed = |other: &String| partners.contains(other) || old.requires(other);
            let needed: Group = paths(&field.groups.required_with)
                .filter(|other| other != path && !was_needed(other))
                .collect();
            if !needed.is_empty() {
                report(
                    Rule::GroupTightened,
                    needed,
                    &format!("{} now needs", code(path)),
                );
            }
        }
        let was_met = |group: &Group| {
            group.iter().any(|member| old.requires(member))
                || old_choices
                    .iter()
                    .chain(&old_minimums)
                    .any(|before| before.is_subset(group))
        };
        if let Some(group) = group(path, &field.groups.at_least_one_of)
            .filter(|group| seen_minimums.insert(group.clone()) && !was_met(group))
        {
            report(Rule::GroupTightened, group, "at least one must be set of");
        }
        if let Some(group) = group(path, &field.groups.exactly_one_of)
            .filter(|group| seen_choices.insert(group.clone()))
        {
            let known: Vec<_> = group.iter().filter(|member| old.has(member)).collect();
            let excluded_each_other = known.iter().all(|one| {
                known
                    .iter()
                    .all(|other| one == other || exclusions.part(one, other))
            });
            if !(was_met(&group) && excluded_each_other) {
                report(Rule::GroupTightened, group, "exactly one must be set of");
            }
        }
    }
}

fn paths(written: &[String]) -> impl Iterator<Item = String> {
    written.iter().map(|path| path::without_indexes(path))
}

/// A field is always a member of its own group.
fn group(own: &str, written: &[String]) -> Option<Group> {
    (!written.is_empty()).then(|| paths(written).chain([own.to_owned()]).collect())
}

impl<'a> Settable<'a> {
    fn of(fields: &'a [Field]) -> Self {
        let mut settable = Self(IndexMap::new());
        settable.add(fields, "");
        settable
    }

    fn add(&mut self, fields: &'a [Field], block: &str) {
        for field in ir::attributes(fields)
            .into_iter()
            .filter(|field| field.presence != Presence::Computed)
        {
            let path = path::join(block, &field.name);
            self.0.insert(path.clone(), field);
            self.add(field.children(), &path);
        }
    }

    fn has(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    fn requires(&self, path: &str) -> bool {
        self.0
            .get(path)
            .is_some_and(|field| field.presence == Presence::Required)
    }

    fn groups(&self, pick: fn(&ir::Groups) -> &Vec<String>) -> HashSet<Group> {
        self.0
            .iter()
            .filter_map(|(path, field)| group(path, pick(&field.groups)))
            .collect()
    }
}

impl<'a> Exclusions<'a> {
    fn of(fields: &'a Settable, groups: &'a HashSet<Group>) -> Self {
        let conflicts = (fields.0.iter())
            .map(|(path, field)| (path.as_str(), paths(&field.groups.conflicts_with).collect()))
            .collect();
        let mut choices = HashMap::<_, BTreeSet<_>>::new();
        for (number, group) in groups.iter().enumerate() {
            for member in group {
                choices.entry(member.as_str()).or_default().insert(number);
            }
        }
        Exclusions { conflicts, choices }
    }

    fn part(&self, one: &str, other: &str) -> bool {
        let conflicts = |own, partner| {
            self.conflicts
                .get(own)
                .is_some_and(|all| all.contains(partner))
        };
        let choices = self.choices.get(one).zip(self.choices.get(other));
        conflicts(one, other)
            || conflicts(other, one)
            || choices.is_some_and(|(ours, theirs)| !ours.is_disjoint(theirs))
    }
}
