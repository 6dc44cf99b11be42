//! `product.yaml`.

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::declare::{choice, record};
use super::resource::Resource;
use super::sections::Async;
use super::values::{AnyValue, Flag, Hooks, Text, Texts};
use super::words::Version;
use crate::diagnostic::Spanned;
use crate::model;

record! {
    /// One API. Loading expands its `shapes` and leaves none here.
    Product("product", unknown: Warning, required: name) {
        /// The API's name in upper camel case. In snake case it is the middle of each type name.
        name: Spanned<String>,
        /// The name that documentation shows.
        display_name: Text,
        /// Replaces `name` in type names.
        legacy_name: Text,
        /// The runtime that supplies settings, credentials and conventions. `google` by default.
        platform: Option<Spanned<Platform>>,
        /// What its values mean to Terraform. `sdk` by default. `exact` is for the platforms `plain` and `kubernetes`.
        typing: Option<Spanned<Typing>>,
        /// The provider that holds the product. Google's by default.
        provider: Option<Provider>,
        /// How a `plain` provider proves who it is.
        authentication: Option<Authentication>,
        /// The API's versions, each with its address.
        versions: Vec<ProductVersion>,
        /// The base URLs of further servers, by a name that resources and the provider's `endpoints` use.
        servers: IndexMap<String, Spanned<String>>,
        /// The OAuth scopes that the API needs.
        scopes: Texts,
        /// How to wait for a change, for every resource with no `async` of its own.
        r#async: Option<Async>,
        /// Magic Modules' test for polling a failed operation again. It counts as a missing hook
        /// unless a waiter, such as `operation_waiter` in `upstream.yaml`, does that.
        operation_retry: Hooks,
        /// Use the regional endpoint unless the provider's settings say otherwise.
        rep_by_default: Flag,
        /// Types written in Rust, served beside the generated ones.
        handwritten: Handwritten,
        /// What is defined once and used by many resources, by name. `shapes/<Name>.yaml` holds one more each.
        shapes: IndexMap<String, Shape>,
        /// Its types join those of Magic Modules' product of this name, where `--specs` holds that.
        completes_upstream: Flag,
    }
    no_effect { api_name cai_asset_service client_name package_path }
    not_keys {
        /// In the order of their file names, or of the one file that holds them all.
        resources: Vec<Resource>,
    }
}

impl Product {
    pub fn typing(&self) -> model::Typing {
        match self.typing.map(|named| named.value) {
            Some(Typing::Exact) => model::Typing::Exact,
            Some(Typing::Sdk) | None => model::Typing::Sdk,
        }
    }

    /// The platform that it names, or else the one that its provider implies.
    pub fn platform(&self) -> Platform {
        match (self.platform, &self.provider) {
            (Some(named), _) => named.value,
            (None, Some(provider)) if provider.name.value != "google" => Platform::Plain,
            (None, _) => Platform::Google,
        }
    }

    /// Whether what ships under a folder's name can be meant for this product, and not a namesake.
    /// It is written for the default platform, except in the folder that is named after another,
    /// and for the SDK's typing.
    pub fn takes_built_ins(&self, folder: &str) -> bool {
        let platform = self.platform();
        platform == Platform::Google
            || (platform.to_string() == folder && self.typing() == model::Typing::Sdk)
    }
}

record! {
    ProductVersion("version", unknown: Warning, required: name base_url) {
        /// Which version this is.
        name: Option<Spanned<Version>>,
        /// The address that resources' URLs are relative to.
        base_url: Spanned<String>,
        /// The regional address, with `{{location}}` in it.
        rep_url: Text,
    }
    no_effect { cai_base_url cai_legacy_base_url rpc_address rpc_package }
}

choice! {
    Platform("platform") {
        Google = "google",
        Kubernetes = "kubernetes",
        Plain = "plain",
    }
}

choice! {
    Typing("typing") {
        Sdk = "sdk",
        Exact = "exact",
    }
}

record! {
    Provider("provider", unknown: Error, required: name) {
        /// The start of each type name, and the end of the binary's name.
        name: Spanned<String>,
        /// The source address that configurations require, as `host/namespace/name`.
        address: Text,
    }
}

record! {
    Authentication("authentication", unknown: Error, required: type) {
        /// The scheme. `oauth2` is the client credentials flow.
        r#type: Option<Spanned<AuthenticationType>>,
        /// For `api_key`: the header that carries it.
        header: Text,
        /// For `api_key`: the query parameter that carries it, in place of a header.
        query: Text,
        /// For `api_key` in a header: text that goes before the key.
        prefix: Text,
        /// For `oauth2`: where tokens are issued.
        token_url: Text,
        /// For `oauth2`: the scopes to ask for.
        scopes: Texts,
    }
}

choice! {
    AuthenticationType("authentication type") {
        Bearer = "bearer",
        ApiKey = "api_key",
        Basic = "basic",
        OAuth2 = "oauth2",
    }
}

record! {
    Handwritten("handwritten", unknown: Error) {
        /// Rust paths of resources, from the product's hooks.
        resources: Texts,
        /// Rust paths of data sources, from the product's hooks.
        data_sources: Texts,
        /// Rust paths of actions, from the product's hooks.
        actions: Texts,
        /// Rust paths of ephemeral resources, from the product's hooks.
        ephemeral_resources: Texts,
    }
}

record! {
    /// It has one of `field`, `fields` and `resource`.
Shape("shape", unknown: Error) {
        /// Each parameter's default, by name. A parameter with none needs an argument at every use.
        parameters: IndexMap<String, Json>,
        /// The keys of a field, in whose values `$(name)` stands for a parameter. A field below it
        /// may have `when: $(name)` or `unless: $(name)`, to be there in some uses only.
        field: Option<AnyValue>,
        /// Several fields, which take the place of a use in a list of fields.
        fields: Option<AnyValue>,
        /// The keys of a resource.
        resource: Option<AnyValue>,
    }
}
