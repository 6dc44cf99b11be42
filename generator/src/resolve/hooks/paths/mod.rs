//! Holds the literal paths in a product's hooks against the resources that name those hooks.
//!
//! [`trace`] finds the paths, and [`schema`] judges each for one resource. A path stands if any
//! resource that can reach it has it, since a hook or a helper may serve several.

mod access;
mod known;
mod schema;
mod trace;

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use indexmap::IndexMap;

use super::Use;
use crate::diagnostic::{Diagnostics, Severity, Span};
use crate::ir::Home;
use crate::resolve::program::{Layer, Program};
use crate::resolve::scope::Scope;
use access::{Access, Demand};
use known::Text;
use schema::Fault;
pub(in crate::resolve) use schema::Subject;

pub(super) struct Paths<'a> {
    program: &'a Program<'a>,
    /// The accesses of each hook that has been traced, by the place of its name.
    traces: HashMap<Span, Rc<[Access]>>,
    /// `None` for a claim that stands.
    claims: IndexMap<Claim, Option<Doubt>>,
    /// Whether resources may only clear doubts, and raise none.
    pub only_clears: bool,
}

/// What one call demands by one literal, whichever hook reaches it.
#[derive(PartialEq, Eq, Hash)]
struct Claim {
    literal: Span,
    /// With what `format!` put into it.
    text: String,
    path: String,
    demand: Demand,
    call: Span,
}

struct Doubt {
    literal: Rc<Text>,
    severity: Severity,
    fault: Fault,
    resources: BTreeSet<String>,
}

impl<'a> Paths<'a> {
    pub fn new(scope: &Scope<'a>) -> Self {
        Self {
            program: &scope.hooks.program,
            traces: HashMap::new(),
            claims: IndexMap::new(),
            only_clears: false,
        }
    }

    /// With no `subject`, the resource's fields are not all known, and it may have any path.
    pub fn hold(&mut self, used: &Use, subject: Option<&Subject>, scope: &Scope) {
        let hooks = &scope.loaded.hooks;
        let layer = match used.home {
            Home::Product if !hooks.own.is_empty() => Layer::Own,
            Home::Product | Home::BuiltIn => Layer::BuiltIn,
            Home::Platform(_) | Home::Rest => return,
        };
        if scope.conventions.predates_hooks && scope.hooks.are_all_built_in {
            return;
        }
        let accesses = self.accesses(layer, used, scope);
        if accesses.is_empty() {
            return;
        }
        let seats = subject.map(|own| own.seats(&used.function.name, used.signature));
        for access in accesses.iter() {
            let is_setting = access.demand == Demand::Placeholder
                && (scope.conventions.supplies(&access.path)
                    || scope
                        .conventions
                        .other_placeholders
                        .contains(&access.path.as_str()));
            let Some(subject) = subject.filter(|_| !is_setting) else {
                self.claims.insert(access.into(), None);
                continue;
            };
            for verdict in seats
                .iter()
                .flatten()
                .filter_map(|seat| subject.judge(access, *seat))
            {
                let doubt = verdict.err().and_then(|fault| {
                    Some(Doubt {
                        literal: Rc::clone(&access.literal),
                        severity: self.severity(access, used, scope)?,
                        fault,
                        resources: [subject.name.to_owned()].into(),
                    })
                });
                self.record(access.into(), doubt);
            }
        }
    }

    pub fn has_doubts(&self) -> bool {
        self.claims.values().any(Option::is_some)
    }

    pub fn report(&self, diagnostics: &mut Diagnostics) {
        for (claim, doubt) in &self.claims {
            if let Some(doubt) = doubt {
                doubt.report(claim, diagnostics);
            }
        }
    }

    fn accesses(&mut self, layer: Layer, used: &Use, scope: &Scope) -> Rc<[Access]> {
        let (function, ready_made) = (
            used.function,
            scope.runtime.libraries(scope.conventions.platform),
        );
        let traced = self.traces.entry(function.span).or_insert_with(|| {
            let hook = self.program.hook(layer, &function.source, &function.name);
            let trace = |hook| trace::trace(self.program, hook, used.signature, &ready_made);
            hook.map(trace).unwrap_or_default().into()
        });
        Rc::clone(traced)
    }

