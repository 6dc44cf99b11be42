//! `upstream.lock`: the sources of Magic Modules that hooks were reviewed against.

use indexmap::IndexMap;

use super::declare::record;

pub(crate) const LOCK_FILE: &str = "upstream.lock";

/// A digest of what a hook stands for in each file, by the file's path in the checkout.
/// The file that the definition leads to comes first.
pub(crate) type Fingerprint = IndexMap<String, String>;

record! {
    Lock("upstream.lock", unknown: Error) {
        /// The release that each one builds on, and whose variants it inherits.
        follows: IndexMap<String, String>,
        /// What was accepted, by Magic Modules' name for the hook.
        hooks: IndexMap<String, Vec<Accepted>>,
    }
}

record! {
    Accepted("accepted source", unknown: Error, required: releases) {
        /// The releases that have this source.
        releases: Vec<String>,
        /// Its fingerprint, which is empty once the code has left the checkout.
        source: Fingerprint,
    }
}

impl Lock {
    pub fn accepted(&self, key: &str) -> &[Accepted] {
        self.hooks.get(key).map_or(&[], Vec::as_slice)
    }

    /// Records that a release has this source for a hook. Earlier records stay.
    pub fn accept(&mut self, key: &str, source: &Fingerprint, release: &str) {
        let all = self.hooks.entry(key.to_owned()).or_default();
        match all.iter_mut().find(|known| known.matches(source)) {
            Some(known) if known.is_of(release) => {}
            Some(known) => known.releases.push(release.to_owned()),
            None => all.push(Accepted {
                releases: vec![release.to_owned()],
                source: source.clone(),
                ..Accepted::default()
            }),
        }
    }
}

impl Accepted {
    /// Paths take no part, as a file that only moved needs no review.
    pub fn matches(&self, source: &Fingerprint) -> bool {
        let [ours, theirs] = [&self.source, source].map(|side| {
            let mut digests = Vec::from_iter(side.values());
            digests.sort();
            digests
        });
        ours == theirs
    }

    pub fn is_of(&self, release: &str) -> bool {
        self.releases.iter().any(|own| own == release)
    }
}
