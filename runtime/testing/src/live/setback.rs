//! Why a step did not work.

use tfsmith_plugin::{Exchange, Value};

use super::traffic::Traffic;

pub(super) type Attempt<T> = Result<T, Box<Setback>>;

pub(super) struct Setback {
    pub cause: Cause,
    pub problem: String,
    pub traffic: Traffic,
}

#[derive(PartialEq)]
pub(super) enum Cause {
    /// The user has ended the run.
    Stopped,
    /// The API cannot be reached, or refuses the credentials, which ends the run too.
    ShutOut,
    /// An attribute has no value that could be tried.
    Lacking,
    /// The provider refuses the configuration.
    Invalid,
    /// The plan would replace the object.
    Replaces,
    /// The object is, or would be, one that was there before.
    Taken,
    /// The next plan is not empty.
    Unsettled(Vec<Change>),
    /// The provider gave an error.
    Error,
}

/// An attribute that a plan changes.
#[derive(PartialEq)]
pub(super) struct Change {
    pub node: usize,
    pub held: Value,
    pub wanted: Value,
}

impl Setback {
    pub fn new(cause: Cause, problem: impl Into<String>) -> Box<Self> {
        Box::new(Self {
            cause,
            problem: problem.into(),
            traffic: Traffic::default(),
        })
    }

    pub fn stopped() -> Box<Self> {
        Self::new(Cause::Stopped, "the run was stopped")
    }

    /// What went wrong, for a finding that shows the request as well.
    pub fn summary(&self) -> String {
        match self
            .traffic
            .refusal()
            .filter(|_| self.cause == Cause::Error)
        {
            Some(refusal) => format!("the API refuses the {}", refusal.method),
            None => self.problem.clone(),
        }
    }

    /// The refusal of a write that other values might get through.
    pub fn refusal_of_values(&self) -> Option<&Exchange> {
        let is_about_values =
            |own: &&Exchange| matches!(own.status, Some(400 | 403 | 404 | 409 | 412 | 422 | 500));
        self.traffic.refusal().filter(is_about_values)
    }

    pub fn ends_run(&self) -> bool {
        matches!(self.cause, Cause::Stopped | Cause::ShutOut)
    }

    /// Whether a search must end here, as each further attempt could leave one more object behind.
    pub fn is_final(&self) -> bool {
        self.ends_run() || (self.traffic.accepted().is_some() && !self.is_about_values())
    }

    pub fn is_about_values(&self) -> bool {
        match self.cause {
            Cause::Lacking | Cause::Invalid | Cause::Taken => true,
            Cause::Error => self.refusal_of_values().is_some(),
            _ => false,
        }
    }
}

impl From<anyhow::Error> for Box<Setback> {
    fn from(error: anyhow::Error) -> Self {
        Setback::new(Cause::Error, format!("{error:#}"))
    }
}
