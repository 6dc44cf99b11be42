//! A provider: its settings and its types.

use std::process::ExitCode;
use std::sync::Arc;

use tfsmith_protocol::Block;

use crate::catalog::Catalog;
use crate::exact::Exact;
use crate::sdk::{self, Sdk};
use crate::typing::Rules;
use crate::{
    Action, Attribute, Data, DataSource, EphemeralResource, ListResource, Resource, Result, Schema,
    Service, Typing, log,
};

const USUAL_SDK: Sdk = Sdk {
    moves_secret_marks: true,
    respells_plans: false,
};

/// The rules that one provider has for each typing.
#[derive(Clone, Copy)]
pub(crate) struct Typings {
    sdk: &'static Sdk,
}

impl Typings {
    pub const USUAL: Self = Self { sdk: &USUAL_SDK };

    pub fn new<C>(provider: &Provider<C>) -> Self {
        let sdk = Box::leak(Box::new(provider.sdk));
        Self { sdk }
    }

    pub fn of(self, schema: &Schema) -> &'static dyn Rules {
        match schema.typing {
            Typing::Sdk => self.sdk,
            Typing::Exact => &Exact,
        }
    }

    /// Settings have the SDK's typing, as one provider may hold types of both.
    pub fn publish_settings(settings: &[Attribute]) -> Block {
        sdk::publish_settings(settings)
    }
}

type Configure<C> = Box<dyn Fn(&mut Data) -> Result<C> + Send + Sync>;

/// A provider. `C` is what its handlers share, such as an API client.
pub struct Provider<C: 'static> {
    pub(crate) settings: Vec<Attribute>,
    pub(crate) meta: Vec<Attribute>,
    sdk: Sdk,
    pub(crate) configure: Configure<C>,
    pub(crate) resources: Catalog<dyn Resource<C>>,
    pub(crate) data_sources: Catalog<dyn DataSource<C>>,
    pub(crate) lists: Catalog<dyn ListResource<C>>,
    pub(crate) actions: Catalog<dyn Action<C>>,
    pub(crate) ephemeral_resources: Catalog<dyn EphemeralResource<C>>,
}

/// Some of a provider's types.
pub struct Types<C: 'static> {
    /// Resources.
    pub resources: &'static [&'static dyn Resource<C>],
    /// Data sources.
    pub data_sources: &'static [&'static dyn DataSource<C>],
    /// Lists of resources.
    pub lists: &'static [&'static dyn ListResource<C>],
    /// Actions.
    pub actions: &'static [&'static dyn Action<C>],
    /// Ephemeral resources.
    pub ephemeral_resources: &'static [&'static dyn EphemeralResource<C>],
}

impl<C: Send + Sync + 'static> Provider<C> {
    /// A provider whose block has these settings. `configure` reads them, and may warn.
    pub fn new(
        settings: impl Into<Vec<Attribute>>,
        configure: impl Fn(&mut Data) -> Result<C> + Send + Sync + 'static,
    ) -> Self {
        Self {
            settings: settings.into(),
            meta: Vec::new(),
            sdk: USUAL_SDK,
            configure: Box::new(configure),
            resources: Catalog::new("resource", |own| own.name()),
            data_sources: Catalog::new("data source", |own| own.name()),
            lists: Catalog::new("list of", |own| own.schema().name),
            actions: Catalog::new("action", |own| own.schema().name),
            ephemeral_resources: Catalog::new("ephemeral resource", |own| own.schema().name),
        }
    }

    /// Accepts these attributes in a module's `provider_meta` block.
    #[must_use]
    pub fn meta(mut self, attributes: impl Into<Vec<Attribute>>) -> Self {
        self.meta = attributes.into();
        self
    }

    /// Publishes schemas as the Go SDK does, for a provider that stands in for one built on it.
    /// Terraform then shows what lies in a sensitive block, and the secrets in a computed one.
    #[must_use]
    pub fn with_sdk_sensitivity(mut self) -> Self {
        self.sdk.moves_secret_marks = false;
        self
    }

    /// Plans null, empty and unknown where the Go SDK does, for the same kind of provider.
    /// An empty collection is then mostly null, and one that holds an unknown is unknown.
    #[must_use]
    pub fn with_sdk_plans(mut self) -> Self {
        self.sdk.respells_plans = true;
        self
    }

    /// Adds resources.
    #[must_use]
    pub fn resources(mut self, resources: &[&'static dyn Resource<C>]) -> Self {
        self.resources.add(resources);
        self
    }

    /// Adds data sources.
    #[must_use]
    pub fn data_sources(mut self, data_sources: &[&'static dyn DataSource<C>]) -> Self {
        self.data_sources.add(data_sources);
        self
    }

    /// Adds lists of resources.
    #[must_use]
    pub fn lists(mut self, lists: &[&'static dyn ListResource<C>]) -> Self {
        self.lists.add(lists);
        self
    }

    /// Adds actions.
    #[must_use]
    pub fn actions(mut self, actions: &[&'static dyn Action<C>]) -> Self {
        self.actions.add(actions);
        self
    }

    /// Adds ephemeral resources.
    #[must_use]
    pub fn ephemeral_resources(
        mut self,
        ephemeral_resources: &[&'static dyn EphemeralResource<C>],
    ) -> Self {
        self.ephemeral_resources.add(ephemeral_resources);
        self
    }

    /// Adds types of every kind, and does not ask for them until one is needed.
    #[must_use]
    pub fn types(mut self, types: impl Fn() -> Types<C> + Copy + Send + Sync + 'static) -> Self {
        self.resources.add_later(move || types().resources);
        self.data_sources.add_later(move || types().data_sources);
        self.lists.add_later(move || types().lists);
        self.actions.add_later(move || types().actions);
        self.ephemeral_resources
            .add_later(move || types().ephemeral_resources);
        self
    }

    /// Serves Terraform until it ends the process. Return the result from `main`.
    pub fn serve(self) -> ExitCode {
        log::start();
        tfsmith_protocol::serve(Arc::new(Service::new(self)))
    }
}
