//! Checks on values, in a form that tells a tighter one from a looser.

use super::markup::code;
use crate::ir::{self, Argument, Check};

/// What a check demands, in a form that two spellings of it share.
#[derive(PartialEq)]
pub(super) enum Demand {
    Value(Range),
    Length(Range),
    Pattern(String),
    Hook(String),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Range {
    min: f64,
    max: f64,
}

impl Demand {
    pub fn of(check: &Check) -> Self {
        let call = match &check.rule {
            ir::Rule::Pattern { regex } => return Self::Pattern(regex.clone()),
            ir::Rule::Range { min, max } => return Self::Value(Range::new(*min, *max)),
            ir::Rule::Length { min, max } => {
                return Self::Length(Range::new(min.map(f64::from), max.map(f64::from)));
            }
            ir::Rule::Named { call } => call,
        };
        let Some(hook) = &check.hook else {
            return Self::Hook(call.clone());
        };
        let number = |index: usize| match hook.arguments.get(index)? {
            Argument::Int(number) => Some(*number as f64),
            Argument::Float(number) => Some(*number),
            _ => None,
        };
        match (hook.function.as_str(), hook.arguments.as_slice()) {
            ("int_between" | "float_between", _) => Self::Value(Range::new(number(0), number(1))),
            ("int_at_least" | "float_at_least", _) => Self::Value(Range::new(number(0), None)),
            ("int_at_most" | "float_at_most", _) => Self::Value(Range::new(None, number(0))),
            ("string_len_between", _) => Self::Length(Range::new(number(0), number(1))),
            ("matches_regex", [Argument::String(regex)]) => Self::Pattern(regex.clone()),
            _ => Self::Hook(hook.to_string()),
        }
    }

    pub fn follows_from(&self, before: &Self) -> bool {
        match (self, before) {
            (Self::Value(is), Self::Value(was)) | (Self::Length(is), Self::Length(was)) => {
                is.contains(*was)
            }
            _ => self == before,
        }
    }
}

impl std::fmt::Display for Demand {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Value(range) => write!(f, "be {range}"),
            Self::Length(range) => write!(f, "have a length of {range}"),
            Self::Pattern(regex) => write!(f, "match {}", code(regex)),
            Self::Hook(call) => write!(f, "pass {}", code(call)),
        }
    }
}

impl Range {
    pub fn new(min: Option<f64>, max: Option<f64>) -> Self {
        Self {
            min: min.unwrap_or(f64::NEG_INFINITY),
            max: max.unwrap_or(f64::INFINITY),
        }
    }

    pub fn contains(self, other: Self) -> bool {
        self.min <= other.min && other.max <= self.max
    }
}

impl std::fmt::Display for Range {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.min.is_finite(), self.max.is_finite()) {
            (true, true) => write!(f, "{} to {}", self.min, self.max),
            (true, false) => write!(f, "at least {}", self.min),
            (false, true) => write!(f, "at most {}", self.max),
            (false, false) => f.write_str("unlimited"),
        }
    }
}
