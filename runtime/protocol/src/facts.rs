//! What is the same in every run of a program, and so can be worked out when it is built.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex};

use crate::attached::Attached;
use crate::lock;

type Facts = BTreeMap<String, String>;

static FROM_BUILD: LazyLock<Facts> = LazyLock::new(|| {
    // Serving reports a file that cannot be read.
    let attached = Attached::to_this_program().ok().flatten();
    attached.map(|own| own.contents.facts).unwrap_or_default()
});

static ASKED: Mutex<Facts> = Mutex::new(Facts::new());

/// What `work` gives, from the program's build if that has attached it.
///
/// To look at a product, if only for its name, brings its tables into memory. With this a provider
/// of many products touches only those that a configuration uses.
pub fn known_at_build(key: &str, work: impl FnOnce() -> String) -> &'static str {
    let fact = (FROM_BUILD.get(key)).map_or_else(|| &*work().leak(), String::as_str);
    lock(&ASKED).insert(key.to_owned(), fact.to_owned());
    fact
}

/// Those that this run has needed so far.
pub fn asked() -> Facts {
    lock(&ASKED).clone()
}
