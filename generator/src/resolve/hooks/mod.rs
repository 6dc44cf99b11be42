//! Binds the names of hooks to Rust functions.
//!
//! A name is looked up in this order: the resource's and then the product's table in `upstream.yaml`,
//! the product's functions, the platform's table, the platform's functions, and `tfsmith_rest`'s.

mod call;
mod constants;
mod missing;

use indexmap::IndexMap;

use super::library::{Function, Library};
use super::scope::Scope;
use crate::definition::{Hooks, UpstreamResource};
use crate::diagnostic::{Diagnostics, Span, Spanned, nearest};
use crate::ir::{self, Argument, Field, Hook, Kind, Signature};
use call::{Call, whole_key};
use missing::Cause;
pub(super) use missing::{Missing, report_missing};

/// Binds the hooks of one resource, and keeps track of those that fail it.
pub(super) struct Binder<'a> {
    scope: &'a Scope<'a>,
    upstream: Option<&'a UpstreamResource>,
    uses: Vec<Use<'a>>,
    missing: Vec<Missing>,
}

/// A bound hook, to be held against the resource's fields once they are all known.
struct Use<'a> {
    name: Spanned<String>,
    function: &'a Function,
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
    pub fn new(scope: &'a Scope<'a>, upstream: Option<&'a UpstreamResource>) -> Self {
        Self {
            scope,
            upstream,
            uses: Vec::new(),
            missing: Vec::new(),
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

    /// The hooks that are not written, or that declare a field which the resource lacks.
    pub fn finish(mut self, fields: &[Field]) -> Vec<Missing> {
        for Use {
            name,
            function,
            fields: named,
        } in &self.uses
        {
            let attributes = function
                .fields
                .iter()
                .chain(named)
                .filter(|path| *path != "id" && ir::attribute_at(fields, path).is_none());
            let json = function.json.iter().filter(|path| !has_json(fields, path));
            self.missing
                .extend(attributes.chain(json).map(|path| Missing {
                    name: whole_key(name),
                    span: name.span,
                    cause: Cause::Misfit {
                        function: function.name.clone(),
                        declared: function.span,
                        field: path.clone(),
                        similar: nearest(path, attribute_paths(fields)),
                    },
                }));
        }
        self.missing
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
        let own = self
            .upstream
            .and_then(|resource| bound(&resource.hooks))
            .or_else(|| bound(&self.scope.loaded.upstream.hooks));
        let is_own_function = call.as_ref().is_some_and(|call| {
            matches!(self.scope.own_hooks.find(&call.function), Ok(Some(function)) if function.constants(signature).is_some())
        });
        let shared = || {
            bound(&self.scope.runtime.platform(self.scope.platform).1.hooks)
                .filter(|_| !is_own_function)
        };
        let binding = own
            .map(|own| (own, Reach::Product))
            .or_else(|| Some((shared()?, Reach::Runtime)));

        let Some(((targets, original), reach)) = binding else {
            let Some(call) = &call else {
                self.lacks(name, "this is no name, nor a call with constants; bind its whole text under `hooks` in upstream.yaml");
                return Vec::new();
            };
            return self
                .call(
                    name,
                    name.span,
                    call,
                    signature,
                    Reach::Product,
                    diagnostics,
                )
                .into_iter()
                .collect();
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
        let own = (reach == Reach::Product).then_some(&scope.own_hooks);
        let libraries = || {
            own.into_iter().chain([
                &scope.runtime.platform(scope.platform).0,
                &scope.runtime.rest,
            ])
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
                self.uses.push(Use {
                    name: name.clone(),
                    function,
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
                    .collect::<std::collections::BTreeSet<_>>(),
            );
            let cause = Cause::Unwritten {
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

fn has_json(fields: &[Field], path: &str) -> bool {
    let (first, rest) = path
        .split_once('.')
        .map_or((path, None), |(first, rest)| (first, Some(rest)));
    let holds_rest = |field: &Field| match (&field.kind, rest) {
        // What lies inside a map or inside JSON text is not declared.
        (
            Kind::Value {
                ty: ir::Leaf::Map | ir::Leaf::Json,
            },
            _,
        )
        | (_, None) => true,
        (_, Some(rest)) => has_json(field.children(), rest),
    };
    fields
        .iter()
        .any(|field| field.json_name == first && holds_rest(field))
}

fn attribute_paths(fields: &[Field]) -> Vec<String> {
    let with_children = |field: &Field| {
        let below = attribute_paths(field.children())
            .into_iter()
            .map(|path| format!("{}.{path}", field.name));
        below.chain([field.name.clone()]).collect::<Vec<_>>()
    };
    ir::attributes(fields)
        .into_iter()
        .flat_map(with_children)
        .collect()
}
