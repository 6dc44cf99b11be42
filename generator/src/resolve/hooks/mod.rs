//! Binds the names of hooks to Rust functions.
//!
//! A name is looked up in this order: the user's tables and functions, those that ship for the
//! product, the platform's, and the functions of `tfsmith_rest`.

mod call;
mod constants;
mod declared;
mod ledger;
mod mismatch;
mod missing;
mod namesakes;
mod origin;
mod paths;
mod tables;
mod unverified;

use std::collections::BTreeSet;

use super::library::{Function, Library};
use super::names::snake_case;
use super::scope::Scope;
use crate::definition::Field;
use crate::diagnostic::{Diagnostics, Span, Spanned, nearest};
use crate::ir::{Argument, Home, Hook, Review, Signature};
use call::{Call, whole_key};
pub(super) use ledger::Ledger;
use mismatch::{unfit_replacement, wrong_call};
use missing::{Cause, Missing};
use namesakes::Namesake;
use origin::{Origin, Owner};
pub(super) use paths::Subject;
use tables::{Binding, Wanted};
pub(super) use unverified::report_unverified;

/// Binds the hooks of one resource, and keeps track of those that fail it.
pub(super) struct Binder<'a> {
    scope: &'a Scope<'a>,
    /// Its name in the definitions.
    resource: &'a str,
    uses: Vec<Use<'a>>,
    missing: Vec<Missing>,
    namesakes: Vec<Namesake>,
    reviews: Vec<Review>,
}

/// A bound hook, to be held against the resource's fields once they are all known.
struct Use<'a> {
    name: Spanned<String>,
    function: &'a Function,
    home: Home,
    signature: Signature,
    /// Attributes that its constants name.
    fields: Vec<String>,
}

/// Whose functions a call may reach.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Product,
    Runtime,
}

impl<'a> Binder<'a> {
    pub fn new(scope: &'a Scope<'a>, resource: &'a str) -> Self {
        Self {
            scope,
            resource,
            uses: Vec::new(),
            missing: Vec::new(),
            namesakes: Vec::new(),
            reviews: Vec::new(),
        }
    }

    /// The hooks that some names stand for. A table may bind one name to several, or to none.
    pub fn all(
        &mut self,
        names: &[Spanned<String>],
        signature: Signature,
        diagnostics: &mut Diagnostics,
    ) -> Vec<Hook> {
        names
            .iter()
            .flat_map(|name| self.named(name, self.origin_of(name), signature, diagnostics))
            .collect()
    }

    /// A hook that no definition names. Its source is the resource's template in `folder`.
    pub fn implied(
        &mut self,
        folder: &str,
        name: &Spanned<String>,
        signature: Signature,
        diagnostics: &mut Diagnostics,
    ) -> Vec<Hook> {
        let [product, resource] = [&self.scope.api.name, self.resource].map(snake_case);
        let stem = format!("templates/terraform/{folder}/{product}_{resource}.go");
        let origins = ["tmpl", "erb"].map(|ending| self.origin_of(&format!("{stem}.{ending}")));
        let origin = origins.into_iter().flatten().min_by_key(Origin::is_lost);
        self.named(name, origin.map(Origin::implied), signature, diagnostics)
    }

