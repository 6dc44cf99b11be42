//! Holds a field's checks against each other, and against its defaults.

use super::patterns;
use crate::definition as def;
use crate::diagnostic::{Diagnostics, Severity, Span};
use crate::ir::{self, Argument, Check, Home, Kind, Leaf, Literal, Presence, Rule};

/// What one of the runtime's checks lets pass.
enum Limit<'a> {
    Range(f64, f64),
    Length(f64, f64),
    Pattern(&'a str),
    OneOf(&'a [Argument], bool),
}

pub(super) fn check(definition: &def::Field, field: &ir::Field, diagnostics: &mut Diagnostics) {
    let (validation, leaf) = match &field.kind {
        Kind::Value { ty } => (&definition.validation, ty),
        Kind::List { item, .. } => (&definition.item_validation, item),
        _ => return,
    };
    check_server_default(definition, field, diagnostics);
    let Some(validation) = validation else {
        return;
    };
    let name = &definition.name;
    for check in &field.checks {
        let Some(limit) = Limit::of(check) else {
            continue;
        };
        let span = place(check, validation);
        if limit.is_empty(leaf) {
            // The rest of a resource works for as long as such a field can be left out.
            let severity = match field.presence {
                Presence::Required => Severity::Error,
                _ => Severity::Warning,
            };
            let message = format!("no value of `{name}` can pass this check");
            diagnostics.report(severity, span, message);
        } else if let (Some(default), Some(written)) = (&field.default, &definition.default_value)
            && limit.refuses(default)
        {
            diagnostics
                .warning(
                    written.span,
                    format!("the default of `{name}` fails its `validation`"),
                )
                .label(span, "this check refuses it")
                .help("it is sent all the same, though no configuration may write it");
        }
    }
}

fn check_server_default(definition: &def::Field, field: &ir::Field, diagnostics: &mut Diagnostics) {
    let (Some(written), Kind::Value { ty }) = (&definition.server_default, &field.kind) else {
        return;
    };
    let text = written
        .as_str()
        .map(|text| Literal::String(text.to_owned()));
    let Some(default) = text.or(written.as_f64().map(Literal::Float)) else {
        return;
    };
    let mut limits = field.checks.iter().filter_map(Limit::of);
    let fault = match (ty, &default) {
        (Leaf::Enum(values), Literal::String(text))
            if !text.is_empty() && !values.contains(text) =>
        {
            "is not among its `enum_values`"
        }
        _ if limits.any(|limit| limit.refuses(&default)) => "fails its `validation`",
        _ => return,
    };
    let message = format!("the `server_default` of `{}` {fault}", definition.name);
    (diagnostics.warning(written.span, message))
        .help("the mock fills in a value that no configuration may write");
}

fn place(check: &Check, validation: &def::Validation) -> Span {
    let keys: &[_] = match check.rule {
        Rule::Pattern { .. } => &["regex"],
        Rule::Range { .. } => &["min", "max"],
        Rule::Length { .. } => &["min_length", "max_length"],
        Rule::Named { .. } => &["function"],
    };
    let found = validation
        .written
        .iter()
        .find(|(key, _)| keys.contains(key));
    found.map_or(validation.span, |(_, span)| span)
}

impl<'a> Limit<'a> {
    /// `None` for a check whose rule only its code knows.
    fn of(check: &'a Check) -> Option<Self> {
        let hook = check.hook.as_ref().filter(|hook| hook.home == Home::Rest)?;
        let number = |argument: &Argument| match *argument {
            Argument::Int(number) => Some(number as f64),
            Argument::Float(number) => Some(number),
            _ => None,
        };
        Some(match (hook.function.as_str(), &hook.arguments[..]) {
            ("int_between" | "float_between", [min, max]) => {
                Self::Range(number(min)?, number(max)?)
            }
            ("int_at_least" | "float_at_least", [min]) => Self::Range(number(min)?, f64::INFINITY),
            ("int_at_most" | "float_at_most", [max]) => {
                Self::Range(f64::NEG_INFINITY, number(max)?)
            }
            ("string_len_between", [min, max]) => Self::Length(number(min)?, number(max)?),
            ("matches_regex", [Argument::String(pattern)]) => Self::Pattern(pattern),
            ("string_in_slice", [Argument::List(allowed), Argument::Bool(any_case)]) => {
                Self::OneOf(allowed, *any_case)
            }
            _ => return None,
        })
    }

    fn is_empty(&self, leaf: &Leaf) -> bool {
        // To a check of length, all that is not text is empty.
        let is_text = matches!(leaf, Leaf::String | Leaf::Json | Leaf::Enum(_));
        match *self {
            Self::Range(min, max) => min > max,
            Self::Length(min, max) => min > max || (min > 0.0 && !is_text),
            Self::Pattern(_) => false,
            Self::OneOf(allowed, _) => allowed.is_empty(),
        }
    }

    fn refuses(&self, default: &Literal) -> bool {
        match (self, default) {
            // Empty text stands for unset.
            (_, Literal::String(text)) if text.is_empty() => false,
            (Self::Range(min, max), Literal::Int(number)) => {
                !(*min..=*max).contains(&(*number as f64))
            }
            (Self::Range(min, max), Literal::Float(number)) => !(*min..=*max).contains(number),
            (Self::Length(min, max), Literal::String(text)) => {
                !(*min..=*max).contains(&(text.chars().count() as f64))
            }
            (Self::Pattern(pattern), Literal::String(text)) => {
                patterns::compile(pattern).is_some_and(|regex| !regex.is_match(text))
            }
            (Self::OneOf(allowed, any_case), Literal::String(text)) => {
                let is_it = |one: &str| one == text || *any_case && one.eq_ignore_ascii_case(text);
                !(allowed.iter()).any(|one| matches!(one, Argument::String(one) if is_it(one)))
            }
            _ => false,
        }
    }
}
