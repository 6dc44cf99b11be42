//! The typed IR: every decision about a provider, made and checked.
//!
//! Emitters, `inspect` and `diff` read it, and derive nothing further.

mod argument;
mod authentication;
mod field;
mod hook;
mod iam;
mod imports;
mod lifecycle;
mod platform;
mod query;
mod review;
mod role;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::diagnostic::Span;

pub(crate) use crate::model::{Case, Hint};
pub(crate) use argument::Argument;
pub(crate) use authentication::*;
pub(crate) use field::*;
pub(crate) use hook::*;
pub(crate) use iam::*;
pub(crate) use imports::Imports;
pub(crate) use lifecycle::*;
pub(crate) use platform::Platform;
pub(crate) use query::*;
pub(crate) use review::*;
pub(crate) use role::*;

pub(crate) use crate::model::{Encoding, Method, NotFoundBody, Part, Template, Typing, api};

/// One API, which becomes one crate.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Product {
    /// The name of its folder, as `--product` takes it.
    pub name: String,
    pub display_name: String,
    /// Its name in snake case, from which the platform names its endpoint setting.
    pub service_name: String,
    pub base_url: String,
    /// The base URL for users who prefer regional endpoints.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regional_url: Option<String>,
    /// An `endpoint` to show, in Terraform's language, if the base URL names no host.
    #[serde(skip)]
    pub example_endpoint: Option<String>,
    /// The environment variables that say where the API is, the one that wins first.
    #[serde(skip)]
    pub endpoint_variables: Vec<String>,
    /// The name and the base URL of each further server.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub servers: Vec<(String, String)>,
    /// The older major release of the provider that its definitions are for, where that matters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub release: Option<u32>,
    /// Whether its definitions say only what the API's document does.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub imported: bool,
    pub provider: Provider,
    pub resources: Vec<Resource>,
    /// The types that have data sources and no resource.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub read_only: Vec<Resource>,
    /// Its actions and ephemeral resources.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stateless: Vec<Resource>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub iam: Vec<Iam>,
    pub handwritten: Handwritten,
    #[serde(skip)]
    pub hook_sources: Vec<HookFile>,
    #[serde(skip)]
    pub reviews: Vec<Review>,
    /// What the mock is told.
    #[serde(skip)]
    pub api: api::Api,
    /// What the test driver is told, by the name of each type whose behaviour it tests.
    #[serde(skip)]
    pub cases: BTreeMap<String, Case>,
}

/// The module of the built-in hooks, in a crate whose `hooks` are the user's.
pub(crate) const BUILT_IN: &str = "built_in";

/// A file of hooks that is copied into a product's crate.
#[derive(Clone, Debug)]
pub(crate) struct HookFile {
    /// Its path below the crate's `src`.
    pub path: String,
    /// Where it was read, as diagnostics show it.
    pub origin: String,
    pub text: String,
}

impl Product {
    /// Each type that has a module: those with a resource, and those without.
    pub fn types(&self) -> impl Iterator<Item = &Resource> {
        self.resources
            .iter()
            .chain(&self.read_only)
            .chain(&self.stateless)
    }

    /// Each data source that is generated from a definition, with its type.
    pub fn data_sources(&self) -> impl Iterator<Item = (&Resource, &DataSource)> {
        (self.types()).flat_map(|own| own.data_sources().map(move |source| (own, source)))
    }

    /// Each generated resource type, IAM ones too: its name, its place and the hooks that it lacks.
    pub fn resource_types(&self) -> impl Iterator<Item = (&str, Span, &[String])> {
        let own = self.resources.iter();
        let own = own.map(|own| (own.type_name.as_str(), own.span, &own.missing_hooks[..]));
        own.chain(self.iam.iter().flat_map(|iam| {
            let names = iam.types.all();
            names.map(|name| (name.as_str(), iam.span, &iam.missing_hooks[..]))
        }))
    }

