//! What the mock knows of an API: the contents of a generated crate's `tests/api.json`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value as Json;

use crate::template::{Endpoint, Template};

/// One API, as its definitions describe it before any override.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Api {
    /// The first segment of each of its paths on the mock.
    pub(crate) service: String,
    /// The segments between that and a resource's URL.
    pub(crate) root: Template,
    pub(crate) provider: String,
    /// Settings that point the provider at the mock. `{{endpoint}}` is this API's address.
    pub(crate) settings: BTreeMap<String, Json>,
    pub(crate) conventions: Conventions,
    pub(crate) resources: BTreeMap<String, Resource>,
    #[serde(default)]
    pub(crate) policies: Vec<Policy>,
    #[serde(default)]
    pub(crate) replies: Vec<FixedReply>,
}

impl Api {
    /// Reads the text of an `api.json`.
    pub fn from_json(text: &str) -> Result<Self> {
        serde_json::from_str(text).context("this is no API description of this release of tfsmith")
    }

    /// The API with no other resource, so that none can answer a request that was sent amiss.
    pub(crate) fn only(&self, name: &str) -> Self {
        let resource = self.resources.get_key_value(name);
        Self {
            service: self.service.clone(),
            root: self.root.clone(),
            provider: self.provider.clone(),
            settings: self.settings.clone(),
            conventions: self.conventions.clone(),
            resources: (resource.into_iter())
                .map(|(name, resource)| (name.clone(), resource.clone()))
                .collect(),
            policies: self.policies.clone(),
            replies: self.replies.clone(),
        }
    }
}

/// What all APIs of one platform have in common.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Conventions {
    /// Whether replies leave out false, zero and what is empty.
    pub omit_zero: bool,
    /// The field that holds an object's path, unless its creator set it.
    pub path_field: Option<String>,
    /// The body of an error, with `{{status}}`, `{{reason}}` and `{{message}}`.
    pub error: Json,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Resource {
    pub create: Write,
    pub read: Endpoint,
    pub update: Option<Write>,
    #[serde(default)]
    pub field_updates: Vec<FieldUpdate>,
    pub delete: Option<Write>,
    /// Where a body holds the value of each placeholder.
    #[serde(default)]
    pub identity: BTreeMap<String, String>,
    /// Present if a read gives a list that holds the object.
    pub list: Option<List>,
    pub request_wrapper: Option<String>,
    /// Replaces that in the main update. An empty one wraps nothing.
    pub update_wrapper: Option<String>,
    /// Paths at which a body may hold the object.
    #[serde(default)]
    pub wrapped_in: Vec<String>,
    pub response_wrapper: Option<String>,
    /// Paths that an update mask may hold though no field has them.
    #[serde(default)]
    pub mask_paths: Vec<String>,
    /// Whether the definition says that bodies differ from its fields, without saying how.
    #[serde(default)]
    pub open: bool,
    /// Whether the object is there before any create.
    #[serde(default)]
    pub exists: bool,
    /// The path of a value that a write must not carry stale.
    pub version: Option<String>,
    /// The path of a prefix from which the server makes a name that is left out.
    pub name_prefix: Option<String>,
    /// A merge patch that the server applies after each write.
    pub sets: Option<Json>,
    /// A merge patch that shows until a write has taken effect.
    pub pending: Option<Json>,
    pub fields: Fields,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Write {
    pub request: Endpoint,
    /// Whether the reply is a long-running operation.
    #[serde(default)]
    pub operation: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FieldUpdate {
    pub write: Write,
    pub fields: Vec<String>,
    pub fingerprint: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct List {
    /// The keys that lead to the items.
    pub keys: Vec<String>,
    /// The placeholders that tell items apart.
    pub identity: Vec<String>,
    /// Whether each item is its one identifying value.
    pub of_ids: bool,
    /// The query parameter that numbers pages, and its value on the first.
    pub first_page: Option<(String, u32)>,
}

/// Fields by their JSON names.
pub(crate) type Fields = BTreeMap<String, Field>;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Field {
    #[serde(rename = "type")]
    pub ty: Type,
    /// Present if the field is an array or a map of its type.
    #[serde(rename = "in")]
    pub container: Option<Container>,
    /// For an enum, its values.
    pub values: Vec<String>,
    pub required: bool,
    pub output: bool,
    pub immutable: bool,
    /// Accepted, and never returned.
    pub hidden: bool,
    /// Refused in a create.
    pub update_only: bool,
    /// An update that lacks it is refused.
    pub sent_in_update: bool,
    /// Whether the definition says that its JSON differs from its type, without saying how.
    pub opaque: bool,
    /// What the server fills in. `true`, except for a boolean, is any value.
    pub default: Option<Json>,
    pub fields: Fields,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Type {
    #[default]
    String,
    Time,
    Integer,
    /// An integer that replies write as a string.
    Int64,
    Number,
    Boolean,
    Object,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Container {
    Array,
    Map,
}

/// The two requests of an access policy.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Policy {
    pub get: Endpoint,
    pub set: Endpoint,
    /// The key that a request holds the policy under.
    pub wrapper: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FixedReply {
    pub request: Endpoint,
    pub body: Json,
}
