//! What the server made of our latest write, kept in Terraform's private state.
//!
//! It is a tree beside the state, with a branch only where the two differ. It holds
//! [fingerprints](super::node::Node::fingerprint), and no values.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::node::Node;
use crate::Value;
use crate::private::Notes;

const NOTE: &str = "baseline";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Baseline {
    /// What came back, by what was sent: for the latest value, and for null.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub forms: BTreeMap<String, String>,
    /// By an attribute's name, a map's key, or an [item's key](Node::keys).
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub below: BTreeMap<String, Baseline>,
    /// For an item of a list, the item that came back for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub twin: Option<String>,
    /// The items that the server adds to a list.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<String>,
    /// The server keeps this list in an order of its own.
    #[serde(skip_serializing_if = "is_false")]
    pub is_reordered: bool,
    /// This text is compared as the JSON that it holds.
    #[serde(skip_serializing_if = "is_false")]
    pub is_json: bool,
    /// Who put the value that state has here.
    #[serde(skip_serializing_if = "Origin::is_ours")]
    pub origin: Origin,
    /// The read after the create failed, so the next one shows the server's form.
    #[serde(skip_serializing_if = "is_false")]
    pub is_pending: bool,
}

/// In the order in which an object's origin overrules those of its parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Origin {
    #[default]
    Ours,
    /// It appeared after our latest write, which left nothing here.
    Drift,
    /// It was imported, or stored under another typing. It may be the server's own.
    Unknown,
}

impl Origin {
    pub fn is_ours(&self) -> bool {
        *self == Self::Ours
    }
}

impl Baseline {
    pub fn of_origin(origin: Origin) -> Self {
        Self {
            origin,
            ..Self::default()
        }
    }

    /// An object that was imported, or stored under another typing, has none.
    pub fn in_notes(notes: &Notes) -> Self {
        let stored = notes
            .get(NOTE)
            .and_then(|note| Self::deserialize(note).ok());
        stored.unwrap_or_else(|| Self::of_origin(Origin::Unknown))
    }

    pub fn keep_in(&self, notes: &mut Notes) {
        notes.insert(NOTE.to_owned(), serde_json::json!(self));
    }

    /// The branch under a key.
    pub fn of(&self, key: &str) -> Self {
        let mut branch = self.below.get(key).cloned().unwrap_or_default();
        branch.origin = branch.origin.max(self.origin);
        branch
    }

    pub fn put(&mut self, key: &str, mut branch: Self) {
        if branch.origin <= self.origin {
            branch.origin = Origin::Ours;
        }
        if branch != Self::default() {
            self.below.insert(key.to_owned(), branch);
        }
    }

    /// Whether `came` is known as the server's form of `sent`.
    pub fn has_form(&self, node: Node, sent: &Value, came: &Value) -> bool {
        !self.forms.is_empty()
            && self.forms.get(&node.fingerprint(sent)) == Some(&node.fingerprint(came))
    }

    /// What a new value starts with: only the server's form of null outlasts a write.
    pub fn renewed(&self) -> Self {
        let null = Node::Any.fingerprint(&Value::Null);
        let filled = self.forms.get(&null).cloned();
        Self {
            forms: filled.map(|came| (null, came)).into_iter().collect(),
            ..Self::default()
        }
    }
}

fn is_false(flag: &bool) -> bool {
    !flag
}
