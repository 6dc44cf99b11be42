//! Default values and messages.

use serde_json::Value as Json;

use super::context::Context;
use super::keys::text;
use crate::definition as def;
use crate::diagnostic::Span;
use crate::ir::{Kind, Leaf, Literal};

pub(super) fn default_value(
    cx: &mut Context,
    definition: &def::Field,
    kind: &Kind,
) -> Option<Literal> {
    let default = definition.default_value.as_ref()?;
    let name = &definition.name;
    let (literal, wanted) = match (kind, &default.value) {
        (Kind::Value { ty: Leaf::Bool }, value) => {
            (value.as_bool().map(Literal::Bool), "`true` or `false`")
        }
        (Kind::Value { ty: Leaf::Int }, value) => {
            (value.as_i64().map(Literal::Int), "a whole number")
        }
        (Kind::Value { ty: Leaf::Float }, value) => (
            value
                .as_f64()
                .map(|number| Literal::Float(fraction(cx, number, default.span))),
            "a number",
        ),
        (
            Kind::Value {
                ty: Leaf::String | Leaf::Json | Leaf::Enum(_),
            },
            value,
        ) => (
            value
                .as_str()
                .map(|text| Literal::String(unescaped(cx, text))),
            "text, in quotes",
        ),
        _ => {
            cx.diagnostics
                .error(default.span, format!("`{name}` cannot have a default"))
                .help("only text, numbers and booleans can; for what the API fills in, use `default_from_api`");
            return None;
        }
    };
    if literal.is_none() {
        cx.diagnostics
            .error(
                default.span,
                format!("the default of `{name}` is of the wrong type"),
            )
            .help(format!("it must be {wanted}"));
    }
    if let (
        Kind::Value {
            ty: Leaf::Enum(values),
        },
        Json::String(value),
    ) = (kind, &default.value)
        && !value.is_empty()
        && !values.contains(value)
    {
        cx.diagnostics
            .error(
                default.span,
                format!("the default `{value}` is not a value of `{name}`"),
            )
            .suggest(value, values)
            .help(format!("its values are {}", values.join(", ")));
    }
    literal
}

pub(super) fn message(cx: &Context, key: &def::Text) -> Option<String> {
    text(key).map(|message| unescaped(cx, message.trim()))
}

/// Magic Modules pastes such text between Go's quotes, whose usual escapes are JSON's.
fn unescaped(cx: &Context, text: &str) -> String {
    let quoted = if text.starts_with('"') {
        text.to_owned()
    } else {
        format!("\"{text}\"")
    };
    let unescaped = cx
        .conventions
        .go_escapes
        .then(|| serde_json::from_str(&quoted).ok());
    unescaped.flatten().unwrap_or_else(|| text.to_owned())
}

fn fraction(cx: &mut Context, number: f64, span: Span) -> f64 {
    let rounded = format!("{number:.1}").parse().unwrap_or(number);
    if !cx.conventions.rounded_defaults || rounded == number {
        return number;
    }
    cx.diagnostics.warning(
        span,
        format!("this default becomes {rounded:?}, as it does in the official provider"),
    );
    rounded
}
