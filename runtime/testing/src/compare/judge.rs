//! Where two answers to one call differ, and how much that matters.

use std::collections::BTreeSet;
use std::fmt;

use tfsmith_model::comparison::{Difference, Harm, Pair};
use tfsmith_model::{Type, Value, path};
use tfsmith_protocol::{Instance, Planned};

use super::target::Target;
use crate::driver::{self, exists, show};
use crate::value;

/// The differences of one stage of a step.
pub(super) struct Judge {
    during: String,
    /// Whether null and zero are two values in a state.
    pub is_exact: bool,
    pub found: Vec<Difference>,
}

/// What Terraform makes of a plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Nothing,
    Create,
    Update,
    Replace,
    Delete,
}

impl Judge {
    pub fn new(during: impl Into<String>) -> Self {
        Self {
            during: during.into(),
            is_exact: false,
            found: Vec::new(),
        }
    }

    /// A judge of the states of this type.
    pub fn of(target: &Target, during: impl Into<String>) -> Self {
        Self {
            is_exact: target.case.settles,
            ..Self::new(during)
        }
    }

    pub fn texts(&mut self, harm: Harm, at: &str, values: Pair<String>) {
        if values.ours != values.other {
            self.found.push(Difference {
                harm,
                during: self.during.clone(),
                at: at.to_owned(),
                values,
            });
        }
    }

    /// Each part in which two values differ at all.
    pub fn parts(&mut self, harm: Harm, at: &str, values: Pair<&Value>) {
        self.add(harm, at, driver::changed_parts(values.ours, values.other));
    }

    /// Only whether a call fails counts, and not in which words.
    pub fn outcomes(&mut self, at: &str, errors: Pair<Option<String>>) {
        // One that stops at an error makes none of the reads that would have followed.
        (self.found).retain(|own| own.harm != Harm::Read || errors.other.is_none());
        if errors.ours.is_some() != errors.other.is_some() {
            let outcome = |error: Option<_>| {
                error.map_or("succeeds".to_owned(), |error| format!("fails: {error}"))
            };
            self.texts(Harm::Failure, at, errors.map(outcome));
        }
    }

    pub fn plans(
        &mut self,
        ty: &Type,
        priors: Pair<&Value>,
        plans: Pair<&Planned>,
    ) -> Pair<Action> {
        let causes = priors.zip(plans).map(|(prior, plan)| causes(prior, plan));
        let states = plans.map(|plan| &plan.instance.state);
        let actions = (priors.zip(states).zip(causes.as_ref()))
            .map(|((prior, planned), causes)| Action::of(ty, prior, planned, causes));
        let listed = causes.map(|paths| Vec::from_iter(paths).join(", "));
        let described = actions
            .zip(listed.as_ref())
            .map(|(action, causes)| match action {
                Action::Replace => format!("{action} for {causes}"),
                _ => action.to_string(),
            });
        match (actions.ours, actions.other) {
            (Action::Replace, Action::Replace) => self.texts(Harm::Plan, "causes", listed),
            (Action::Replace, _) | (_, Action::Replace) => {
                self.texts(Harm::Replacement, "action", described);
            }
            // Modules can tell null from zero in what is yet to be created.
            (Action::Create, Action::Create) => {
                let found = driver::exact_differences(ty, states.ours, states.other);
                self.add(Harm::Plan, "plan", found);
            }
            _ => {
                self.texts(Harm::Plan, "action", described);
                self.states(Harm::Plan, "plan", ty, states);
            }
        }
        actions
    }

    pub fn instances(&mut self, ty: &Type, instances: Pair<&Instance>) {
        let presence = instances.map(|instance| match exists(instance) {
            true => "in state".to_owned(),
            false => "not in state".to_owned(),
        });
        self.texts(Harm::Delete, "object", presence);
        if exists(instances.ours) && exists(instances.other) {
            self.states(Harm::State, "state", ty, instances.map(|own| &own.state));
            let identities = instances.map(|own| {
                let members = own.identity.entries().iter();
                let given = members.filter(|(_, member)| !member.is_empty());
                Value::map(given.map(|(name, member)| (name, member.clone())))
            });
            self.parts(Harm::State, "identity", identities.as_ref());
        }
    }

    pub fn states(&mut self, harm: Harm, at: &str, ty: &Type, states: Pair<&Value>) {
        let found = match self.is_exact {
            true => driver::exact_differences(ty, states.ours, states.other),
            false => driver::differences(ty, states.ours, states.other, &|_| false),
        };
        self.add(harm, at, found);
    }

    fn add(&mut self, harm: Harm, at: &str, found: Vec<driver::Difference>) {
        for part in found {
            let values = Pair {
                ours: show(&part.old),
                other: show(&part.new),
            };
            self.texts(harm, &path::join(at, &part.path), values);
        }
    }
}

/// The paths that force a replacement. Terraform overlooks one whose value stays.
fn causes(prior: &Value, plan: &Planned) -> BTreeSet<String> {
    let paths = plan.requires_replace.iter().map(ToString::to_string);
    let changes = |path: &String| {
        let [old, new] = [prior, &plan.instance.state].map(|state| value::get(state, path));
        !driver::changed_parts(old, new).is_empty()
    };
    paths.filter(changes).collect()
}

impl Action {
    fn of(ty: &Type, prior: &Value, planned: &Value, causes: &BTreeSet<String>) -> Self {
        match (prior.is_null(), planned.is_null()) {
            (true, true) => Self::Nothing,
            (true, false) => Self::Create,
            (false, true) => Self::Delete,
            _ if driver::exact_differences(ty, prior, planned).is_empty() => Self::Nothing,
            _ if causes.is_empty() => Self::Update,
            _ => Self::Replace,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Nothing => "no change",
            Self::Create => "create",
            Self::Update => "update",
            Self::Replace => "replace",
            Self::Delete => "delete",
        })
    }
}
