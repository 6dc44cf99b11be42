//! Runs cases with both providers. Steps that several cases start with run once.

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
    /// A tree of the steps that have run. The first node is the start.
    nodes: Vec<Node>,
    hangs: usize,
    /// The entries that have accepted a difference.
    pub accepted: BTreeSet<usize>,
}

struct Node {
    played: Rc<Played>,
    next: Vec<(Step, usize)>,
}

/// How things stand after a step.
#[derive(Clone, Default)]
pub(super) struct Played {
    worlds: Pair<World>,
    /// The last configuration that was planned.
    config: Value,
    trouble: Option<Trouble>,
    /// Those of the step that no entry accepts.
    pub differences: Vec<Difference>,
    /// What the other provider sent for the step's main call.
    pub requests: Vec<Request>,
    /// Why no step can follow.
    pub end: Option<String>,
}

impl<'a, 'b> Player<'a, 'b> {
    pub fn new(bench: &'a mut Bench<'b>, target: &'a Target, entries: &'a Entries) -> Self {
        bench
            .mock
            .serve_only(target.api.only(&target.case.resource));
        let start = Node {
            played: Rc::default(),
            next: Vec::new(),
        };
        Self {
            bench,
            target,
            entries,
            nodes: vec![start],
            hangs: 0,
            accepted: BTreeSet::new(),
        }
    }

    /// What each step of a case gave, up to the one that ended it.
    pub fn play(&mut self, steps: &[Step]) -> Result<Vec<Rc<Played>>> {
        let (mut node, mut outcomes) = (0, Vec::new());
        for step in steps {
            let before = Rc::clone(&self.nodes[node].played);
            if before.end.is_some() {
                break;
            }
            let known = self.nodes[node].next.iter().find(|(own, _)| own == step);
            node = match known {
                Some((_, next)) => *next,
                None => {
                    let played = Rc::new(self.take(&before, step)?);
                    let (next, own) = (Vec::new(), self.nodes.len());
                    self.nodes.push(Node { played, next });
                    self.nodes[node].next.push((step.clone(), own));
                    own
                }
            };
            outcomes.push(Rc::clone(&self.nodes[node].played));
        }
        Ok(outcomes)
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
