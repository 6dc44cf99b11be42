//! The API as its definitions describe it before any override: all that the mock is told.
//!
//! It is written to `tests/api.json`, which `tfsmith_testing::Api` reads.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value as Json;

use super::is_false;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Api {
    pub service: String,
    /// What stands for the base URL on the mock: its host's placeholders, then its path.
    pub root: String,
    pub provider: String,
    /// Settings that point the provider at the mock.
    pub settings: Json,
    pub conventions: Json,
    /// By their names in the definition.
    pub resources: IndexMap<String, Resource>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub policies: Vec<Policy>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub replies: Vec<Reply>,
}

/// A method and a URL, as in `GET things/{{name}}`.
pub(crate) type Endpoint = String;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Resource {
    pub create: Write,
    pub read: Endpoint,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub update: Option<Write>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub field_updates: Vec<FieldUpdate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delete: Option<Write>,
    /// Where a body holds the value of each placeholder.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub identity: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<List>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_wrapper: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub update_wrapper: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wrapped_in: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub response_wrapper: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mask_paths: Vec<String>,
    /// Whether the definition says that bodies differ from its fields, without saying how.
    #[serde(skip_serializing_if = "is_false")]
    pub open: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub exists: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name_prefix: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sets: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pending: Option<Json>,
    pub fields: Fields,
    /// Why the mock cannot stand in for it.
    #[serde(skip)]
    pub untestable: Option<String>,
    /// The import forms that are known not to work, and `id` if its own id does not.
    #[serde(skip)]
    pub faulty_imports: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Write {
    pub request: Endpoint,
    #[serde(skip_serializing_if = "is_false")]
    pub operation: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct FieldUpdate {
    pub write: Write,
    pub fields: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
}

/// The list that a read gives in place of the object.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct List {
    pub keys: Vec<String>,
    /// The placeholders that tell items apart.
    pub identity: Vec<String>,
    #[serde(skip_serializing_if = "is_false")]
    pub of_ids: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_page: Option<(String, u32)>,
}

/// By their JSON names.
pub(crate) type Fields = IndexMap<String, Field>;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Field {
    #[serde(rename = "type")]
    pub ty: Type,
    #[serde(rename = "in", skip_serializing_if = "Option::is_none")]
    pub container: Option<Container>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<String>,
    #[serde(skip_serializing_if = "is_false")]
    pub required: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub output: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub immutable: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub hidden: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub update_only: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub sent_in_update: bool,
    /// Whether the definition says that its JSON differs from its type, without saying how.
    #[serde(skip_serializing_if = "is_false")]
    pub opaque: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<Json>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub fields: Fields,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Type {
    String,
    Time,
    Integer,
    Int64,
    Number,
    Boolean,
    Object,
    #[default]
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Container {
    Array,
    Map,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Policy {
    pub get: Endpoint,
    pub set: Endpoint,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrapper: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Reply {
    pub request: Endpoint,
    pub body: Json,
}
