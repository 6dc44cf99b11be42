//! What a product's crate exports.

use tfsmith_plugin::{
    Action, DataSource, EphemeralResource, ListResource, Provider, Resource, Types,
};

use crate::Client;

/// One API's types.
#[derive(Clone, Copy)]
pub struct Product {
    /// The API.
    pub service: &'static Service,
    /// Its resources.
    pub resources: &'static [&'static dyn Resource<Client>],
    /// Its data sources.
    pub data_sources: &'static [&'static dyn DataSource<Client>],
    /// The lists of its resources.
    pub lists: &'static [&'static dyn ListResource<Client>],
    /// Its actions.
    pub actions: &'static [&'static dyn Action<Client>],
    /// Its ephemeral resources.
    pub ephemeral_resources: &'static [&'static dyn EphemeralResource<Client>],
}

impl Product {
    /// A provider with this product's types too.
    pub fn added_to(&'static self, provider: Provider<Client>) -> Provider<Client> {
        provider.types(move || Types {
            resources: self.resources,
            data_sources: self.data_sources,
            lists: self.lists,
            actions: self.actions,
            ephemeral_resources: self.ephemeral_resources,
        })
    }
}

/// Where an API lives.
#[derive(Clone, Copy, Debug)]
pub struct Service {
    /// The product's name in snake case, from which a platform names its endpoint setting.
    pub name: &'static str,
    /// What relative URLs start with, unless a setting says otherwise. It may hold placeholders.
    pub base_url: &'static str,
    /// The base URL that keeps requests within one region, for a platform that offers the choice.
    pub regional_url: Option<&'static str>,
    /// The name and the base URL of each further server that some of its resources live on.
    pub servers: &'static [(&'static str, &'static str)],
    /// The major release of the provider that its definitions were written for, if an older one.
    pub release: Option<u32>,
    /// Whether its definitions say only what the API's document does. The engine then learns from
    /// what reads return, whatever the platform.
    pub imported: bool,
}

impl Service {
    /// A service with no name and no URL.
    pub const DEFAULT: Self = Self {
        name: "",
        base_url: "",
        regional_url: None,
        servers: &[],
        release: None,
        imported: false,
    };
}
