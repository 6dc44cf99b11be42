//! Errors and warnings for the user.

use std::fmt;

use anyhow::{Error, Result, ensure};

/// Whether a [`Diagnostic`] fails its call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// One message for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Whether it fails the call.
    pub severity: Severity,
    /// What happened.
    pub summary: String,
    /// More about it, or nothing.
    pub detail: String,
    /// The attribute that it is about, or the empty path.
    pub path: Path,
}

impl Diagnostic {
    /// An error about no one attribute.
    pub fn error(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            summary: summary.into(),
            detail: detail.into(),
            path: Path::default(),
        }
    }

    /// A warning about no one attribute.
    pub fn warning(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(summary, detail)
        }
    }

    /// The same, about an attribute.
    #[must_use]
    pub fn at(mut self, path: impl Into<Path>) -> Self {
        self.path = path.into();
        self
    }
}

impl From<Error> for Diagnostic {
    fn from(error: Error) -> Self {
        Self::error(format!("{error:#}"), "")
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)?;
        if !self.detail.is_empty() {
            write!(f, ": {}", self.detail)?;
        }
        Ok(())
    }
}

/// Where in an object something is. It displays as `spec.0.name`, and is empty for the whole.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path(pub Vec<Step>);

/// One step of a [`Path`]. None leads into a set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// To an attribute of an object.
    Attribute(String),
    /// To an entry of a map.
    Key(String),
    /// To an item of a list.
    Index(i64),
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            if position > 0 {
                f.write_str(".")?;
            }
            match step {
                Step::Attribute(name) | Step::Key(name) => f.write_str(name)?,
                Step::Index(index) => write!(f, "{index}")?,
            }
        }
        Ok(())
    }
}

/// What a call gave. A failed apply still has a value: the state to keep.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Outcome<T> {
    /// The result.
    pub value: T,
    /// Errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
}

impl<T> Outcome<T> {
    /// A value with nothing to say about it.
    pub fn success(value: T) -> Self {
        Self {
            value,
            diagnostics: Vec::new(),
        }
    }

    /// One error, and the default value.
    pub fn failure(error: impl Into<Diagnostic>) -> Self
    where
        T: Default,
    {
        Self {
            value: T::default(),
            diagnostics: vec![error.into()],
        }
    }

    /// The same diagnostics, with another value.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        Outcome {
            value: change(self.value),
            diagnostics: self.diagnostics,
        }
    }

    /// Whether there is an error.
    pub fn failed(&self) -> bool {
        self.errors().next().is_some()
    }

    /// The value, or all errors as one, a line each.
    pub fn into_result(self) -> Result<T> {
        let errors: Vec<_> = self.errors().map(Diagnostic::to_string).collect();
        ensure!(errors.is_empty(), "{}", errors.join("\n"));
        Ok(self.value)
    }

    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics
            .iter()
            .filter(|d| d.severity == Severity::Error)
    }
}
