//! Functions that have the name which a call gives, and cannot answer it.

use crate::diagnostic::{Diagnostics, Span};
use crate::ir::Signature;
use crate::resolve::library::Function;

/// The user has a function with the name of a built-in hook, and it cannot take that one's place.
pub(super) fn unfit_replacement(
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

pub(super) fn wrong_call(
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