    fn record(&mut self, claim: Claim, new: Option<Doubt>) {
        match (self.claims.get_mut(&claim), new) {
            (_, None) => drop(self.claims.insert(claim, None)),
            (Some(None), _) => {}
            _ if self.only_clears => {}
            (Some(Some(doubt)), Some(mut new)) => {
                doubt.resources.append(&mut new.resources);
                if matches!(doubt.fault, Fault::Absent { meant: None, .. }) {
                    doubt.fault = new.fault;
                }
            }
            (None, new) => drop(self.claims.insert(claim, new)),
        }
    }

    /// Built-in hooks serve older releases too, and read a field that one lacks as unset. That
    /// holds for a copy as well, as far as it names what the original names.
    fn severity(&self, access: &Access, used: &Use, scope: &Scope) -> Option<Severity> {
        let is_in_original = || {
            let ready_made = scope.runtime.libraries(scope.conventions.platform);
            let original = self.program.only(Layer::BuiltIn, &used.function.name);
            let trace = |hook| trace::trace(self.program, hook, used.signature, &ready_made);
            let is_same = |own: &Access| own.path == access.path && own.demand == access.demand;
            original.is_some_and(|hook| trace(hook).iter().any(is_same))
        };
        match (
            access.literal.module.layer,
            scope.conventions.predates_hooks,
        ) {
            (Layer::BuiltIn, true) => None,
            // The user cannot mend it, and the resource may work all the same.
            (Layer::BuiltIn, false) => Some(Severity::Warning),
            (Layer::Own, true) if is_in_original() => None,
            (Layer::Own, _) => Some(Severity::Error),
        }
    }
}

impl From<&Access> for Claim {
    fn from(access: &Access) -> Self {
        Self {
            literal: access.literal.span,
            text: access.literal.value.clone(),
            path: access.path.clone(),
            demand: access.demand,
            call: access.call,
        }
    }
}

impl Doubt {
    fn report(&self, Claim { path, demand, .. }: &Claim, diagnostics: &mut Diagnostics) {
        let resources = Vec::from_iter(self.resources.iter().map(String::as_str)).join(" or ");
        let (message, help) = match &self.fault {
            Fault::Absent { meant, .. } => (
                match demand {
                    Demand::Entry => format!("`{path}` is no top-level attribute of {resources}"),
                    _ => format!("`{path}` is no attribute of {resources}"),
                },
                meant
                    .as_ref()
                    .map(|meant| format!("did you mean `{meant}`?")),
            ),
            Fault::Unindexed(_) if path.ends_with(".#") => (
                format!("`{path}` is no attribute of {resources}"),
                Some("count a block with `items().len()`".to_owned()),
            ),
            Fault::Unindexed(meant) => (
                format!("`{path}` goes through a repeated block of {resources} with no index"),
                Some(format!(
                    "write `{meant}` for the first one, or go over the block's `items()`"
                )),
            ),
            Fault::BelowValue(value) => (
                format!("`{path}` goes on below {value}, which is no block in {resources}"),
                None,
            ),
            Fault::DottedKey => (
                format!("`{path}` goes on below an entry of a map in {resources}"),
                Some("read a key that has dots with `.field(key)` on the map".to_owned()),
            ),
            Fault::Misread { found, wanted } => {
                let ((found, reader), (wanted, _)) = (found.words(), wanted.words());
                (
                    format!("`{path}` is {found} in {resources}, and is read as {wanted}"),
                    Some(format!("read it with {reader}")),
                )
            }
        };
        let span = match &self.fault {
            Fault::Absent { step, .. } => self.literal.origin_of(step),
            _ => self.literal.span,
        };
        let diagnostic = diagnostics.report(self.severity, span, message);
        diagnostic.help.extend(help);
        if self.severity == Severity::Warning {
            diagnostic.help(
                "this hook is built in, and a function of its name among your hooks replaces it",
            );
        }
    }
}
