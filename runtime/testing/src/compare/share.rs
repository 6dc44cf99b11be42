//! A part of one resource's cases, and what running it finds.

use std::collections::BTreeSet;

use anyhow::Result;
use fastrand::Rng;
use tfsmith_model::Value;
use tfsmith_model::comparison::Verdict;

use super::accepted::Entries;
use super::bench::Bench;
use super::cases::{self, Configurations};
use super::play::Player;
use super::shrink::Suspects;
use super::step::{Step, Trouble};
use super::target::Target;

pub(super) enum Share {
    /// Its schema, which takes no case.
    Schema,
    /// The resource as a whole.
    Whole(Rng),
    /// Each of the fields at these paths.
    Fields(Vec<String>),
}

#[derive(Default)]
pub(super) struct Tally {
    cases: usize,
    undriven: Option<String>,
    suspects: Suspects,
    accepted: BTreeSet<usize>,
}

impl Share {
    pub fn search(&self, bench: &mut Bench, target: &Target, entries: &Entries) -> Result<Tally> {
        let (mut player, mut tally) = (Player::new(bench, target, entries), Tally::default());
        match self {
            Self::Schema => tally.schema(target, entries),
            Self::Whole(random) => match Configurations::new(target, &mut random.clone()) {
                Ok(configurations) => tally.whole(&mut player, &configurations)?,
                Err(error) => tally.lacks(&error),
            },
            Self::Fields(paths) => {
                for path in paths {
                    match cases::of_field(target, path) {
                        Ok(all) => (all.iter()).try_for_each(|own| tally.run(&mut player, own))?,
                        Err(error) => tally.lacks(&error),
                    }
                }
            }
        }
        if player.only_plans() {
            (tally.undriven)
                .get_or_insert("a provider hangs, so some cases are only planned".into());
        }
        tally.accepted.extend(player.accepted);
        Ok(tally)
    }
}

impl Tally {
    pub fn merge(&mut self, other: Self) {
        self.cases += other.cases;
        self.undriven = self.undriven.take().max(other.undriven);
        self.suspects.merge(other.suspects);
        self.accepted.extend(other.accepted);
    }

    pub fn verdict(self, bench: &mut Bench, target: &Target, entries: &Entries) -> Result<Verdict> {
        let findings = (self.suspects).findings(&mut Player::new(bench, target, entries))?;
        Ok(Verdict {
            resource: target.name.to_owned(),
            is_compared: true,
            cases: self.cases,
            undriven: self.undriven,
            findings,
            accepted: self.accepted,
        })
    }

    fn schema(&mut self, target: &Target, entries: &Entries) {
        let mut differences = target.schema_differences.clone();
        differences.retain(|own| {
            let entry = entries.find(target, [&Value::Null; 2], own);
            self.accepted.extend(entry);
            entry.is_none()
        });
        self.suspects.add(&[], &differences);
    }

    fn whole(&mut self, player: &mut Player, configurations: &Configurations) -> Result<()> {
        for case in configurations.cases(player.target) {
            self.run(player, &case)?;
        }
        let mut end = |config: &Value| {
            let created = player.last(&[Step::Apply(config.clone())])?;
            anyhow::Ok(created.and_then(|created| created.end.clone()))
        };
        let (minimal, full) = (&configurations.minimal, &configurations.full);
        let created = match (end(minimal)?, end(full)?) {
            (_, None) => full,
            (None, _) => minimal,
            (reason, _) => {
                self.undriven = reason;
                minimal
            }
        };
        for (start, step) in configurations.fallible(created) {
            let meeting = |trouble| [start.clone(), vec![trouble, step.clone()]].concat();
            let slow = meeting(Step::Expect(Trouble(None)));
            self.run(player, &slow)?;
            let played = player.last(&slow)?.unwrap_or_default();
            for failure in cases::failures(&played.requests) {
                self.run(player, &meeting(failure))?;
            }
        }
        Ok(())
    }

    fn run(&mut self, player: &mut Player, case: &[Step]) -> Result<()> {
        self.cases += 1;
        for (index, played) in player.play(case)?.iter().enumerate() {
            self.suspects.add(&case[..=index], &played.differences);
        }
        Ok(())
    }

    /// Notes that some field has no sample value.
    fn lacks(&mut self, error: &anyhow::Error) {
        let cause = error.to_string();
        self.undriven = cause.lines().next().map(str::to_owned);
    }
}
