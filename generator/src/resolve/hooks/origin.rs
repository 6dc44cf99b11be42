//! The code of Magic Modules that a hook stands for: which variant it calls for, and whether it is
//! what was accepted.

use crate::definition::{Accepted, Fingerprint};
use crate::diagnostic::Span;
use crate::ir::{Review, Verdict};
use crate::load::Checkout;

pub(super) struct Origin<'a> {
    checkout: &'a Checkout,
    product: &'a str,
    key: String,
    /// The template's path, where the definition gives one.
    template: Option<String>,
    source: Fingerprint,
}

/// Who binds a name, and so whose lock vouches for it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    User,
    Product,
    Platform,
}

impl<'a> Origin<'a> {
    /// `code` is a template's path or a piece of Go.
    pub fn new(checkout: &'a Checkout, product: &'a str, key: &str, code: &str) -> Self {
        Self {
            checkout,
            product,
            key: key.to_owned(),
            template: code.starts_with("templates/").then(|| code.to_owned()),
            source: checkout.fingerprint(product, code),
        }
    }

    /// No definition names the template, so there need be none.
    pub fn implied(self) -> Self {
        Self {
            template: None,
            ..self
        }
    }

    pub fn is_lost(&self) -> bool {
        self.source.is_empty()
    }

    /// The releases whose variants hold, the latest first. They are the checkout's, unless this
    /// source was accepted for another release.
    pub fn lineage(&self, owner: Owner) -> Vec<&'a str> {
        let usual = self.checkout.lineage();
        let releases = self.accepted_for(owner);
        let release = (usual.iter().find(|own| releases.contains(own))).or(releases.first());
        match release.filter(|_| !self.checkout.is_named) {
            Some(release) => self.checkout.lineage_of(release),
            None => usual,
        }
    }

    /// `None` where there is nothing to review, as for a function of the SDK.
    pub fn review(self, owner: Owner, span: Span) -> Option<Review> {
        let releases = self.accepted_for(owner);
        let [own, _] = self.records(owner);
        let verdict = match self.nearest(owner) {
            _ if self.is_lost() && self.template.is_some() => Verdict::Gone(self.template?),
            _ if !releases.is_empty() && owner == Owner::User && own.is_empty() => {
                Verdict::Accepted(Vec::new())
            }
            _ if !releases.is_empty() => {
                Verdict::Accepted(releases.into_iter().map(str::to_owned).collect())
            }
            None if self.is_lost() => return None,
            Some((release, accepted)) => Verdict::Changed {
                release: release.to_owned(),
                files: differences(&self.source, &accepted.source),
            },
            None => Verdict::Unknown,
        };
        Some(Review {
            key: self.key,
            resource: String::new(),
            span,
            is_shared: owner == Owner::Platform,
            source: self.source,
            verdict,
        })
    }

    fn records(&self, owner: Owner) -> [&'a [Accepted]; 2] {
        let product = (owner != Owner::Platform).then_some(self.product);
        self.checkout.accepted(product, &self.key)
    }

    /// Once users have accepted a source for their own hook, what tfsmith accepts for its own says
    /// nothing of theirs.
    fn accepted(&self, owner: Owner) -> impl Iterator<Item = &'a Accepted> + Clone + use<'a> {
        let [own, built_in] = self.records(owner);
        let counts = owner != Owner::User || own.is_empty();
        own.iter().chain(if counts { built_in } else { &[] })
    }

    fn accepted_for(&self, owner: Owner) -> Vec<&'a str> {
        let matching = self.accepted(owner).filter(|own| own.matches(&self.source));
        (matching.flat_map(|own| &own.releases).map(String::as_str)).collect()
    }

    /// The record to hold the source against: the closest one of the latest release.
    fn nearest(&self, owner: Owner) -> Option<(&'a str, &'a Accepted)> {
        let lineage = self.checkout.lineage();
        let age = |release: &str| lineage.iter().take_while(|own| **own != release).count();
        (self.accepted(owner))
            .flat_map(|own| (own.releases.iter()).map(move |release| (release.as_str(), own)))
            .min_by_key(|(release, own)| {
                (age(release), differences(&self.source, &own.source).len())
            })
    }
}

/// The files that are new to the hook or have changed, and then those that it no longer reaches.
fn differences(now: &Fingerprint, then: &Fingerprint) -> Vec<String> {
    let changed = now
        .iter()
        .filter(|(path, digest)| then.get(*path) != Some(digest));
    let dropped = then.iter().filter(|(path, _)| !now.contains_key(*path));
    (changed.chain(dropped).map(|(path, _)| path.clone())).collect()
}
