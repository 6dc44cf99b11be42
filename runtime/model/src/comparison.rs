//! What `tfsmith compare` asks of the program that drives two providers, and what that answers.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Case;
use super::api::Api;

/// One comparison.
#[derive(Debug, Serialize, Deserialize)]
pub struct Order {
    /// The providers' binaries.
    pub binaries: Pair<String>,
    /// Each API, with the cases of its types that are to be compared.
    pub products: Vec<(Api, BTreeMap<String, Case>)>,
    /// For each data source among those types that has one, the resource that makes its objects.
    #[serde(default)]
    pub makers: BTreeMap<String, String>,
    /// Provider settings beside those that lead to the mock.
    pub settings: BTreeMap<String, Json>,
    /// From it follows every random choice.
    pub seed: u64,
    /// How many of a resource's fields to draw, if not all.
    pub fields: Option<usize>,
    /// A regular expression for the paths of the only fields to try, with no other case.
    pub only: Option<String>,
    /// Whether to run no case at all.
    pub schemas_only: bool,
    /// How many pairs of providers run at once.
    pub jobs: usize,
    /// How long one call may last.
    pub patience: Duration,
    /// The differences that are meant.
    pub accepted: Vec<Accepted>,
}

/// One thing for each provider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pair<T> {
    /// That of the provider which was generated.
    pub ours: T,
    /// That of the one which it is held against.
    pub other: T,
}

/// Differences that are meant, as a regular expression for each of their parts.
#[derive(Debug, Serialize, Deserialize)]
pub struct Accepted {
    /// For the type name.
    pub resource: String,
    /// For [`Difference::during`].
    pub during: String,
    /// For [`Difference::at`].
    pub at: String,
    /// For [`Difference::values`].
    pub values: Pair<String>,
    /// For one of the lines `path = value` that make up the configuration.
    pub given: String,
}

/// What was found for one type.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Verdict {
    /// Its name.
    pub resource: String,
    /// Whether both providers have it.
    pub is_compared: bool,
    /// How many cases both providers ran.
    pub cases: usize,
    /// Why the mock cannot take it through its life, if it cannot.
    pub undriven: Option<String>,
    /// Most harmful first.
    pub findings: Vec<Finding>,
    /// The positions in [`Order::accepted`] of the entries that were needed.
    pub accepted: BTreeSet<usize>,
}

/// A case whose last step shows differences.
#[derive(Debug, Serialize, Deserialize)]
pub struct Finding {
    /// That of the worst difference.
    pub harm: Harm,
    /// Most harmful first.
    pub differences: Vec<Difference>,
    /// How to see them.
    pub steps: Vec<Instruction>,
}

/// One way in which the providers differ.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Difference {
    /// What it can do to a user.
    pub harm: Harm,
    /// Such as `update`, or `create with 403 at POST`.
    pub during: String,
    /// Such as `action`, or `request.body.spec.name`.
    pub at: String,
    /// What each provider has there.
    #[serde(flatten)]
    pub values: Pair<String>,
}

/// What a difference can do to a user, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Harm {
    /// Only one deletes something, or only one keeps the object in state.
    Delete,
    /// Only one replaces the object.
    Replacement,
    /// They write different things.
    Write,
    /// They publish different schemas.
    Schema,
    /// Only one fails.
    Failure,
    /// Their plans differ.
    Plan,
    /// Their states or identities differ.
    State,
    /// Ours reads what the other does not.
    Read,
}

/// One step of a case, for a person.
#[derive(Debug, Serialize, Deserialize)]
pub struct Instruction {
    /// What to do.
    pub action: String,
    /// The configuration to do it with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub configuration: Option<String>,
}

impl<T> Pair<T> {
    /// What a function makes of each, ours first.
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Pair<U> {
        Pair {
            ours: change(self.ours),
            other: change(self.other),
        }
    }

    /// Each with its side's part of another pair.
    pub fn zip<U>(self, with: Pair<U>) -> Pair<(T, U)> {
        Pair {
            ours: (self.ours, with.ours),
            other: (self.other, with.other),
        }
    }

    /// Borrows both.
    pub fn as_ref(&self) -> Pair<&T> {
        Pair {
            ours: &self.ours,
            other: &self.other,
        }
    }

    /// Borrows both, to change them.
    pub fn as_mut(&mut self) -> Pair<&mut T> {
        Pair {
            ours: &mut self.ours,
            other: &mut self.other,
        }
    }

    /// Each in the place of the other.
    #[must_use]
    pub fn swapped(self) -> Self {
        Self {
            ours: self.other,
            other: self.ours,
        }
    }
}

impl<T, E> Pair<Result<T, E>> {
    /// Both values, or the first error.
    pub fn transpose(self) -> Result<Pair<T>, E> {
        Ok(Pair {
            ours: self.ours?,
            other: self.other?,
        })
    }
}
