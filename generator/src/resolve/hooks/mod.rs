//! Binds the names of hooks to Rust functions.
//!
//! A name is looked up in this order: the user's tables and functions, those that ship for the
//! product, the platform's, and the functions of `tfsmith_rest`.

mod call;
mod constants;
mod declared;
mod ledger;
mod missing;
mod namesakes;
mod paths;

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::library::{Function, Library};
use super::scope::Scope;
use crate::definition::{Hooks, Upstream};
use crate::diagnostic::{Diagnostics, Span, Spanned, nearest};
use crate::ir::{Argument, Home, Hook, Signature};
use call::{Call, whole_key};
pub(super) use ledger::Ledger;
use missing::{Cause, Missing};
use namesakes::Namesake;
pub(super) use paths::Subject;

/// Binds the hooks of one resource, and keeps track of those that fail it.
pub(super) struct Binder<'a> {
    scope: &'a Scope<'a>,
    /// Its name in the definitions.
    resource: &'a str,
    uses: Vec<Use<'a>>,
    missing: Vec<Missing>,
    namesakes: Vec<Namesake>,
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
            .flat_map(|name| self.named(name, signature, diagnostics))
            .collect()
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

    /// Records a hook that stands for data which is not there.
    pub fn lacks(&mut self, name: &Spanned<String>, help: &'static str) {
        self.missing.push(Missing {
            name: whole_key(name),
            span: name.span,
            cause: Cause::Undeclared(help),
        });
    }

    /// Enters the resource in the ledger. It gives the names of the hooks that are not written,
    /// or that declare a field which the resource lacks.
    pub fn finish(mut self, subject: &Subject, ledger: &mut Ledger) -> Vec<String> {
        let lacks_data = |missing: &Missing| matches!(missing.cause, Cause::Undeclared(_));
        let has_all_fields = !self.missing.iter().any(lacks_data);
        for used in &self.uses {
            let misfits = declared::misfits(used, subject.fields);
            let subject = (has_all_fields && misfits.is_empty()).then_some(subject);
            ledger.paths.hold(used, subject, self.scope);
            ledger.binds_built_in |= used.home == Home::BuiltIn;
            self.missing.extend(misfits);
        }
        let names = BTreeSet::from_iter(self.missing.iter().map(|hook| hook.name.clone()));
        ledger.missing.append(&mut self.missing);
        ledger.namesakes.extend(self.namesakes);
        names.into_iter().collect()
    }

    fn named(
        &mut self,
        name: &Spanned<String>,
        signature: Signature,
        diagnostics: &mut Diagnostics,
    ) -> Vec<Hook> {
        let call = Call::parse(name);
        let whole = whole_key(name);
        let bound = |table: &'a IndexMap<String, Hooks>| {
            let by_key = || Some((table.get(&call.as_ref()?.key)?, call.as_ref()));
            // Inline code can be long, so a key may give only how it starts.
            let by_start = || {
                let starts = |key: &str| {
                    key.strip_suffix("...")
                        .is_some_and(|start| whole.starts_with(start))
                };
                table
                    .iter()
                    .find(|(key, _)| starts(key))
                    .map(|(_, calls)| (calls, None))
            };
            table
                .get(&whole)
                .map(|calls| (calls, None))
                .or_else(by_key)
                .or_else(by_start)
        };
        let (scope, resource) = (self.scope, self.resource);
        let in_tables = |upstream: &'a Upstream| {
            let own = upstream.resources.get(resource);
            (own.and_then(|own| bound(&own.hooks))).or_else(|| bound(&upstream.hooks))
        };
        let function = call.as_ref().map_or("", |call| &call.function);
        let fits = |library: &Library| matches!(library.find(function), Ok(Some(own)) if own.constants(signature).is_some());
        let built_in = || {
            in_tables(&scope.loaded.upstream)
                .filter(|_| !scope.hooks.adding(function).is_some_and(fits))
        };
        let shared = || {
            bound(&scope.runtime.platform(scope.conventions.platform).1.hooks)
                .filter(|_| !scope.hooks.libraries().any(fits))
        };
        let binding = (in_tables(&scope.loaded.hooks.own_upstream).or_else(built_in))
            .map(|own| (own, Reach::Product))
            .or_else(|| Some((shared()?, Reach::Runtime)));

        let Some(((targets, original), reach)) = binding else {
            let Some(call) = &call else {
                self.lacks(name, "this is no name, nor a call with constants; bind its whole text under `hooks` in upstream.yaml");
                return Vec::new();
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
                    is_taken: (scope.hooks.libraries()).any(|own| own.has(&call.function)),
                });
            }
            return hook.into_iter().collect();
        };
        let mut hooks = Vec::new();
        for target in targets.iter() {
            let Some(mut call) = Call::parse(target) else {
                diagnostics.error(
                    target.span,
                    "expected a hook's name, or a call with constant arguments",
                );
                continue;
            };
            // A bare name takes over the constants of the call that it is bound to.
            if let Some(original) = original.filter(|_| !target.contains('(')) {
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

/// The user has a function with the name of a built-in hook, and it cannot take that one's place.
fn unfit_replacement(
    built_in: &Function,
    own: Option<&Function>,
    signature: Signature,
    written: Span,
    diagnostics: &mut Diagnostics,
) {
    match own {
        Some(own) => wrong_call(own, signature, written, diagnostics),
        None => {
            let problem = format!(
                "your `{}` has the name of a built-in hook, but is no hook",
                built_in.name
            );
            (diagnostics.error(built_in.span, problem))
                .help("mark it `#[hook]` to replace this one, or rename it");
        }
    }
}

fn wrong_call(
    function: &Function,
    signature: Signature,
    written: Span,
    diagnostics: &mut Diagnostics,
) {
    let name = &function.name;
    let problem = match function.constants(signature) {
        Some([]) => format!("the hook `{name}` takes no constants"),
        Some(types) => format!(
            "the hook `{name}` takes the constants ({})",
            types.join(", ")
        ),
        None => {
            let types: Vec<_> = signature.parameters().iter().map(|(_, ty)| *ty).collect();
            format!(
                "`{name}` cannot be used here, where a hook is a `fn({}) -> {}`",
                types.join(", "),
                signature.result()
            )
        }
    };
    diagnostics
        .error(written, problem)
        .label(function.span, "the hook");
}
