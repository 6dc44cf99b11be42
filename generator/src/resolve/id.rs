//! Checks that a resource's `id` can be made.

use super::context::Context;
use crate::ir::{self, Field, Part, Template};

/// A placeholder that names no field stands for nothing. With no id at all, Terraform forgets
/// the object that it has just created.
pub(super) fn check(cx: &mut Context, id: &Template, fields: &[Field]) {
    let definition = cx.definition;
    let code = &definition.custom_code;
    let hook_may_set_it = !(code.custom_create.is_empty() && code.post_create.is_empty());
    let Some(written) = definition.id_format.as_ref().filter(|_| !hook_may_set_it) else {
        return;
    };
    let has_value =
        |name: &str| ir::attribute_at(fields, name).is_some() || cx.conventions.supplies(name);
    let has_text = (id.parts.iter()).any(|part| !matches!(part, Part::Placeholder { .. }));
    if !has_text && !id.names().any(has_value) {
        let message = format!("the id of `{}` is always empty", definition.name);
        cx.diagnostics
            .error(written.span, message)
            .help("`id_format` must name a field that tells its objects apart");
    } else if id.has("id") && !has_value("id") {
        let message = format!("`{{{{id}}}}` names no field of `{}`", definition.name);
        cx.diagnostics
            .warning(written.span, message)
            .help("declare the API's `id` as an output");
    }
}
