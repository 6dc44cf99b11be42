//! One step, as the calls that Terraform would make for it.

use anyhow::{Error, Result};
use tfsmith_model::Value;
use tfsmith_model::comparison::{Harm, Pair};
use tfsmith_protocol::{Instance, Planned};

use super::{Played, Player};
use crate::compare::bench::Seen;
use crate::compare::judge::{Action, Judge};
use crate::compare::side::Breakdown;
use crate::compare::step::{Handle, Step, Trouble};
use crate::driver::{ImportBy, Terraform, exists, id, import_id};
use crate::{Request, value};

const ALIKE: Pair<()> = Pair {
    ours: (),
    other: (),
};

pub(super) struct Turn<'p, 'a, 'b> {
    player: &'p mut Player<'a, 'b>,
    now: Played,
    /// The configuration from before the step.
    earlier: Value,
    trouble: Option<Trouble>,
}

/// Why a step ends early.
enum Halt {
    /// The case cannot go on.
    Case(String),
    /// No case can.
    Run(Error),
}

type Flow<T = ()> = Result<T, Halt>;

/// The instance that a call leaves, and its error.
type Left = (Instance, Option<String>);

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Run(error)
    }
}

impl<'p, 'a, 'b> Turn<'p, 'a, 'b> {
    pub fn new(player: &'p mut Player<'a, 'b>, before: &Played) -> Self {
        let now = Played {
            worlds: before.worlds.clone(),
            config: before.config.clone(),
            ..Played::default()
        };
        let trouble = before.trouble.clone();
        Self {
            player,
            now,
            earlier: before.config.clone(),
            trouble,
        }
    }

    /// For a drift, `outside` has what the API comes to hold.
    pub fn take(self, step: &Step, outside: &Played) -> Result<Played> {
        self.finish(|turn| {
            turn.step(step, outside)?;
            // One difference must not cause all that follow it.
            if !turn.now.differences.is_empty() {
                turn.follow_other()?;
            }
            Ok(())
        })
    }

    fn finish(mut self, calls: impl FnOnce(&mut Self) -> Flow) -> Result<Played> {
        self.now.end = match calls(&mut self) {
            Ok(()) => self.trouble.map(|_| "it has met trouble".to_owned()),
            Err(Halt::Case(reason)) => Some(reason),
            Err(Halt::Run(error)) => return Err(error),
        };
        Ok(self.now)
    }

    fn step(&mut self, step: &Step, outside: &Played) -> Flow {
        let stage = match exists(&self.now.worlds.other.instance) {
            true => "update",
            false => "create",
        };
        match step {
            Step::Apply(config) => self.converge(stage, config)?,
            Step::PlanUnknown(config, path) => {
                let stage = format!("{stage} with an unknown");
                let config = &value::with(config, path, Value::Unknown);
                self.validate(&stage, config)?;
                self.plan(&stage, config)?;
            }
            Step::Destroy => self.apply("destroy", &Value::Null)?,
            Step::Refresh => self.refresh("refresh")?,
            Step::Import(handle) => self.import(handle)?,
            Step::LookUp => self.look_up()?,
            Step::Read(config) => self.read(config)?,
            Step::Swap => {
                self.now.worlds = self.now.worlds.clone().swapped();
                let versions = self.versions().swapped();
                self.adopt(versions)?;
            }
            Step::Drift(config) => {
                if let Some(reason) = &outside.end {
                    return Err(Halt::Case(reason.clone()));
                }
                let server = &outside.worlds.other.server;
                (self.now.worlds.as_mut()).map(|world| world.server.clone_from(server));
                self.now.config = config.clone();
            }
            Step::Reverse => drop((self.now.worlds.as_mut()).map(|world| world.server.reverse())),
            Step::Expect(trouble) => self.now.trouble = Some(trouble.clone()),
        }
        Ok(())
    }

    fn converge(&mut self, stage: &str, config: &Value) -> Flow {
        self.validate(stage, config)?;
        self.apply(stage, config)?;
        // With no write, the next refresh and plan would be those that came before.
        if self.trouble.is_some() || self.now.requests.is_empty() {
            return Ok(());
        }
        let mut settled = self.player.settled.iter();
        let after = match settled.find(|(before, _)| before.is_like(&self.now)) {
            Some((_, after)) => after.clone(),
            None => {
                let mut turn = Turn::new(self.player, &self.now);
                turn.earlier.clone_from(&self.earlier);
                let after = turn.finish(|turn| {
                    turn.refresh("refresh")?;
                    turn.plan("next plan", config).map(drop)
                })?;
                self.player.settled.push((self.now.clone(), after.clone()));
                after
            }
        };
        self.now.worlds = after.worlds;
        self.now.differences.extend(after.differences);
        after.end.map_or(Ok(()), |reason| Err(Halt::Case(reason)))
    }

