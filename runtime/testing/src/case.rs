//! What the driver cannot see in a schema: the contents of a generated crate's `tests/cases.json`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;
use tfsmith_model::path;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Case {
    /// Its name in the API's description.
    pub resource: String,
    pub import_forms: Vec<String>,
    /// Whether an import takes the resource's own id.
    pub imports_id: bool,
    pub reads: bool,
    /// Whether a read can find that the object is gone.
    pub can_vanish: bool,
    /// Whether a destroy leaves nothing to read.
    pub deletes: bool,
    pub data_source: Option<String>,
    /// By attribute path, with no indexes.
    pub attributes: BTreeMap<String, Hint>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Hint {
    /// The definition's own value, or for a primitive a list of them. An empty list omits it.
    pub sample: Option<Json>,
    /// Values to try before the usual ones.
    pub prefer: Vec<Json>,
    /// Values to try after them.
    pub candidates: Vec<Json>,
    pub patterns: Vec<String>,
    /// The API needs it, though the schema does not.
    pub needed: bool,
    /// It says which object is meant.
    pub names_object: bool,
    /// No update can change it.
    pub fixed: bool,
    /// A read need not bring it back.
    pub unread: bool,
}

static NO_HINT: Hint = Hint {
    sample: None,
    prefer: Vec::new(),
    candidates: Vec::new(),
    patterns: Vec::new(),
    needed: false,
    names_object: false,
    fixed: false,
    unread: false,
};

impl Case {
    /// The hint for a path, with or without indexes.
    pub fn hint(&self, path: &str) -> &Hint {
        let names: Vec<_> = path::names(path).collect();
        self.attributes.get(&names.join(".")).unwrap_or(&NO_HINT)
    }
}
