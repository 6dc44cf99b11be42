//! Compiled patterns.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use regex::{Regex, RegexBuilder};
use tfsmith_model::pattern::translate;
use tfsmith_plugin::{ErrorContext, Result};

/// Room for a repetition such as `\p{L}{1,1000}`, which Go accepts.
const SIZE_LIMIT: usize = 128 << 20;

/// Compiles a pattern in Go's (RE2) syntax, once for the life of the process.
pub fn regex(pattern: &str) -> Result<Arc<Regex>> {
    static COMPILED: LazyLock<Mutex<HashMap<String, Arc<Regex>>>> = LazyLock::new(Mutex::default);
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(regex) = compiled.get(pattern) {
        return Ok(Arc::clone(regex));
    }
    let regex = RegexBuilder::new(&translate(pattern))
        .octal(true)
        .size_limit(SIZE_LIMIT)
        .build()
        .with_context(|| format!("{pattern:?} is no regular expression"))?;
    Ok(Arc::clone(
        compiled
            .entry(pattern.to_owned())
            .or_insert(Arc::new(regex)),
    ))
}
