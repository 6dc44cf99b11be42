//! What the bindings of a product's resources add up to. Some mistakes show only in the whole.

use super::missing::{Missing, report_missing};
use super::namesakes::Namesakes;
use super::paths::Paths;
use crate::diagnostic::Diagnostics;
use crate::ir::{Product, Review};
use crate::resolve::MissingHooks;
use crate::resolve::scope::Scope;

pub(in crate::resolve) struct Ledger<'a> {
    pub(super) missing: Vec<Missing>,
    pub(super) namesakes: Namesakes,
    pub(super) paths: Paths<'a>,
    pub reviews: Vec<Review>,
    /// Whether a resource uses a built-in hook that lies beneath the user's.
    pub binds_built_in: bool,
}

impl<'a> Ledger<'a> {
    pub fn new(scope: &Scope<'a>) -> Self {
        Self {
            missing: Vec::new(),
            namesakes: Namesakes::default(),
            paths: Paths::new(scope),
            reviews: Vec::new(),
            binds_built_in: false,
        }
    }

    /// One file of hooks serves every version of an API. So before a path is reported,
    /// `resolve_again` enters the resources of each other version, one of which may have it.
    pub fn report(
        mut self,
        scope: &Scope<'a>,
        product: &Product,
        policy: MissingHooks,
        resolve_again: impl Fn(&Scope<'a>, &mut Self),
        diagnostics: &mut Diagnostics,
    ) {
        self.namesakes.report(&product.name, diagnostics);
        report_missing(&self.missing, &self.namesakes, product, policy, diagnostics);
        self.paths.only_clears = true;
        for version in scope.definition.versions.iter().filter_map(|own| own.name) {
            if version.value != scope.version && self.paths.has_doubts() {
                let version = version.value;
                resolve_again(
                    &Scope {
                        version,
                        ..scope.clone()
                    },
                    &mut self,
                );
            }
        }
        self.paths.report(diagnostics);
    }
}