    /// What `upstream.yaml` declares in place of the hooks that add attributes.
    pub fn extra_fields(&mut self, names: &[Spanned<String>]) -> &'a [Field] {
        let loaded = self.scope.loaded;
        let layers = [
            (&loaded.hooks.own_upstream, Owner::User),
            (&loaded.upstream, Owner::Product),
        ];
        let mut fields: &[Field] = &[];
        for name in names {
            let origin = self.origin_of(name);
            let declared = layers.into_iter().find_map(|(upstream, owner)| {
                let lineage = lineage(origin.as_ref(), owner);
                let mut variants = upstream.resource_variants(self.resource, &lineage);
                Some((variants.find(|own| !own.extra_fields.is_empty())?, owner))
            });
            match declared {
                Some((resource, owner)) => {
                    fields = &resource.extra_fields;
                    self.review(origin, owner, name.span);
                }
                None => self.lacks(
                    name,
                    "list its attributes under `extra_fields` in upstream.yaml",
                ),
            }
        }
        fields
    }

    /// The product's waiter stands for whatever handwritten code Magic Modules waits with.
    pub fn stand_for_waiter(&mut self, span: Span) {
        let Scope {
            loaded, definition, ..
        } = self.scope;
        let Some(checkout) = &loaded.checkout else {
            return;
        };
        let owner = match loaded.hooks.own_upstream.operation_waiter.is_empty() {
            true => Owner::Product,
            false => Owner::User,
        };
        let code = checkout.waiters(&loaded.folder);
        let handwritten = Origin::new(checkout, &loaded.folder, "operation_waiter", &code);
        self.review(Some(handwritten), owner, span);
        if !loaded.upstream.operation_waiter.is_empty() {
            for retry in definition.operation_retry.iter() {
                self.review(self.origin_of(retry), owner, retry.span);
            }
        }
    }

    /// The hook of a key that takes only one.
    pub fn one(
        &mut self,
        names: &[Spanned<String>],
        signature: Signature,
        diagnostics: &mut Diagnostics,
    ) -> Option<Hook> {
        let mut hooks = self.all(names, signature, diagnostics);
        if let ([first, ..], [_, _, ..]) = (names, hooks.as_slice()) {
            diagnostics.error(first.span, "this key takes one hook, not several");
        }
        hooks.pop()
    }

    /// A function of the runtime that the definition implies without naming it.
    pub fn built_in(
        &mut self,
        function: &str,
        arguments: Vec<Argument>,
        signature: Signature,
        span: Span,
        diagnostics: &mut Diagnostics,
    ) -> Option<Hook> {
        let name = Spanned::new(function.to_owned(), span);
        let call = Call {
            key: function.to_owned(),
            function: function.to_owned(),
            arguments,
        };
        self.call(&name, span, &call, signature, Reach::Runtime, diagnostics)
    }

    /// Whether there is each attribute that the hooks so far declare, or get as a constant.
    pub fn fits(&self, fields: &[crate::ir::Field]) -> bool {
        (self.uses.iter()).all(|used| declared::misfits(used, fields, &[]).is_empty())
    }

    /// How many hooks have been found missing so far.
    pub fn lacked(&self) -> usize {
        self.missing.len()
    }

    /// Records a hook that stands for data which is not there.
    pub fn lacks(&mut self, name: &Spanned<String>, help: &'static str) {
        self.missing.push(Missing {
            name: whole_key(name),
            span: name.span,
            cause: Cause::Undeclared(help),
        });
    }

    /// Enters the resource in the ledger. It gives the names of the hooks that are not written,
    /// or that declare a field which the resource lacks, and then of those that are unverified.
    pub fn finish(mut self, subject: &Subject, ledger: &mut Ledger) -> (Vec<String>, Vec<String>) {
        let lacks_data = |missing: &Missing| matches!(missing.cause, Cause::Undeclared(_));
        let has_all_fields = !self.missing.iter().any(lacks_data);
        for used in &self.uses {
            let misfits = declared::misfits(used, subject.fields, subject.more_fields);
            let subject = (has_all_fields && misfits.is_empty()).then_some(subject);
            ledger.paths.hold(used, subject, self.scope);
            ledger.binds_built_in |= used.home == Home::BuiltIn;
            self.missing.extend(misfits);
        }
        let names = BTreeSet::from_iter(self.missing.iter().map(|hook| hook.name.clone()));
        let is_written = |own: &Review| self.missing.iter().all(|hook| hook.span != own.span);
        self.reviews.retain(is_written);
        let unverified = self.reviews.iter().filter(|own| !own.is_verified());
        let unverified = BTreeSet::from_iter(unverified.map(|own| own.key.clone()));
        ledger
            .reviews
            .extend(self.reviews.into_iter().map(|review| Review {
                resource: subject.name.to_owned(),
                ..review
            }));
        ledger.missing.append(&mut self.missing);
        ledger.namesakes.extend(self.namesakes);
        (Vec::from_iter(names), Vec::from_iter(unverified))
    }

    /// `None` outside a checkout.
    fn origin_of(&self, name: &str) -> Option<Origin<'a>> {
        let loaded = self.scope.loaded;
        let checkout = loaded.checkout.as_ref()?;
        let key = Call::parse(name).map_or_else(|| whole_key(name), |call| call.key);
        Some(Origin::new(checkout, &loaded.folder, &key, name.trim()))
    }

    fn review(&mut self, origin: Option<Origin>, owner: Owner, span: Span) {
        (self.reviews).extend(origin.and_then(|origin| origin.review(owner, span)));
    }

    fn named(
        &mut self,
        name: &Spanned<String>,
        origin: Option<Origin>,
        signature: Signature,
        diagnostics: &mut Diagnostics,
    ) -> Vec<Hook> {
        let call = Call::parse(name);
        let wanted = Wanted {
            whole: &whole_key(name),
            call: call.as_ref(),
            resource: self.resource,
        };
        let scope = self.scope;
        let function = call.as_ref().map_or("", |call| &call.function);
        let fits = |library: &Library| matches!(library.find(function), Ok(Some(own)) if own.constants(signature).is_some());
        let find = |upstream, owner| {
            let binding = wanted.find(upstream, &lineage(origin.as_ref(), owner))?;
            Some((binding, owner))
        };
        let built_in = || {
            find(&scope.loaded.upstream, Owner::Product)
                .filter(|_| !scope.hooks.adding(function).is_some_and(fits))
        };
        let shared = || {
            find(
                &scope.runtime.platform(scope.conventions.platform).1,
                Owner::Platform,
            )
            .filter(|_| !scope.hooks.libraries().any(fits))
        };
        let binding = (find(&scope.loaded.hooks.own_upstream, Owner::User))
            .or_else(built_in)
            .or_else(shared);

        let (hooks, owner) = match binding {
            Some((binding, owner)) => (
                self.by_table(name, &binding, owner, signature, diagnostics),
                owner,
            ),
            None => {
                let hook = self.by_convention(name, call.as_ref(), signature, diagnostics);
                let owner = match hook.as_ref().map(|hook| hook.home) {
                    Some(Home::Rest | Home::Platform(_)) => Owner::Platform,
                    _ => Owner::Product,
                };
                (Vec::from_iter(hook), owner)
            }
        };
        let is_users = |hook: &Hook| hook.home == Home::Product && !scope.hooks.are_all_built_in;
        let owner = if hooks.iter().any(is_users) {
            Owner::User
        } else {
            owner
        };
        self.review(origin, owner, name.span);
        hooks
    }

    fn by_convention(
        &mut self,
        name: &Spanned<String>,
        call: Option<&Call>,
        signature: Signature,
        diagnostics: &mut Diagnostics,
    ) -> Option<Hook> {
        let Some(call) = call else {
            self.lacks(name, "this is no name, nor a call with constants; bind its whole text under `hooks` in upstream.yaml");
            return None;
        };
        let hook = self.call(
            name,
            name.span,
            call,
            signature,
            Reach::Product,
            diagnostics,
        );
        if call.key != call.function {
            self.namesakes.push(Namesake {
                key: Spanned::new(call.key.clone(), name.span),
                function: call.function.clone(),
                is_bound: hook.is_some(),
                is_taken: (self.scope.hooks.libraries()).any(|own| own.has(&call.function)),
            });
        }
        hook
    }

    fn by_table(
        &mut self,
        name: &Spanned<String>,
        binding: &Binding,
        owner: Owner,
        signature: Signature,
        diagnostics: &mut Diagnostics,
    ) -> Vec<Hook> {
        let reach = match owner {
            Owner::User | Owner::Product => Reach::Product,
            Owner::Platform => Reach::Runtime,
        };
        let mut hooks = Vec::new();
        for target in binding.targets.iter() {
            let Some(mut call) = Call::parse(target) else {
                diagnostics.error(
                    target.span,
                    "expected a hook's name, or a call with constant arguments",
                );
                continue;
            };
            // A bare name takes over the constants of the call that it is bound to.
            if let Some(original) = binding.original.filter(|_| !target.contains('(')) {
                call.arguments.clone_from(&original.arguments);
            }
            hooks.extend(self.call(name, target.span, &call, signature, reach, diagnostics));
        }
        hooks
    }

    fn call(
        &mut self,
        name: &Spanned<String>,
        written: Span,
        call: &Call,
        signature: Signature,
        reach: Reach,
        diagnostics: &mut Diagnostics,
    ) -> Option<Hook> {
        let scope = self.scope;
        let own = scope.hooks.libraries().filter(|_| reach == Reach::Product);
        let libraries = || {
            own.clone()
                .chain(scope.runtime.libraries(scope.conventions.platform))
        };
        let mut namesake = None;
        for library in libraries() {
            let function = match library.find(&call.function) {
                Ok(Some(function)) => function,
                Ok(None) => continue,
                Err((span, flaw)) => {
                    diagnostics.error(*span, format!("this file of hooks cannot be read: {flaw}"));
                    return None;
                }
            };
            let mut fields = Vec::new();
            let fitted = function
                .constants(signature)
                .and_then(|types| constants::fit(&call.arguments, types, &mut fields));
            if let Some(arguments) = fitted {
                if library.home == Home::BuiltIn && scope.hooks.replaces(&call.function) {
                    unfit_replacement(function, namesake, signature, written, diagnostics);
                    return None;
                }
                self.uses.push(Use {
                    name: name.clone(),
                    function,
                    home: library.home,
                    signature,
                    fields,
                });
                return Some(Hook {
                    home: library.home,
                    function: call.function.clone(),
                    signature,
                    arguments,
                    sees_unknown: function.sees_unknown,
                });
            }
            namesake.get_or_insert(function);
        }
        // One of upstream's names may match a function by chance, but a Rust name is meant.
        if let Some(function) = namesake.filter(|_| call.key == call.function) {
            wrong_call(function, signature, written, diagnostics);
        } else {
            let similar = nearest(
                &call.function,
                libraries()
                    .flat_map(Library::names)
                    .collect::<BTreeSet<_>>(),
            );
            let cause = Cause::Unwritten {
                key: call.key.clone(),
                function: call.function.clone(),
                signature,
                similar: similar.cloned(),
            };
            self.missing.push(Missing {
                name: whole_key(name),
                span: name.span,
                cause,
            });
        }
        None
    }
}

/// Outside a checkout no variant holds.
fn lineage<'a>(origin: Option<&Origin<'a>>, owner: Owner) -> Vec<&'a str> {
    origin.map_or_else(Vec::new, |origin| origin.lineage(owner))
}
