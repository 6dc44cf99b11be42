//! Runs cases with both providers. A step runs once from each point, whichever way cases reach that.

mod turn;

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;
use tfsmith_model::Value;
use tfsmith_model::comparison::{Difference, Pair};

use super::accepted::Entries;
use super::bench::{Bench, World};
use super::step::{Step, Trouble};
use super::target::Target;
use crate::Request;
use turn::Turn;

/// A provider that has hung this often is given only plans, as each time costs all patience.
const MOST_HANGS: usize = 2;

pub(super) struct Player<'a, 'b> {
    bench: &'a mut Bench<'b>,
    pub target: &'a Target<'a>,
    entries: &'a Entries,
    /// Each point that a case has reached. The first is the start.
    points: Vec<Point>,
    /// The configurations that both providers take.
    valid: Vec<Value>,
    /// What a refresh and a plan gave after a write had left things so.
    settled: Vec<(Played, Played)>,
    hangs: usize,
    /// The entries that have accepted a difference.
    pub accepted: BTreeSet<usize>,
}

struct Point {
    state: Rc<Played>,
    /// Each step that was taken from here, what it gave, and the point that it led to.
    steps: Vec<(Step, Rc<Played>, usize)>,
}

/// How things stand after a step.
#[derive(Clone, Default)]
pub(super) struct Played {
    worlds: Pair<World>,
    /// The configuration that the API's object was last given.
    config: Value,
    trouble: Option<Trouble>,
    /// Those of the step that no entry accepts.
    pub differences: Vec<Difference>,
    /// What the other provider sent for the step's main call.
    pub requests: Vec<Request>,
    /// Why no step can follow.
    pub end: Option<String>,
}

impl Played {
    /// What the other provider has in state.
    pub fn state(&self) -> &Value {
        &self.worlds.other.instance.state
    }

    /// Whether any step would do the same after both.
    fn is_like(&self, other: &Self) -> bool {
        self.config == other.config
            && (&self.trouble, &self.end) == (&other.trouble, &other.end)
            && self.worlds == other.worlds
    }
}

impl<'a, 'b> Player<'a, 'b> {
    /// The providers start anew, so that what one has kept from other cases cannot show.
    pub fn new(bench: &'a mut Bench<'b>, target: &'a Target, entries: &'a Entries) -> Self {
        bench.reset(target.api.only(&target.case.resource));
        let start = Point {
            state: Rc::default(),
            steps: Vec::new(),
        };
        Self {
            bench,
            target,
            entries,
            points: vec![start],
            valid: Vec::new(),
            settled: Vec::new(),
            hangs: 0,
            accepted: BTreeSet::new(),
        }
    }

    /// What each step of a case gave, up to the one that ended it.
    pub fn play(&mut self, steps: &[Step]) -> Result<Vec<Rc<Played>>> {
        let (mut point, mut outcomes) = (0, Vec::new());
        for step in steps {
            if self.points[point].state.end.is_some() {
                break;
            }
            let played;
            (played, point) = self.advance(point, step)?;
            outcomes.push(played);
        }
        Ok(outcomes)
    }

    fn advance(&mut self, from: usize, step: &Step) -> Result<(Rc<Played>, usize)> {
        let point = &self.points[from];
        if let Some((_, played, to)) = point.steps.iter().find(|(own, ..)| own == step) {
            return Ok((Rc::clone(played), *to));
        }
        let played = Rc::new(self.take(&Rc::clone(&point.state), step)?);
        let known = (self.points.iter()).position(|own| own.state.is_like(&played));
        let to = known.unwrap_or_else(|| {
            let (state, steps) = (Rc::clone(&played), Vec::new());
            self.points.push(Point { state, steps });
            self.points.len() - 1
        });
        (self.points[from].steps).push((step.clone(), Rc::clone(&played), to));
        Ok((played, to))
    }

    /// What the last step gave, unless an earlier one ended the case.
    pub fn last(&mut self, steps: &[Step]) -> Result<Option<Rc<Played>>> {
        let mut outcomes = self.play(steps)?;
        let is_whole = outcomes.len() == steps.len();
        Ok(outcomes.pop().filter(|_| is_whole))
    }

    pub fn only_plans(&self) -> bool {
        self.hangs >= MOST_HANGS
    }

    fn take(&mut self, before: &Played, step: &Step) -> Result<Played> {
        let outside = match step {
            Step::Drift(config) if !config.is_null() => {
                self.last(&[Step::Apply(config.clone())])?
            }
            _ => None,
        };
        Turn::new(self, before).take(step, &outside.unwrap_or_default())
    }
}
