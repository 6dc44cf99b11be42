//! Long-running operations, in the form that the conventions give them.

use serde_json::Value as Json;
use tfsmith_model::api::Job;

use super::call::Call;
use super::patch;
use crate::template::render_json;

#[derive(Clone, Default)]
pub(super) struct Operations(Vec<Operation>);

#[derive(Clone)]
struct Operation {
    started: Json,
    /// What its end adds to that.
    outcome: Json,
    polls_left: u32,
}

impl Operations {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Starts an operation that ends well, with the object at `target` as its result.
    pub fn succeed(&mut self, job: &Job, call: &Call, target: &str, result: Json) -> Json {
        let link = format!("{}/{target}", call.base);
        self.start(
            job,
            call,
            filled(&job.succeeded, &[("result", result), ("link", link.into())]),
        )
    }

    pub fn fail(&mut self, job: &Job, call: &Call, message: &str) -> Json {
        self.start(
            job,
            call,
            filled(&job.failed, &[("message", message.into())]),
        )
    }

    /// The state of the operation that a call asks about, if it asks about one.
    pub fn poll(&mut self, call: &Call) -> Option<Json> {
        let (_, number) = call.path.rsplit_once("operations/operation-")?;
        let number: usize = number.split(['/', ':']).next()?.parse().ok()?;
        Some(self.0.get_mut(number.checked_sub(1)?)?.report())
    }

    fn start(&mut self, job: &Job, call: &Call, outcome: Json) -> Json {
        let owner: Vec<_> = call.path.split(['/', ':']).take(2).collect();
        let number = self.0.len() + 1;
        let name = format!("{}/operations/operation-{number}", owner.join("/"));
        let link = format!("{}/{name}", call.base);
        let mut operation = Operation {
            started: filled(
                &job.running,
                &[("name", name.into()), ("link", link.into())],
            ),
            outcome,
            polls_left: call.lag,
        };
        let reply = operation.report();
        self.0.push(operation);
        reply
    }
}

impl Operation {
    fn report(&mut self) -> Json {
        let mut report = self.started.clone();
        match self.polls_left.checked_sub(1) {
            Some(left) => self.polls_left = left,
            None => patch::merge(&mut report, &self.outcome),
        }
        report
    }
}

fn filled(template: &Json, values: &[(&str, Json)]) -> Json {
    render_json(template, &|name| {
        let (_, value) = values.iter().find(|(own, _)| *own == name)?;
        Some(value.clone())
    })
}
