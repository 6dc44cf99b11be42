//! The calls that Terraform makes to a provider for one resource, in the order that it makes them.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value as Json;
use tfsmith_plugin::{
    Block, Instance, Outcome, Planned, Presence, Provider, Schema, Service, Type, Value,
};

/// The mock answers at once, so a call that lasts this long waits for what will never come.
const PATIENCE: Duration = Duration::from_secs(30);

pub(super) struct Terraform<C: 'static> {
    service: Service<C>,
    pub schema: Schema,
}

pub(super) enum ImportBy<'a> {
    Id(&'a str),
    Identity(&'a Value),
}

pub(super) fn exists(instance: &Instance) -> bool {
    !instance.state.is_null()
}

pub(super) fn id(instance: &Instance) -> &str {
    instance.state.at("id").as_str()
}

impl<C: Send + Sync + 'static> Terraform<C> {
    pub fn check_schema(provider: Provider<C>, resource: &str) -> Result<()> {
        let service = Service::new(provider);
        service
            .schema(resource)
            .context("the provider lacks it")?
            .check()
    }

    pub fn start(
        provider: Provider<C>,
        resource: &str,
        settings: &BTreeMap<String, Json>,
    ) -> Result<Self> {
        let service = Service::new(provider);
        let schema = *service.schema(resource).context("the provider lacks it")?;
        let settings = Value::from(Json::from_iter(settings.clone()));
        service.validate_provider(&settings).into_result()?;
        service.configure(&settings).into_result()?;
        Ok(Self { service, schema })
    }

    pub fn validate(&self, config: &Value) -> Result<()> {
        self.service
            .validate(self.schema.name, config)
            .into_result()
    }

    pub fn plan(&self, prior: &Instance, config: &Value) -> Result<Planned> {
        self.watched(|| self.service.plan(self.schema.name, prior, config))
    }

    /// Applies a plan that replaces nothing.
    pub fn apply(&self, prior: &Instance, plan: &Planned, config: &Value) -> Result<Instance> {
        if plan.instance.state == prior.state {
            return Ok(prior.clone());
        }
        let apply = || (self.service).apply(self.schema.name, prior, &plan.instance, config);
        let applied = self.watched(apply).context("apply")?;
        ensure!(applied.state.is_known(), "apply: it leaves unknown values");
        ensure!(
            exists(&applied) != config.is_null(),
            "apply: the state is not what was planned"
        );
        Ok(applied)
    }

    pub fn destroy(&self, prior: &Instance) -> Result<()> {
        let plan = self.plan(prior, &Value::Null).context("plan")?;
        self.apply(prior, &plan, &Value::Null).map(drop)
    }

    pub fn refresh(&self, instance: &Instance) -> Result<Instance> {
        self.watched(|| self.service.read(self.schema.name, instance))
    }

    /// A refresh by a provider that has forgotten the create, and so believes "not found" at once.
    pub fn refresh_later(&self, instance: &Instance) -> Result<Instance> {
        self.refresh(&Instance {
            private: Vec::new(),
            ..instance.clone()
        })
    }

    pub fn import(&self, by: ImportBy) -> Result<Instance> {
        let (id, identity) = match by {
            ImportBy::Id(id) => (id, &Value::Null),
            ImportBy::Identity(identity) => ("", identity),
        };
        self.refresh(&self.watched(|| self.service.import(self.schema.name, id, identity))?)
    }

    /// Reads a data source with the arguments that a resource's state has values for.
    pub fn look_up(&self, name: &str, state: &Value) -> Result<Value> {
        let schema = (self.service.data_source_schema(name)).context("the provider lacks it")?;
        let config = arguments(schema.attributes, state);
        self.service
            .validate_data_source(name, &config)
            .into_result()?;
        self.watched(|| self.service.read_data_source(name, &config))
    }

    fn watched<T>(&self, call: impl FnOnce() -> Outcome<T>) -> Result<T> {
        let (working, watch) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                if watch.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                    eprintln!("Stopping the provider, which is still waiting after {PATIENCE:?}.");
                    self.service.stop();
                }
            });
            let _working = working;
            call().into_result()
        })
    }
}

fn arguments(block: Block, state: &Value) -> Value {
    let settable = block
        .iter()
        .filter(|own| own.presence != Presence::Computed);
    Value::map(settable.map(|attribute| {
        let value = state.at(attribute.name);
        let value = match attribute.ty {
            Type::BlockList(block) | Type::BlockSet(block) => Value::List(
                value
                    .items()
                    .iter()
                    .map(|item| arguments(block, item))
                    .collect(),
            ),
            // In a block, state holds "" for text that was never set.
            Type::String if value.is_empty() && attribute.presence != Presence::Required => {
                Value::Null
            }
            _ => value.clone(),
        };
        (attribute.name, value)
    }))
}
