//! What a comparison found, worst first.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::accepted::Stale;
use crate::cli::console::count;
use crate::model::comparison::{Difference, Finding, Harm, Verdict};

/// How many of a finding's differences the text shows, and how many characters of each value.
const DIFFERENCES_SHOWN: usize = 6;
const VALUE_WIDTH: usize = 300;

#[derive(Serialize)]
pub(super) struct Report {
    seed: u64,
    resources: usize,
    cases: usize,
    pub findings: Vec<Located>,
    /// For each resource that the mock cannot take through its life, why not.
    undriven: BTreeMap<String, String>,
    stale: Vec<Stale>,
}

#[derive(Serialize)]
pub(super) struct Located {
    resource: String,
    #[serde(flatten)]
    finding: Finding,
}

impl Report {
    pub fn new(seed: u64, verdicts: Vec<Verdict>, stale: Vec<Stale>) -> Self {
        let mut report = Self {
            seed,
            resources: verdicts.iter().filter(|own| own.is_compared).count(),
            cases: verdicts.iter().map(|own| own.cases).sum(),
            findings: Vec::new(),
            undriven: BTreeMap::new(),
            stale,
        };
        for verdict in verdicts {
            let resource = || verdict.resource.clone();
            (report.undriven).extend(verdict.undriven.map(|reason| (resource(), reason)));
            (report.findings).extend(verdict.findings.into_iter().map(|finding| Located {
                resource: resource(),
                finding,
            }));
        }
        (report.findings).sort_by_cached_key(|own| (own.finding.harm, own.resource.clone()));
        report
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for finding in &self.findings {
            writeln!(f, "{finding}")?;
        }
        if !self.undriven.is_empty() {
            writeln!(
                f,
                "These were compared only as far as the mock can take them:"
            )?;
            for (resource, reason) in &self.undriven {
                writeln!(f, "  {resource}: {}", shortened(reason))?;
            }
            writeln!(f)?;
        }
        let mut harms = BTreeMap::<_, usize>::new();
        for own in &self.findings {
            *harms.entry(own.finding.harm).or_default() += 1;
        }
        let harms = harms.iter().map(|(harm, n)| format!("{} {n}", name(*harm)));
        let found = match self.findings.len() {
            0 => "no difference".to_owned(),
            n => format!(
                "{} ({})",
                count(n, "finding"),
                Vec::from_iter(harms).join(", ")
            ),
        };
        let (cases, resources) = (count(self.cases, "case"), count(self.resources, "resource"));
        writeln!(
            f,
            "{cases} on {resources}, with seed {}: {found}.",
            self.seed
        )
    }
}

impl fmt::Display for Located {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Finding {
            harm,
            differences,
            steps,
        } = &self.finding;
        writeln!(f, "{}: {}", name(*harm), self.resource)?;
        for difference in differences.iter().take(DIFFERENCES_SHOWN) {
            let Difference {
                during, at, values, ..
            } = difference;
            writeln!(f, "  at {at}, during {during}")?;
            writeln!(f, "    ours:  {}", shortened(&values.ours))?;
            writeln!(f, "    other: {}", shortened(&values.other))?;
        }
        if let Some(more @ 1..) = differences.len().checked_sub(DIFFERENCES_SHOWN) {
            writeln!(f, "  and {more} more")?;
        }
        for (number, step) in (1..).zip(steps) {
            let end = if step.configuration.is_some() {
                ':'
            } else {
                '.'
            };
            writeln!(f, "  {number}. {}{end}", step.action)?;
            for line in step.configuration.iter().flat_map(|text| text.lines()) {
                writeln!(f, "       {line}")?;
            }
        }
        Ok(())
    }
}

fn name(harm: Harm) -> String {
    format!("{harm:?}").to_lowercase()
}

/// On one line, and with nothing that a terminal would obey.
fn shortened(text: &str) -> String {
    let plain = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut short = String::from_iter(plain.take(VALUE_WIDTH));
    if text.chars().count() > VALUE_WIDTH {
        short.push('…');
    }
    short
}