    fn validate(&mut self, stage: &str, config: &Value) -> Flow {
        self.now.config = config.clone();
        if self.player.valid.contains(config) {
            return Ok(());
        }
        let mut judge = Judge::of(self.player.target, stage);
        let seen = self.both(false, ALIKE, |terraform, _, ()| terraform.validate(config))?;
        let checked = self.results(&mut judge, "validation", seen);
        self.note(judge);
        checked.map(|_| self.player.valid.push(config.clone()))
    }

    /// Gives each plan that changes something.
    fn plan(&mut self, stage: &str, config: &Value) -> Flow<Pair<Option<Planned>>> {
        let mut judge = Judge::of(self.player.target, stage);
        let seen = self.both(false, ALIKE, |terraform, prior, ()| {
            terraform.plan(prior, config)
        })?;
        let planned = self.results(&mut judge, "planning", seen).map(|plans| {
            let priors = self.now.worlds.as_ref().map(|world| &world.instance.state);
            let actions = judge.plans(&self.player.target.ty, priors, plans.as_ref());
            plans.zip(actions)
        });
        self.note(judge);
        let changes = planned?.map(|(plan, action)| match action {
            Action::Replace => Err(Halt::Case(format!("the {stage} is a replacement"))),
            Action::Nothing => Ok(None),
            _ => Ok(Some(plan)),
        });
        changes.transpose()
    }

    fn apply(&mut self, stage: &str, config: &Value) -> Flow {
        let plans = self.plan(stage, config)?;
        if self.player.only_plans() {
            return Err(Halt::Case("a provider hangs".to_owned()));
        }
        self.change(stage, plans, |terraform, prior, plan| {
            let Some(plan) = plan else {
                return (prior.clone(), None);
            };
            let applied = terraform.carry_out(prior, &plan, config);
            let instance = applied.value.clone();
            match applied.into_result() {
                // A failure that gives no state leaves Terraform with what it had.
                Err(error) if !exists(&instance) => (prior.clone(), Some(text(&error))),
                Ok(_) if !exists(&instance) && !config.is_null() => (
                    instance,
                    Some("it reports success, and no object".to_owned()),
                ),
                result => (instance, result.err().as_ref().map(text)),
            }
        })
    }

    fn refresh(&mut self, stage: &str) -> Flow {
        self.change(stage, ALIKE, |terraform, prior, ()| match exists(prior) {
            true => or_keep(terraform.refresh(prior), prior),
            false => (prior.clone(), None),
        })
    }

    fn import(&mut self, handle: &Handle) -> Flow {
        let known = self.now.worlds.other.instance.clone();
        let text = match handle {
            Handle::Form(form) => import_id(form, &known.state),
            Handle::Id | Handle::Identity => id(&known),
        };
        let by = match handle {
            Handle::Identity if known.identity.is_null() => {
                return Err(Halt::Case("the object has no identity".to_owned()));
            }
            Handle::Identity => ImportBy::Identity(&known.identity),
            Handle::Id | Handle::Form(_) => ImportBy::Id(&text),
        };
        self.change("import", ALIKE, |terraform, _, ()| {
            let found = terraform.import(by).and_then(|found| {
                anyhow::ensure!(exists(&found), "there is no such object");
                Ok(found)
            });
            or_keep(found, &Instance::default())
        })
    }

    fn look_up(&mut self) -> Flow {
        let Some((name, blocks)) = &self.player.target.data_source else {
            return Ok(());
        };
        let state = self.now.worlds.other.instance.state.clone();
        let mut judge = Judge::of(self.player.target, "look-up");
        let seen = self.both(false, blocks.as_ref(), |terraform, _, block| {
            terraform.look_up(name, block, &state)
        })?;
        let found = self.results(&mut judge, "outcome", seen).map(|states| {
            judge.states(Harm::State, "state", &blocks.ours.ty(), states.as_ref());
        });
        self.note(judge);
        found
    }

    fn read(&mut self, config: &Value) -> Flow {
        let Some(source) = &self.player.target.source else {
            return Ok(());
        };
        let seen = self.both(true, source.blocks.as_ref(), |terraform, _, block| {
            terraform.read_data(source.name, block, config)
        })?;
        let during = self.circumstances("look-up", &seen.other.requests);
        let mut judge = Judge::of(self.player.target, during);
        self.now.requests.clone_from(&seen.other.requests);
        self.now.config = config.clone();
        let found = self.results(&mut judge, "outcome", seen).map(|states| {
            // What it gives goes into plans, where null is not zero.
            judge.is_exact = true;
            judge.states(
                Harm::State,
                "state",
                &source.blocks.ours.ty(),
                states.as_ref(),
            );
        });
        self.note(judge);
        found
    }

