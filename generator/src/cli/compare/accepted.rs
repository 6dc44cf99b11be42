//! The file of differences that are meant.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::wildcard::Wildcard;
use super::{Setting, setting};
use crate::cli::console;
use crate::cli::inputs::optional_file;
use crate::diagnostic::{Diagnostics, Sources, Span};
use crate::model::comparison::{Accepted, Pair, Verdict};
use crate::read::{self, Node, Value};

const USUAL_PATH: &str = "accepted-differences.yaml";
const NEEDED: [&str; 3] = ["resource", "at", "reason"];
const KEYS: [&str; 8] = [
    "resource", "during", "at", "ours", "other", "given", "set", "reason",
];

#[derive(Default)]
pub(super) struct AcceptedFile {
    sources: Sources,
    entries: Vec<Entry>,
}

struct Entry {
    span: Span,
    resources: Vec<String>,
    reason: String,
    /// For each key before `set`.
    patterns: Vec<Wildcard>,
    /// The `--set` of which a run must have one, if the entry names any.
    settings: Vec<Setting>,
}

/// An entry that accepts nothing.
#[derive(Serialize)]
pub(super) struct Stale {
    resource: Vec<String>,
    reason: String,
}

impl AcceptedFile {
    /// The entries that hold in a run with these settings.
    pub fn read(given: Option<&Path>, settings: &[Setting]) -> Result<Self> {
        let mut file = Self::default();
        let Some(source) = optional_file(given, USUAL_PATH, &file.sources)? else {
            return Ok(file);
        };
        let mut diagnostics = Diagnostics::default();
        if let Some(list) = read::parse(&source, &mut diagnostics).filter(|node| !node.is_null()) {
            if !matches!(list.value, Value::Sequence(_)) {
                let problem = format!("expected a list of differences, found {}", list.describe());
                diagnostics.error(list.span, problem);
            }
            for node in list.items() {
                let entry = Entry::read(node, &mut diagnostics)?;
                if entry.holds_with(settings) {
                    file.entries.push(entry);
                }
            }
        }
        console::report_or_stop(&diagnostics, &file.sources)?;
        Ok(file)
    }

    pub fn patterns(&self) -> Vec<Accepted> {
        let accepted = |entry: &Entry| {
            let [resource, during, at, ours, other, given] =
                std::array::from_fn(|key| entry.patterns[key].regex());
            Accepted {
                resource,
                during,
                at,
                values: Pair { ours, other },
                given,
            }
        };
        self.entries.iter().map(accepted).collect()
    }

    /// Warns of each entry that no difference needed, if all that it is about was compared.
    /// Only a search of the whole input can tell that of an entry with a `*` in its resource.
    pub fn stale(&self, verdicts: &[Verdict], is_whole: bool) -> Vec<Stale> {
        let used = BTreeSet::from_iter(verdicts.iter().flat_map(|verdict| &verdict.accepted));
        let compared = BTreeSet::from_iter(verdicts.iter().map(|verdict| &verdict.resource));
        let (mut diagnostics, mut stale) = (Diagnostics::default(), Vec::new());
        for (index, entry) in self.entries.iter().enumerate() {
            let was_tried = is_whole || entry.resources.iter().all(|own| compared.contains(own));
            if was_tried && !used.contains(&index) {
                (diagnostics.warning(entry.span, "this accepts no difference"))
                    .help("remove it, unless it is for other definitions or another binary");
                stale.push(Stale {
                    resource: entry.resources.clone(),
                    reason: entry.reason.clone(),
                });
            }
        }
        console::report(diagnostics.render(&self.sources, true));
        stale
    }
}

impl Entry {
    fn read(node: &Node, diagnostics: &mut Diagnostics) -> Result<Self> {
        for key in node.entries().iter().map(|entry| &entry.key) {
            if !KEYS.contains(&key.as_str()) {
                (diagnostics.error(key.span, format!("unknown key `{key}`"))).suggest(key, KEYS);
            }
        }
        let [patterns @ .., set, reason] = KEYS.map(|key| texts(node, key, diagnostics));
        let settings = Result::from_iter(set.iter().map(|text| setting(text)));
        let settings = settings.unwrap_or_else(|problem| {
            diagnostics.error(node.span, format!("{problem} for `set`"));
            Vec::new()
        });
        Ok(Self {
            span: node.span,
            resources: patterns[0].clone(),
            reason: reason.join(" ").trim().to_owned(),
            patterns: patterns.iter().map(Wildcard::new).collect::<Result<_>>()?,
            settings,
        })
    }

    fn holds_with(&self, settings: &[Setting]) -> bool {
        self.settings.is_empty() || self.settings.iter().any(|own| settings.contains(own))
    }
}

/// The text of a key, or each of its list. An empty list would accept everything, so it is refused.
fn texts(entry: &Node, key: &str, diagnostics: &mut Diagnostics) -> Vec<String> {
    let Some(node) = entry.get(key) else {
        if NEEDED.contains(&key) {
            diagnostics.error(entry.span, format!("this difference has no `{key}`"));
        }
        return Vec::new();
    };
    let nodes = match node.items() {
        [] => std::slice::from_ref(node),
        items => items,
    };
    let text = |node: &Node| {
        let text = node.as_str().filter(|text| !text.trim().is_empty());
        if text.is_none() {
            (diagnostics.error(node.span, format!("expected text for `{key}`")))
                .help("put a value such as 'null' or '[]' in quotes");
        }
        text.map(str::to_owned)
    };
    nodes.iter().filter_map(text).collect()
}
