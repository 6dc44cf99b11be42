//! Names that a provider may have, but that only a configuration in JSON can write.

use super::context::Context;
use crate::definition::DataSource;
use crate::diagnostic::{Diagnostics, Span};
use crate::ir::{self, Field, Kind, Presence};

/// Blocks that Terraform's language reads itself in a resource. It reads the first at any depth.
const OWN_BLOCKS: [&str; 3] = ["dynamic", "locals", "_"];

pub(super) fn check(cx: &mut Context, fields: &[Field]) {
    let data_source = match &cx.definition.data_source {
        Some(DataSource::On(options)) => options.name.as_ref(),
        _ => None,
    };
    for name in cx.definition.legacy_name.iter().chain(data_source) {
        if starts_with_digit(name) {
            report_spelling(name, name.span, "start it with a letter", cx.diagnostics);
        }
    }
    check_attribute_spelling(fields, &OWN_BLOCKS, cx.diagnostics);
}

fn check_attribute_spelling(fields: &[Field], own_blocks: &[&str], diagnostics: &mut Diagnostics) {
    for field in ir::attributes(fields) {
        let is_block = field.presence != Presence::Computed
            && field.exact.is_none()
            && !matches!(field.kind, Kind::Value { .. } | Kind::List { .. });
        let cause = if starts_with_digit(&field.name) {
            Some("a name starts with a letter")
        } else {
            (is_block && own_blocks.contains(&field.name.as_str()))
                .then_some("the language has a block of this name")
        };
        if let Some(cause) = cause {
            let json_name = &field.json_name;
            let help = format!("{cause}: give it another `name`, with `api_name: {json_name}`");
            report_spelling(&field.name, field.span, &help, diagnostics);
        }
        check_attribute_spelling(field.children(), &OWN_BLOCKS[..1], diagnostics);
    }
}

fn report_spelling(name: &str, span: Span, help: &str, diagnostics: &mut Diagnostics) {
    diagnostics
        .warning(
            span,
            format!("Terraform's language cannot spell the name `{name}`"),
        )
        .help(help);
}

fn starts_with_digit(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_digit())
}