    /// Makes a call that may change the API and the state, and compares all that it does.
    fn change<I>(
        &mut self,
        stage: &str,
        inputs: Pair<I>,
        call: impl Fn(&Terraform, &Instance, I) -> Left,
    ) -> Flow {
        let seen = self.both(true, inputs, call)?;
        let mut judge = Judge::of(
            self.player.target,
            self.circumstances(stage, &seen.other.requests),
        );
        self.now.requests.clone_from(&seen.other.requests);
        let harm = if stage == "destroy" {
            Harm::Delete
        } else {
            Harm::Write
        };
        let error = self.answers(&mut judge, harm, seen).map(|left| {
            // An import that fails leaves nothing, and loses nothing.
            if stage != "import" || (left.ours.1.is_none() && left.other.1.is_none()) {
                judge.instances(&self.player.target.ty, left.as_ref().map(|(own, _)| own));
            }
            let places = self.now.worlds.as_mut().zip(left);
            let errors = places.map(|(world, (instance, error))| {
                world.instance = instance;
                error
            });
            judge.outcomes("outcome", errors.clone());
            errors.other.or(errors.ours)
        });
        let is_meant = self.note(judge);
        match error? {
            Some(error) => Err(Halt::Case(format!("the {stage} fails: {error}"))),
            None if is_meant => self.follow_other(),
            None => Ok(()),
        }
    }

    /// A stage, with the request that was made to fail, or else a write that the mock refused.
    fn circumstances(&self, stage: &str, requests: &[Request]) -> String {
        let refused = requests.iter().find(|own| own.writes && own.status >= 400);
        match (&self.trouble, refused) {
            (Some(Trouble(Some(failure))), _) => format!("{stage} with {failure}"),
            (_, Some(own)) => format!("{stage} with {} at {} {}", own.status, own.method, own.path),
            _ => stage.to_owned(),
        }
    }

    /// Puts our provider where the other one is.
    fn follow_other(&mut self) -> Flow {
        self.now.worlds.ours = self.now.worlds.other.clone();
        let other = self.versions().other;
        self.adopt(Pair { ours: other, other })
    }

    /// Has each provider take up the state in its world, which has this version.
    fn adopt(&mut self, versions: Pair<i64>) -> Flow {
        let mut judge = Judge::of(self.player.target, "handover");
        let seen = self.both(false, versions, |terraform, stored, version| {
            terraform.adopt(stored, version)
        })?;
        let adopted = self.results(&mut judge, "outcome", seen);
        self.note(judge);
        (self.now.worlds.as_mut().zip(adopted?)).map(|(world, own)| world.instance = own);
        Ok(())
    }

    fn versions(&self) -> Pair<i64> {
        (self.player.target.schemas.as_ref()).map(|schema| schema.version)
    }

    fn both<I, T>(
        &mut self,
        meets_trouble: bool,
        inputs: Pair<I>,
        calls: impl Fn(&Terraform, &Instance, I) -> T,
    ) -> Result<Pair<Seen<T>>> {
        let trouble = self.trouble.as_ref().filter(|_| meets_trouble);
        let (player, worlds) = (&mut *self.player, &mut self.now.worlds);
        (player.bench).both(player.target, worlds, trouble, inputs, calls)
    }

    /// Both answers, once the requests behind them are compared.
    fn answers<T>(&mut self, judge: &mut Judge, harm: Harm, seen: Pair<Seen<T>>) -> Flow<Pair<T>> {
        let breakdowns = seen.as_ref().map(|own| own.answer.as_ref().err());
        if breakdowns.ours.or(breakdowns.other).is_none() {
            judge.requests(harm, seen.as_ref().map(|own| own.requests.as_slice()));
        }
        let hangs = [breakdowns.ours, breakdowns.other].contains(&Some(&Breakdown::Hung));
        self.player.hangs += usize::from(hangs && self.trouble.is_none());
        let fates = breakdowns.map(|own| own.map_or("answers".to_owned(), Breakdown::to_string));
        judge.texts(Harm::Failure, "process", fates);
        let answers = seen.map(|own| own.answer).transpose();
        answers.map_err(|breakdown| Halt::Case(format!("a provider {breakdown}")))
    }

    /// The results of calls that give nothing if they fail.
    fn results<T>(
        &mut self,
        judge: &mut Judge,
        at: &str,
        seen: Pair<Seen<Result<T>>>,
    ) -> Flow<Pair<T>> {
        let results = self.answers(judge, Harm::Write, seen)?;
        judge.outcomes(at, results.as_ref().map(|own| own.as_ref().err().map(text)));
        let results = results.swapped().transpose().map(Pair::swapped);
        results.map_err(|error| Halt::Case(format!("{at} fails: {}", text(&error))))
    }

    /// Keeps the differences that no entry accepts. Tells whether there were some, and all meant.
    fn note(&mut self, judge: Judge) -> bool {
        let (player, configs) = (&mut *self.player, [&self.earlier, &self.now.config]);
        let (known, is_alike) = (self.now.differences.len(), judge.found.is_empty());
        for difference in judge.found {
            match (player.entries).find(player.target, configs, &difference) {
                Some(entry) => drop(player.accepted.insert(entry)),
                None => self.now.differences.push(difference),
            }
        }
        !is_alike && self.now.differences.len() == known
    }
}

fn or_keep(result: Result<Instance>, prior: &Instance) -> Left {
    match result {
        Ok(instance) => (instance, None),
        Err(error) => (prior.clone(), Some(text(&error))),
    }
}

fn text(error: &Error) -> String {
    format!("{error:#}")
}
