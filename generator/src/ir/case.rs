//! What the test driver cannot see in a resource's schema.
//!
//! It is written to `tests/cases.json`, which `tfsmith_testing` reads.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value as Json;

use super::is_false;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Case {
    /// Its name in `api.json`.
    pub resource: String,
    pub import_forms: Vec<String>,
    /// Whether an import takes the resource's own id.
    pub imports_id: bool,
    pub reads: bool,
    /// Whether a read can find that the object is gone.
    pub can_vanish: bool,
    /// Whether a destroy leaves nothing to read.
    pub deletes: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data_source: Option<String>,
    /// By attribute path, with no indexes.
    pub attributes: BTreeMap<String, Hint>,
    /// Why the mock cannot stand in for its API.
    #[serde(skip)]
    pub untestable: Option<String>,
}

/// What the driver must know of an attribute to give it values.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Hint {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample: Option<Json>,
    /// Values to try before the usual ones.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub prefer: Vec<Json>,
    /// Values to try after them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Json>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub patterns: Vec<String>,
    /// The API needs it, though the schema does not.
    #[serde(skip_serializing_if = "is_false")]
    pub needed: bool,
    /// It says which object is meant.
    #[serde(skip_serializing_if = "is_false")]
    pub names_object: bool,
    /// No update can change it.
    #[serde(skip_serializing_if = "is_false")]
    pub fixed: bool,
    /// A read need not bring it back.
    #[serde(skip_serializing_if = "is_false")]
    pub unread: bool,
}