    /// Frees the bulk of it: fields, examples and what tests need. The names of its types stay,
    /// with their places, and so does what is known of their hooks.
    pub fn strip(&mut self) {
        (self.api, self.cases) = Default::default();
        let types = [
            &mut self.resources,
            &mut self.read_only,
            &mut self.stateless,
        ];
        for own in types.into_iter().flatten() {
            (own.fields, own.docs) = Default::default();
            let list = own.list_data_source.as_mut().map(|list| &mut list.source);
            for source in own.data_source.iter_mut().chain(list) {
                (source.fields, source.docs) = Default::default();
            }
            if let Some(query) = &mut own.list_resource {
                query.fields = Vec::new();
            }
        }
    }

    /// Each resource type that has unverified hooks, with those.
    pub fn unverified_resources(&self) -> impl Iterator<Item = (&str, &[String])> {
        let own = (self.resources.iter()).map(|own| (&own.type_name, &own.unverified_hooks));
        let iam = (self.iam.iter())
            .flat_map(|iam| iam.types.all().map(|name| (name, &iam.unverified_hooks)));
        (own.chain(iam).filter(|(_, hooks)| !hooks.is_empty()))
            .map(|(name, hooks)| (name.as_str(), &hooks[..]))
    }

    /// What a resource type's definition says that it does not do yet.
    pub fn lack_of(&self, type_name: &str) -> Option<&str> {
        let own = self
            .resources
            .iter()
            .filter(|own| own.type_name == type_name);
        let iam = (self.iam.iter()).filter(|iam| iam.types.all().any(|own| own == type_name));
        let mut lacks = own
            .map(|own| &own.incomplete)
            .chain(iam.map(|iam| &iam.incomplete));
        lacks.next()?.as_deref()
    }

    /// Why a fallback should serve each type that it should, with `data.` before a data source's name.
    pub fn doubts(&self) -> BTreeMap<String, Vec<String>> {
        let mut doubts = BTreeMap::new();
        let mut add = |name: String, hooks: &[String], incomplete: &Option<String>| {
            let hooks = (hooks.iter()).map(|hook| format!("has the unverified hook `{hook}`"));
            let lack = incomplete
                .iter()
                .map(|lack| format!("is incomplete: {lack}"));
            doubts.insert(name, Vec::from_iter(lack.chain(hooks)));
        };
        for own in self.resources.iter().chain(&self.stateless) {
            add(own.label(), &own.unverified_hooks, &own.incomplete);
        }
        for (own, source) in self.data_sources() {
            add(
                format!("data.{}", source.type_name),
                &own.unverified_hooks,
                &own.incomplete.clone().or(source.incomplete.clone()),
            );
        }
        for iam in &self.iam {
            let source = iam
                .data_source
                .then(|| format!("data.{}", iam.types.policy));
            for name in iam.types.all().cloned().chain(source) {
                add(name, &iam.unverified_hooks, &iam.incomplete);
            }
        }
        doubts.retain(|_, reasons| !reasons.is_empty());
        doubts
    }

    /// The name of each data source that is generated from a definition.
    pub fn data_source_names(&self) -> impl Iterator<Item = &str> {
        let policies = self.iam.iter().filter(|iam| iam.data_source);
        (self
            .data_sources()
            .map(|(_, source)| source.type_name.as_str()))
        .chain(policies.map(|iam| iam.types.policy.as_str()))
    }
}

/// The provider that a product belongs to.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Provider {
    pub name: String,
    /// Its source address, such as `hashicorp/google`.
    pub address: String,
    pub platform: Platform,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub authentication: Option<Authentication>,
}

/// Statics in the product's hook files that implement the plugin traits, by name.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Handwritten {
    pub resources: Vec<String>,
    pub data_sources: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ephemeral_resources: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Resource {
    /// Its name in the definition, such as `DomainMapping`.
    pub name: String,
    /// Its name in an override.
    #[serde(skip)]
    pub declared_name: String,
    /// Its Terraform type, with the provider's prefix.
    pub type_name: String,
    #[serde(skip_serializing_if = "Role::is_resource")]
    pub role: Role,
    /// The name of its Rust module.
    pub module: String,
    #[serde(skip)]
    pub span: Span,
    pub description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deprecation: Option<String>,
    pub schema_version: u32,
    pub typing: Typing,
    /// Declared fields, then injected ones. `id` and `timeouts` are the runtime's.
    pub fields: Vec<Field>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub identity: Option<Identity>,
    pub timeouts: Timeouts,
    pub lifecycle: Lifecycle,
    pub hooks: Hooks,
    /// Hooks that it names and that are not written.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing_hooks: Vec<String>,
    /// Hooks whose source in Magic Modules is not what was accepted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unverified_hooks: Vec<String>,
    /// What its definition says that it does not do yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incomplete: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data_source: Option<DataSource>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list_data_source: Option<ListDataSource>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list_resource: Option<Query>,
    pub docs: Docs,
    /// Why the mock cannot stand in for its API.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub untestable: Option<String>,
}

