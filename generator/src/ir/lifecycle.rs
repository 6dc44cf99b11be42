//! The requests that make up a resource's life. These mirror `tfsmith_rest`'s descriptions.

use serde::Serialize;

use super::{Hook, Template, is_false};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Lifecycle {
    pub id: Template,
    /// In the order to try. With none, the resource cannot be imported.
    pub import_forms: Vec<Template>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lock: Option<Template>,
    /// Attributes that take the platform's default when they are empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub defaulted: Vec<String>,
    #[serde(skip_serializing_if = "is_false")]
    pub long_form_project: bool,
    /// The default of the `deletion_policy` attribute, where there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deletion_policy: Option<String>,
    pub create: Create,
    pub read: Option<Read>,
    pub update: Option<Update>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub field_updates: Vec<FieldUpdate>,
    pub delete: Option<Write>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nested: Option<NestedQuery>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum Method {
    // In the alphabet's order, which field updates are sorted by.
    Delete,
    Get,
    Patch,
    Post,
    Put,
}

/// A request that changes something.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Write {
    pub method: Method,
    pub url: Template,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wait: Option<Wait>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Create {
    #[serde(flatten)]
    pub write: Write,
    /// Attributes that the id needs and that the server may give.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub from_reply: Vec<String>,
    /// Attributes that only an update accepts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub deferred: Vec<String>,
    #[serde(skip_serializing_if = "is_false")]
    pub taint_on_failure: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_wrapper: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Read {
    pub method: Method,
    pub url: Template,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub response_wrapper: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paging: Option<Paging>,
    #[serde(skip_serializing_if = "is_false")]
    pub null_when_gone: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_found_body: Option<NotFoundBody>,
}

/// The body with which the API itself says that an object is not there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum NotFoundBody {
    Json,
    Any,
}

/// How a list continues, beside a `Link` header.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "by", rename_all = "snake_case")]
pub(crate) enum Paging {
    Number { parameter: String, first: u32 },
    Offset { parameter: String },
    Token { parameter: String, next: String },
    Url { next: String },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Update {
    #[serde(flatten)]
    pub write: Write,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrapper: Option<String>,
    pub fields: Vec<UpdateField>,
    #[serde(skip_serializing_if = "is_false")]
    pub mask: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub send_empty_mask: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub changed_only: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub merge_patch: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content_type: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct UpdateField {
    pub name: String,
    /// What its change adds to the update mask.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mask: Vec<String>,
    /// False for an attribute that travels inside an inline object.
    pub sent: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct FieldUpdate {
    #[serde(flatten)]
    pub write: Write,
    pub fields: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "for", rename_all = "snake_case")]
pub(crate) enum Wait {
    Operation {
        waiter: Hook,
        gives_object: bool,
    },
    Poll {
        check: Hook,
        occurrences: u32,
        ignore_failure: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct NestedQuery {
    pub keys: Vec<String>,
    pub identity: Vec<String>,
    pub list_of_ids: bool,
    pub modify_by_patch: bool,
    pub mask: bool,
}
