//! What `tfsmith test --live` asks of a provider's test program, and what that tells it.
//!
//! The program reads an [`Order`] as one line of JSON, and prints a line for each [`Event`].

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Case;

/// The placeholder for a text that no other object has, in a `sample` or a [`Candidate`].
pub const UNIQUE: &str = "unique";

/// The placeholder for a text that nobody can guess, in a [`Candidate`].
pub const SECRET: &str = "secret";

/// What each name starts with that a run makes up.
pub const PREFIX: &str = "tfsmith";

/// One run against one provider's API.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    /// The letters that tell this run's names from those of any other.
    pub run: String,
    /// The file that lists what is still to be removed.
    pub journal: PathBuf,
    /// How many calls may work on the API at a time.
    pub jobs: usize,
    /// Each type whose API the user has named, tested or not.
    pub kinds: BTreeMap<String, Kind>,
    /// The types to test.
    pub tested: Vec<String>,
}

/// What the driver must know of a resource type.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    /// The same as on the mock.
    pub case: Case,
    /// Where its API is, as the user has set it.
    pub endpoint: String,
    /// Whether its object is there before any create, or there can be only one.
    pub is_singleton: bool,
    /// Whether a destroy sends a request.
    pub has_delete: bool,
    /// Whether its replies are known to hold the object below a key.
    pub is_wrapped: bool,
    /// Whether a write may rightly take long.
    pub waits: bool,
    /// By attribute path, with no indexes.
    pub attributes: BTreeMap<String, Guess>,
}

/// What a real server may take for an attribute.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guess {
    /// Its name in bodies, and so in the API's errors.
    pub json_name: String,
    /// What to try, in order.
    pub candidates: Vec<Candidate>,
    /// Whether any other value could reach an object that the run did not make.
    pub is_closed: bool,
    /// Whether it is how people tell the object from others.
    pub is_name: bool,
    /// Whether its text is any JSON.
    pub is_json: bool,
    /// Whether a create leaves it to the update that follows.
    pub is_deferred: bool,
}

/// A value for an attribute, or for the items of its list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Candidate {
    /// The definition's `sample`.
    Sample,
    /// A guess, in whose texts [`UNIQUE`] may stand.
    Value(Json),
    /// An attribute of an object that is made first: of the first of these that can be made.
    Of(Vec<Source>),
}

/// An attribute of another type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// The type's name.
    pub kind: String,
    /// The attribute's path.
    pub attribute: String,
}

/// Something that has happened.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// The program waits for another run to end.
    Waiting,
    /// It reads the lists of this many types, to see what the run changes in them.
    Surveying(usize),
    /// The test of a type has begun a step.
    Step {
        /// The type.
        name: String,
        /// Words for the step.
        step: String,
    },
    /// The test of a type has ended.
    Tested(Verdict),
    /// The journal has changed, and these are its objects.
    Listed(Vec<Remnant>),
    /// What an earlier run left is gone.
    Removed(Remnant),
    /// An object is, or may be, still there.
    Left(Remnant),
    /// An object is new in its list, and nothing shows that it is the run's.
    Appeared(Remnant),
}

/// How the test of one type went. With no failure and no reason to skip it, it passed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Verdict {
    /// The type.
    pub name: String,
    /// Why it was not tested to its end.
    pub skipped: Option<String>,
    /// Where the provider and the API disagree.
    pub failures: Vec<Finding>,
    /// What works, though users will notice it.
    pub warnings: Vec<Finding>,
    /// The attributes that were written and read back.
    pub tested: Vec<String>,
    /// Those for which the API kept no value that was tried, or none could be tried.
    pub untested: Vec<String>,
}

/// One disagreement.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finding {
    /// Words for the step in which it showed.
    pub step: String,
    /// The attribute that it is about, with no indexes.
    pub field: Option<String>,
    /// What went wrong.
    pub problem: String,
    /// The request that shows it, and its reply, with secrets masked.
    pub request: Option<String>,
    /// What would mend it.
    pub mend: Option<Mend>,
}

/// A key to set in an override.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mend {
    /// Of the finding's field.
    Field(String, Json),
    /// Of the resource.
    Resource(String, Json),
    /// Of the product.
    Product(String, Json),
}

/// An object that a run made.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Remnant {
    /// Its type.
    pub name: String,
    /// Its id or, where that is not known, the name that it was to have.
    pub id: String,
    /// Why it is still there.
    pub reason: Option<String>,
}
