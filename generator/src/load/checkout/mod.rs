//! The checkout of Magic Modules around the definitions: the code that hooks stand for, and what of
//! it has been accepted.

mod files;
mod go;
mod locks;
mod package;
mod releases;
mod trace;

use std::path::Path;

use super::tree::Tree;
use crate::definition::{Accepted, Fingerprint, Lock};
use crate::diagnostic::{Diagnostics, Sources};
use files::{Cache, Files};
use locks::Locks;
pub(crate) use locks::parse_lock;
use releases::Releases;
use trace::Trace;

/// How the functions end that wait for a product's operations.
const WAITERS: [&str; 2] = ["OperationWaitTime", "OperationWaitTimeWithResponse"];

#[derive(Debug)]
pub(crate) struct Checkout {
    files: Files,
    own: Locks,
    built_in: Locks,
    releases: Releases,
    /// The accepted release that it is, or comes after.
    pub release: Option<String>,
    /// Whether that release was named, rather than detected.
    pub is_named: bool,
    /// What the release builds on, if no lock knows it yet.
    pub new_base: Option<String>,
    fingerprints: Cache<Fingerprint>,
}

impl Checkout {
    /// `None` where the definitions lie in none.
    pub(super) fn open(
        specs: &Tree,
        overrides: [Option<&Tree>; 2],
        named: Option<&str>,
        sources: &Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let files = Files::around(specs)?;
        let read = |tree: Option<&Tree>| {
            let mut found = Diagnostics::default();
            let locks = tree.map(|tree| locks::read_all(tree, sources, &mut found));
            (locks.unwrap_or_default(), found)
        };
        let ((own, of_own), (built_in, of_built_in)) =
            rayon::join(|| read(overrides[0]), || read(overrides[1]));
        diagnostics.append(of_own);
        diagnostics.append(of_built_in);

        let locks = Vec::from_iter(built_in.values().chain(own.values()));
        let mut releases = Releases::new(&locks);
        let detected = releases.detect(&locks, &files).map(str::to_owned);
        let is_new = named.is_some_and(|named| releases.introduce(named, detected.as_deref()));
        Some(Self {
            files,
            own,
            built_in,
            releases,
            new_base: detected.clone().filter(|_| is_new),
            release: named.map(str::to_owned).or(detected),
            is_named: named.is_some(),
            fingerprints: Cache::default(),
        })
    }

    /// The folder that the paths in a fingerprint start from.
    pub fn root(&self) -> &Path {
        &self.files.root
    }

    /// Its release, and then each that it builds on.
    pub fn lineage(&self) -> Vec<&str> {
        (self.release.as_deref()).map_or_else(Vec::new, |release| self.lineage_of(release))
    }

    pub fn lineage_of<'a>(&'a self, release: &'a str) -> Vec<&'a str> {
        self.releases.lineage(release)
    }

    /// What the user and tfsmith have accepted for a hook of a product, or for a shared one.
    pub fn accepted(&self, product: Option<&str>, key: &str) -> [&[Accepted]; 2] {
        [&self.own, &self.built_in].map(|locks| {
            let lock: Option<&Lock> = locks.get(product.unwrap_or_default());
            lock.map_or(&[][..], |lock| lock.accepted(key))
        })
    }

    /// Of a template or a piece of Go that a product's definition names. It is empty for a template
    /// that is not there, and for code that uses nothing of the checkout.
    pub fn fingerprint(&self, product: &str, name: &str) -> Fingerprint {
        self.fingerprints.get(&format!("{product} {name}"), || {
            let mut trace = Trace::new(&self.files);
            match files::is_template(name) {
                true => trace.template(name, product),
                false => trace.code(name, product),
            }
            trace.finish()
        })
    }

    /// Go that names the product's handwritten waiters, if it has any.
    pub fn waiters(&self, product: &str) -> String {
        let package = self.files.package(product);
        let is_waiter = |name: &&str| WAITERS.iter().any(|end| name.ends_with(end));
        let mut names = Vec::from_iter(package.names().filter(is_waiter));
        names.sort_unstable();
        names.join(" ")
    }
}
