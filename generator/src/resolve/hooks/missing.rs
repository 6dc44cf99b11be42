//! Hooks that are named but not written, or that do not fit their resource.

use std::collections::HashSet;

use crate::diagnostic::{Diagnostics, Span};
use crate::ir::{Product, Signature};
use crate::resolve::MissingHooks;

#[derive(Debug)]
pub(in crate::resolve) struct Missing {
    /// As the definition names it.
    pub name: String,
    pub span: Span,
    pub cause: Cause,
}

#[derive(Debug)]
pub(in crate::resolve) enum Cause {
    Unwritten {
        function: String,
        signature: Signature,
        similar: Option<String>,
    },
    /// It declares a field that the resource lacks.
    Misfit {
        function: String,
        declared: Span,
        field: String,
        similar: Option<String>,
    },
    /// It is data rather than a function, and this says where to write it.
    Undeclared(&'static str),
}

pub(in crate::resolve) fn report_missing(
    missing: &[Missing],
    product: &Product,
    policy: MissingHooks,
    diagnostics: &mut Diagnostics,
) {
    let fate = match policy {
        MissingHooks::Fail => return explain(missing, &product.name, diagnostics),
        MissingHooks::Skip => "left out",
        MissingHooks::Refuse => "refused in plans",
    };
    let incomplete = product
        .resource_types()
        .filter(|(.., hooks)| !hooks.is_empty());
    let names: Vec<_> = incomplete.map(|(name, ..)| name).collect();
    if !names.is_empty() {
        diagnostics.warning(
            Span::default(),
            format!("{fate} for want of hooks: {}", names.join(", ")),
        );
    }
}

fn explain(missing: &[Missing], folder: &str, diagnostics: &mut Diagnostics) {
    let mut explained = HashSet::new();
    for Missing { name, span, cause } in missing {
        match cause {
            Cause::Misfit {
                function,
                declared,
                field,
                similar,
            } => {
                diagnostics
                    .error(*span, format!("the hook `{function}` uses `{field}`, which this resource does not have"))
                    .label(*declared, "the hook")
                    .suggest(field, similar);
            }
            _ if !explained.insert(name) => {}
            Cause::Undeclared(help) => {
                diagnostics
                    .error(*span, format!("the hook `{name}` is not written"))
                    .help(*help);
            }
            Cause::Unwritten {
                function,
                signature,
                similar,
            } => {
                let parameters: Vec<_> = signature
                    .parameters()
                    .iter()
                    .map(|(name, ty)| format!("{name}: {ty}"))
                    .collect();
                let item = format!(
                    "#[hook] pub fn {function}({}) -> {}",
                    parameters.join(", "),
                    signature.result()
                );
                diagnostics
                    .error(*span, format!("the hook `{name}` is not written"))
                    .suggest(function, similar)
                    .help(format!(
                        "write `{item}` in overrides/{folder}/hooks.rs, or see --missing-hooks"
                    ));
            }
        }
    }
}
