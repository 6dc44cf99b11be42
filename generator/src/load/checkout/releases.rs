//! Which of the accepted releases a checkout is, or comes after.
//!
//! A checkout does not name its release, and may be an archive with no history. So its templates
//! vote: each that a release changed speaks for or against that release.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::files::{self, Files};
use super::trace::digest;
use crate::definition::Lock;

/// The releases that the locks know, and what each one builds on.
#[derive(Debug, Default)]
pub(super) struct Releases {
    follows: BTreeMap<String, Option<String>>,
}

/// The releases that have each digest of one template.
type History<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

impl Releases {
    pub fn new(locks: &[&Lock]) -> Self {
        let mut follows = BTreeMap::new();
        for lock in locks {
            for release in lock.hooks.values().flatten().flat_map(|own| &own.releases) {
                follows.entry(release.clone()).or_default();
            }
            let stated = lock.follows.iter();
            follows.extend(stated.map(|(release, base)| (release.clone(), Some(base.clone()))));
        }
        Self { follows }
    }

    /// Enters a release unless it is known, and tells whether it did.
    pub fn introduce(&mut self, release: &str, base: Option<&str>) -> bool {
        let is_new = !self.follows.contains_key(release);
        if is_new {
            (self.follows).insert(release.to_owned(), base.map(str::to_owned));
        }
        is_new
    }

    /// The release, and then each that it builds on.
    pub fn lineage<'a>(&'a self, release: &'a str) -> Vec<&'a str> {
        let mut lineage = vec![release];
        let base = |release: &str| self.follows.get(release)?.as_deref();
        while let Some(next) = base(lineage[lineage.len() - 1]).filter(|own| !lineage.contains(own))
        {
            lineage.push(next);
        }
        lineage
    }

    /// The release that most templates speak for. Of two that are level, it is the earlier.
    pub fn detect(&self, locks: &[&Lock], files: &Files) -> Option<&str> {
        let mut histories = BTreeMap::<&str, History>::new();
        for accepted in locks.iter().flat_map(|lock| lock.hooks.values().flatten()) {
            for (path, digest) in (accepted.source.iter()).filter(|own| files::is_template(own.0)) {
                let releases = histories
                    .entry(path)
                    .or_default()
                    .entry(digest)
                    .or_default();
                releases.extend(accepted.releases.iter().map(String::as_str));
            }
        }
        let lineages = Vec::from_iter(self.follows.keys().map(|release| self.lineage(release)));
        let (mut votes, mut familiar) = (BTreeMap::<&str, i64>::new(), BTreeMap::new());
        for (path, history) in &histories {
            let Some(file) = files.get(path) else {
                continue;
            };
            for release in BTreeSet::from_iter(history.values().flatten()) {
                *familiar.entry(*release).or_insert(0) += 1;
            }
            if let Some(found) = history.get(digest(&file.text).as_str()) {
                for lineage in &lineages {
                    *votes.entry(lineage[0]).or_default() += vote(history, found, lineage);
                }
            }
        }
        let support = |lineage: &[&str]| lineage.iter().filter_map(|own| votes.get(own)).sum();
        let elected = (lineages.iter())
            .map(|lineage| (support(lineage), Reverse(lineage.len()), lineage[0]))
            .filter(|(support, ..): &(i64, _, _)| *support > 0);
        // Where every template has changed once more, the checkout is later than all releases.
        let latest = (lineages.iter())
            .filter_map(|lineage| Some((lineage.len(), familiar.get(lineage[0])?, lineage[0])));
        (elected.max().map(|(.., release)| release)).or_else(|| Some(latest.max()?.2))
    }
}

/// What a template says of the first release in a lineage, if its text is that of those `found`.
fn vote(history: &History, found: &BTreeSet<&str>, lineage: &[&str]) -> i64 {
    let is_earlier =
        |releases: &BTreeSet<&str>| lineage[1..].iter().any(|own| releases.contains(own));
    let is_new = |releases: &BTreeSet<&str>| releases.contains(lineage[0]) && !is_earlier(releases);
    if is_new(found) {
        1
    } else if is_earlier(found) && history.values().any(is_new) {
        -1
    } else {
        0
    }
}
