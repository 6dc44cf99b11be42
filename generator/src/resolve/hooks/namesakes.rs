//! Magic Modules' names that come to the same function, such as `encoders/x` and `decoders/x`.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use crate::diagnostic::{Diagnostics, Spanned};
use crate::resolve::names::snake_case;

/// A use of one of Magic Modules' names that no table binds.
pub(super) struct Namesake {
    pub key: Spanned<String>,
    /// The function that its last part names.
    pub function: String,
    pub is_bound: bool,
    /// Whether the product has a function of that name, whatever its signature.
    pub is_taken: bool,
}

/// The first use of each key, by function.
#[derive(Default)]
pub(super) struct Namesakes(IndexMap<String, Vec<Namesake>>);

impl Namesakes {
    pub fn extend(&mut self, uses: Vec<Namesake>) {
        for new in uses {
            let group = self.0.entry(new.function.clone()).or_default();
            match group.iter_mut().find(|known| known.key == new.key) {
                Some(known) => known.is_bound |= new.is_bound,
                None => group.push(new),
            }
        }
    }

    /// A function's name for each key whose own would not do: another key or a function has it.
    pub fn distinct_names(&self) -> HashMap<&str, String> {
        let mut taken: HashSet<_> = self.0.keys().cloned().collect();
        let mut names = HashMap::new();
        for group in self.0.values() {
            for Namesake { key, .. } in group.iter().filter(|own| group.len() > 1 || own.is_taken) {
                let whole = snake_case(&key.replace('/', "_"));
                let numbered = (2..).map(|number| format!("{whole}_{number}"));
                let mut candidates = [whole.clone()].into_iter().chain(numbered);
                let free = candidates.find(|name| taken.insert(name.clone()));
                names.extend(free.map(|name| (key.as_str(), name)));
            }
        }
        names
    }

    /// Reports each function that several keys are bound to.
    pub fn report(&self, folder: &str, diagnostics: &mut Diagnostics) {
        let names = self.distinct_names();
        for (function, group) in &self.0 {
            let keys = Vec::from_iter(group.iter().filter(|own| own.is_bound).map(|own| &own.key));
            let [first, second, ..] = keys[..] else {
                continue;
            };
            let message = format!("`{first}` and `{second}` both bind to `{function}`");
            let error = diagnostics.error(second.span, message);
            for other in keys.iter().filter(|key| **key != second) {
                error.label(other.span, "the same function");
            }
            let lines = keys
                .iter()
                .map(|key| format!("\n  {key}: {}", names[key.as_str()]));
            error
                .help(format!(
                    "write a function for each, and bind them in overrides/{folder}/upstream.yaml:\nhooks:{}",
                    String::from_iter(lines)
                ))
                .help(format!("if they do the same, bind each to `{function}` there"));
        }
    }
}
