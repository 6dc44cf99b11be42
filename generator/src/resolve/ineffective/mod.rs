//! Keys that can have no effect where they stand.
//!
//! A key that only repeats what holds anyway, such as `immutable` on an output, is no mistake.

mod fields;
mod resources;
mod stateless;

use std::sync::Arc;

use indexmap::IndexMap;

use super::scope::Scope;
use crate::definition::Written;
use crate::diagnostic::{Diagnostics, Span};

/// Why a key has no effect, or `None` if it has one.
type Verdict = Option<&'static str>;

/// A key in a shape or behind an anchor has many uses, and every key is seen before and after the
/// overrides. It is a mistake only if it has no effect in any of them.
#[derive(Default)]
struct Findings(IndexMap<Span, Option<Finding>>);

struct Finding {
    key: &'static str,
    owner: String,
    reason: &'static str,
}

pub(super) fn report(scope: &Scope, diagnostics: &mut Diagnostics) {
    let mut findings = Findings::default();
    resources::judge_product(scope, scope.definition, &mut findings);
    let in_force = findings.0.len();
    if !Arc::ptr_eq(&scope.loaded.written, &scope.loaded.merged) {
        let written = scope.conventions.complete(&scope.loaded.written);
        resources::judge_product(scope, &written, &mut findings);
    }
    // Only an override can take a key out of an imported file.
    if scope.loaded.is_imported {
        findings.0.truncate(in_force);
    }
    for (span, finding) in findings.0 {
        if let Some(Finding { key, owner, reason }) = finding {
            diagnostics
                .warning(span, format!("`{key}` has no effect on `{owner}`"))
                .help(reason);
        }
    }
}

impl Findings {
    fn judge(&mut self, owner: &str, written: &Written, verdict: impl Fn(&str) -> Verdict) {
        for (key, span) in written.iter() {
            let Some(reason) = verdict(key) else {
                self.0.insert(span, None);
                continue;
            };
            self.0.entry(span).or_insert_with(|| {
                let owner = owner.to_owned();
                Some(Finding { key, owner, reason })
            });
        }
    }
}
