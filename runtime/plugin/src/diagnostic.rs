//! Errors and warnings for the user.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use crate::secrets::Secrets;
use crate::{Error, Path, Result, anyhow, ensure};

/// Whether a [`Diagnostic`] fails its operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// One message for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it fails the operation.
    pub severity: Severity,
    /// What happened.
    pub summary: String,
    /// More about it, or nothing.
    pub detail: String,
    /// The attribute that it is about, or the empty path.
    pub path: Path,
}

impl Diagnostic {
    pub(crate) fn error(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            summary: summary.into(),
            detail: detail.into(),
            path: Path::default(),
        }
    }

    pub(crate) fn warning(summary: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(summary, detail)
        }
    }

    pub(crate) fn at(mut self, path: &Path) -> Self {
        self.path = path.addressable();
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

/// A handler needs the provider's setting of this name, whose value comes only with the apply.
/// A refresh that fails so keeps its state.
#[derive(Clone, Debug)]
pub struct NotKnownYet(pub String);

impl fmt::Display for NotKnownYet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the provider's {} is not known before the apply: apply what it depends on first, with -target",
            self.0
        )
    }
}

impl std::error::Error for NotKnownYet {}

/// What an operation gave. A failed apply still has a value: the state to keep.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Outcome<T> {
    /// The result.
    pub value: T,
    /// Errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
}

impl<T> Outcome<T> {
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

impl<T: Default> Outcome<T> {
    /// Runs an operation that reports as it goes. If it fails or panics, the value is the default.
    pub(crate) fn of(operation: impl FnOnce(&mut Vec<Diagnostic>) -> Result<T>) -> Self {
        let mut diagnostics = Vec::new();
        let value = catch_panic(|| operation(&mut diagnostics)).unwrap_or_else(|error| {
            diagnostics.push(error.into());
            T::default()
        });
        Self { value, diagnostics }
    }
}

pub(crate) fn catch_panic<T>(operation: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(operation)).unwrap_or_else(|payload| {
        let message = (payload.downcast_ref::<&str>().copied())
            .or_else(|| payload.downcast_ref::<String>().map(String::as_str))
            .unwrap_or("no message");
        let message = Secrets::credentials().hide(message);
        Err(anyhow!(
            "the provider panicked, which is a bug in it: {message}"
        ))
    })
}
