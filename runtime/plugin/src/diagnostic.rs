//! From errors and panics to diagnostics.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use crate::secrets::Secrets;
use crate::{Diagnostic, Outcome, Result, anyhow};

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

/// Runs an operation that reports as it goes. If it fails or panics, the value is the default.
pub(crate) fn attempt<T: Default>(
    operation: impl FnOnce(&mut Vec<Diagnostic>) -> Result<T>,
) -> Outcome<T> {
    let mut diagnostics = Vec::new();
    let value = catch_panic(|| operation(&mut diagnostics)).unwrap_or_else(|error| {
        diagnostics.push(error.into());
        T::default()
    });
    Outcome { value, diagnostics }
}

/// Runs an operation, and makes an error of its panic.
pub fn catch_panic<T>(operation: impl FnOnce() -> Result<T>) -> Result<T> {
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