impl Resource {
    /// As a configuration refers to its type, such as `action.acme_oven_restart`.
    pub fn label(&self) -> String {
        let prefix = match self.role {
            Role::Resource => "",
            Role::Action => Case::ACTION,
            Role::Ephemeral(_) => Case::EPHEMERAL,
        };
        format!("{prefix}{}", self.type_name)
    }

    /// Whether it is an ephemeral resource that says how and when to renew it.
    pub fn is_renewed(&self) -> bool {
        matches!(&self.role, Role::Ephemeral(lease) if lease.lifetime.is_some())
            && (self.lifecycle.update.is_some()
                || self.hooks.slots.contains_key(&Slot::CustomUpdate))
    }

    /// Whether it is an ephemeral resource that is given up when a run ends.
    pub fn is_closed(&self) -> bool {
        matches!(self.role, Role::Ephemeral(_))
            && (self.lifecycle.delete.is_some()
                || self.hooks.slots.contains_key(&Slot::CustomDelete))
    }

    pub fn data_sources(&self) -> impl Iterator<Item = &DataSource> {
        let list = self.list_data_source.iter().map(|list| &list.source);
        self.data_source.iter().chain(list)
    }
}

/// Default time limits, in minutes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Timeouts {
    pub create: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read: Option<u32>,
    pub update: Option<u32>,
    pub delete: Option<u32>,
}

impl Timeouts {
    /// Each by its key in the `timeouts` block.
    pub fn by_key(self) -> [(&'static str, Option<u32>); 4] {
        [
            ("create", self.create),
            ("read", self.read),
            ("update", self.update),
            ("delete", self.delete),
        ]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Identity {
    pub version: u32,
    pub members: Vec<IdentityMember>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct IdentityMember {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: Leaf,
    /// Whether an import must give it.
    pub required: bool,
}

/// A data source that lists a resource's objects. Of its fields, the filters are sent, and `items` is read.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct ListDataSource {
    #[serde(flatten)]
    pub source: DataSource,
    pub listing: Listing,
}

/// A data source that reads what its resource reads.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct DataSource {
    pub type_name: String,
    /// Its whole schema, as it is published.
    pub fields: Vec<Field>,
    /// The names of those fields that the resource lacks, and so does not read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub own_fields: Vec<String>,
    #[serde(skip_serializing_if = "is_false")]
    pub allow_missing: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub null_when_missing: bool,
    /// The attributes that may stand in for the id, each with the list's filter for it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by: Vec<(String, Option<String>)>,
    /// The top-level attributes that stay null.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
    /// The template of its id, where that is not the resource's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub before_read: Vec<Hook>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub custom_read: Vec<Hook>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub after_read: Vec<Hook>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_minutes: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deprecation: Option<String>,
    /// What tests give its arguments.
    #[serde(skip)]
    pub samples: BTreeMap<String, String>,
    /// What it lacks, beside what its resource does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incomplete: Option<String>,
    #[serde(skip)]
    pub docs: Docs,
}

/// What a type's page holds beside its schema.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Docs {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
    /// Titles and URLs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<(String, String)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<Example>,
    /// A configuration for a page that has no other.
    #[serde(skip)]
    pub made_example: Option<String>,
    #[serde(skip)]
    pub import_id: Option<ImportId>,
}

/// An import id with a value in each place.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ImportId {
    pub text: String,
    /// The same in Terraform's language.
    pub literal: String,
    /// The attributes that it is made of, in order.
    pub parts: Vec<String>,
}

/// A Terraform configuration.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Example {
    pub name: String,
    #[serde(skip)]
    pub text: String,
}

fn is_false(flag: &bool) -> bool {
    !flag
}
