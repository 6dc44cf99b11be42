//! The IAM policy of a kind of object. This mirrors `tfsmith_google::iam::Parent`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Field, Hook, Method, Template, is_false};
use crate::diagnostic::Span;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Iam {
    /// The name of its resource in the definition.
    pub name: String,
    /// The Terraform type of that resource, which need not be generated itself.
    pub parent_type: String,
    /// The name of its Rust module.
    pub module: String,
    #[serde(skip)]
    pub span: Span,
    pub types: IamTypes,
    /// Whether the policy type is a data source too.
    pub data_source: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deprecation: Option<String>,
    /// One for each placeholder of the path. The rest of each type's schema is the runtime's.
    pub fields: Vec<Field>,
    pub path: Template,
    /// The attribute that takes a name in any of the `forms`.
    pub name_attribute: String,
    /// Whether state holds the whole path in that attribute.
    pub stores_path: bool,
    pub forms: Vec<Template>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verbatim: Option<Verbatim>,
    pub get: IamCall,
    pub set: IamCall,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version_request: Option<VersionRequest>,
    /// The only policy version that the API takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    pub wrapped: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub update_mask: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub empties_without_etag: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub batched: bool,
    /// Whether `user_project_override` leaves its project unbilled.
    #[serde(skip_serializing_if = "is_false")]
    pub unbilled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lock: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub create_minutes: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub decoders: Vec<Hook>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub encoders: Vec<Hook>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub upgraders: Vec<Hook>,
    /// The values of placeholders in tests.
    #[serde(skip)]
    pub samples: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub retry: Vec<Hook>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub abort: Vec<Hook>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing_hooks: Vec<String>,
    /// Hooks whose source in Magic Modules is not what was accepted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unverified_hooks: Vec<String>,
    /// What its definition says that it does not do yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incomplete: Option<String>,
}

/// How attributes that stay as they were written name an object.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Verbatim {
    /// Whether the name attribute takes each form. Otherwise only an import does.
    pub takes_forms: bool,
    pub stores_defaults: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Template>,
}

/// The names of the resource types.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct IamTypes {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audit_config: Option<String>,
    pub binding: String,
    pub member: String,
    pub policy: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct IamCall {
    pub method: Method,
    /// What follows the path, such as `:getIamPolicy`.
    pub suffix: String,
}

/// Where a read names the policy version that it wants.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "in", rename_all = "snake_case")]
pub(crate) enum VersionRequest {
    Body,
    Query { parameter: &'static str },
}

impl Iam {
    /// What its ids start with.
    pub fn id(&self) -> &Template {
        let own = self.verbatim.as_ref().and_then(|own| own.id.as_ref());
        own.unwrap_or(&self.path)
    }
}

impl IamTypes {
    pub fn all(&self) -> impl Iterator<Item = &String> {
        (self.audit_config.iter()).chain([&self.binding, &self.member, &self.policy])
    }
}
