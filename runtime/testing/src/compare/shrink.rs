//! Makes findings of the cases that showed differences, each as small as still shows its own.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use anyhow::Result;
use tfsmith_model::comparison::{Difference, Finding, Harm, Pair};
use tfsmith_model::path;
use tfsmith_plugin::Presence;

use super::cases::Case;
use super::play::Player;
use super::step::Step;
use crate::sample::unset;
use crate::value;

/// How many findings of one resource are shrunk, and in how many tries each.
const MOST_SHRUNK: usize = 10;
const MOST_TRIES: usize = 200;
/// How long that may take for one resource, as a provider may sleep in every create.
const LONGEST: Duration = Duration::from_secs(60);

/// What differences with one cause have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    harm: Harm,
    stage: String,
    has_trouble: bool,
    at: String,
    shapes: Pair<String>,
}

/// The smallest case so far for each kind of difference, with all that its last step showed.
#[derive(Default)]
pub(super) struct Suspects(BTreeMap<Kind, (Case, Vec<Difference>)>);

impl Suspects {
    pub fn add(&mut self, case: &[Step], differences: &[Difference]) {
        for kind in differences.iter().map(Kind::of) {
            self.offer(kind, case, differences);
        }
    }

    pub fn merge(&mut self, others: Self) {
        for (kind, (case, differences)) in others.0 {
            self.offer(kind, &case, &differences);
        }
    }

    fn offer(&mut self, kind: Kind, case: &[Step], differences: &[Difference]) {
        if (self.0.get(&kind)).is_none_or(|(known, _)| is_simpler(case, known)) {
            self.0.insert(kind, (case.to_vec(), differences.to_vec()));
        }
    }

    pub fn findings(self, player: &mut Player) -> Result<Vec<Finding>> {
        let mut suspects = Vec::from_iter(self.0);
        suspects.sort_by_cached_key(|(kind, (case, _))| (kind.harm, kind.has_trouble, size(case)));
        let (mut findings, mut shown) = (Vec::new(), BTreeSet::new());
        let deadline = Instant::now() + LONGEST;
        for (kind, (mut case, mut differences)) in suspects {
            let untroubled = Kind {
                has_trouble: false,
                ..kind.clone()
            };
            if shown.contains(&kind) || shown.contains(&untroubled) {
                continue;
            }
            if findings.len() < MOST_SHRUNK {
                shrink(player, &kind, &mut case, &mut differences, deadline)?;
            }
            shown.extend(differences.iter().map(Kind::of));
            differences.sort();
            differences.dedup();
            findings.push(Finding {
                harm: differences.first().map_or(kind.harm, |worst| worst.harm),
                differences,
                steps: (case.iter().map(|step| step.instruction(player.target))).collect(),
            });
        }
        findings.sort_by_key(|finding| finding.harm);
        Ok(findings)
    }
}

/// Drops steps, and then parts of the configurations, while the difference stays.
fn shrink(
    player: &mut Player,
    kind: &Kind,
    case: &mut Case,
    differences: &mut Vec<Difference>,
    deadline: Instant,
) -> Result<()> {
    let (target, mut tries) = (player.target, 0);
    let mut attempt = |case: &mut Case, smaller: Case| -> Result<()> {
        if tries < MOST_TRIES && Instant::now() < deadline && smaller != *case {
            tries += 1;
            let played = player.last(&smaller)?;
            let shows = |all: &[Difference]| all.iter().any(|own| Kind::of(own) == *kind);
            if let Some(played) = played.filter(|played| shows(&played.differences)) {
                (*case, *differences) = (smaller, played.differences.clone());
            }
        }
        Ok(())
    };
    for index in (0..case.len().saturating_sub(1)).rev() {
        let mut smaller = case.clone();
        smaller.remove(index);
        attempt(case, smaller)?;
    }
    // A block comes before what is in it, which then needs no try of its own.
    for (path, attribute) in target.fields() {
        let is_unknown_in = |step: &Step| matches!(step, Step::PlanUnknown(_, unknown) if path::is_within(unknown, &path));
        if attribute.presence == Presence::Required || case.iter().any(is_unknown_in) {
            continue;
        }
        let mut smaller = case.clone();
        for config in smaller.iter_mut().filter_map(Step::config_mut) {
            value::set(config, &path, unset(attribute));
        }
        attempt(case, smaller)?;
    }
    Ok(())
}

/// Their texts settle a tie, as threads bring cases in any order.
fn is_simpler(case: &[Step], other: &[Step]) -> bool {
    let by_text = || format!("{case:?}").cmp(&format!("{other:?}"));
    case != other && size(case).cmp(&size(other)).then_with(by_text).is_lt()
}

fn size(case: &[Step]) -> usize {
    let configs = case.iter().filter_map(Step::config);
    case.len() + configs.map(|own| value::parts(own).len()).sum::<usize>()
}

impl Kind {
    fn of(difference: &Difference) -> Self {
        let (stage, trouble) =
            (difference.during.split_once(" with ")).unwrap_or((&difference.during, ""));
        let shape = |text: &String| match text.split(' ').next().unwrap_or_default() {
            word if word.starts_with(char::is_alphabetic) => word.to_owned(),
            word => word
                .chars()
                .filter(|c| "[{(".contains(*c))
                .take(1)
                .collect(),
        };
        Self {
            harm: difference.harm,
            stage: stage.to_owned(),
            has_trouble: !trouble.is_empty(),
            at: path::without_indexes(&difference.at),
            shapes: difference.values.as_ref().map(shape),
        }
    }
}
