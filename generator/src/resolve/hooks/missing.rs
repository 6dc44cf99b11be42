//! Hooks that are named but not written, or that do not fit their resource.

use std::collections::HashSet;

use super::namesakes::Namesakes;
use crate::diagnostic::{Diagnostics, Span};
use crate::ir::{Product, Signature};
use crate::resolve::MissingHooks;

#[derive(Debug)]
pub(super) struct Missing {
    /// As the definition names it.
    pub name: String,
    pub span: Span,
    pub cause: Cause,
}

#[derive(Debug)]
pub(super) enum Cause {
    Unwritten {
        /// What a table of bindings would call it.
        key: String,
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

pub(super) fn report_missing(
    missing: &[Missing],
    namesakes: &Namesakes,
    product: &Product,
    policy: MissingHooks,
    diagnostics: &mut Diagnostics,
) {
    let fate = match policy {
        MissingHooks::Fail => return explain(missing, namesakes, &product.name, diagnostics),
        MissingHooks::Defer => return,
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

fn explain(
    missing: &[Missing],
    namesakes: &Namesakes,
    folder: &str,
    diagnostics: &mut Diagnostics,
) {
    let distinct_names = namesakes.distinct_names();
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
                key,
                function,
                signature,
                similar,
            } => {
                let parameters: Vec<_> = signature
                    .parameters()
                    .iter()
                    .map(|(name, ty)| format!("{name}: {ty}"))
                    .collect();
                let distinct = distinct_names.get(key.as_str());
                let item = format!(
                    "#[hook] pub fn {}({}) -> {}",
                    distinct.unwrap_or(function),
                    parameters.join(", "),
                    signature.result()
                );
                let error = diagnostics.error(*span, format!("the hook `{name}` is not written"));
                error
                    .suggest(function, similar.iter().filter(|own| *own != function))
                    .help(format!(
                        "write `{item}` in overrides/{folder}/hooks.rs, or see --missing-hooks"
                    ));
                if let Some(distinct) = distinct {
                    error.help(format!(
                        "`{function}` is another hook's name too, so add `{key}: {distinct}` under `hooks` in overrides/{folder}/upstream.yaml"
                    ));
                }
            }
        }
    }
}
