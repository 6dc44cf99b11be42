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
    /// A data source.
    Reads(Rng),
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
            Self::Reads(random) => tally.reads(&mut player, &mut random.clone())?,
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
            resource: target.title().to_owned(),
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

    /// A data source finds the fullest object and the least, or else the one that the mock makes up.
    fn reads(&mut self, player: &mut Player, random: &mut Rng) -> Result<()> {
        let target = player.target;
        if target.source.as_ref().is_some_and(|own| !own.has_maker) {
            return self.reads_of(player, &[], &Value::Null);
        }
        let Ok(made) = Configurations::new(target, random).inspect_err(|error| self.lacks(error))
        else {
            return Ok(());
        };
        let mut refusals = Vec::new();
        for config in [made.full, made.minimal] {
            let created = (player.last(&[Step::Apply(config.clone())])?).unwrap_or_default();
            match &created.end {
                Some(reason) => refusals.push(reason.clone()),
                None => self.reads_of(player, &[Step::Drift(config)], created.state())?,
            }
        }
        if let [_, reason] = &refusals[..] {
            self.undriven = Some(reason.clone());
        }
        Ok(())
    }

    /// `start` leads to an object, which its resource has as `object`.
    fn reads_of(&mut self, player: &mut Player, start: &[Step], object: &Value) -> Result<()> {
        let target = player.target;
        let Some(source) = &target.source else {
            return Ok(());
        };
        let configs = cases::of_data_source(target, source, object);
        let configs = configs.inspect_err(|error| self.lacks(error));
        let (mut found, mut refusal) = (None, None);
        for read in configs.into_iter().flatten().map(Step::Read) {
            let case = [start, std::slice::from_ref(&read)].concat();
            self.run(player, &case)?;
            let played = player.last(&case)?.unwrap_or_default();
            match &played.end {
                Some(reason) => drop(refusal.get_or_insert(reason.clone())),
                None => drop(found.get_or_insert((read, played))),
            }
        }
        let Some((read, played)) = found else {
            self.undriven = self.undriven.take().or(refusal);
            return Ok(());
        };
        if !start.is_empty() {
            self.run(player, std::slice::from_ref(&read))?;
        }
        for failure in cases::failures(&played.requests) {
            self.run(player, &[start, &[failure, read.clone()]].concat())?;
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
