//! The calls that Terraform makes to a provider for one resource, in the order that it makes them.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tfsmith_model::{Type, Value};
use tfsmith_protocol::{
    Apply, Block, Configure, Import, Instance, Outcome, Plan, Planned, Provider, Read, ReadData,
    Subject, Validate,
};

use super::config::{arguments, proposal};

/// The mock answers at once, so a call that lasts this long waits for what will never come.
const PATIENCE: Duration = Duration::from_secs(30);
/// The first release that has all that the driver uses.
const TERRAFORM_VERSION: &str = "1.12.0";

pub(super) struct Terraform<'a> {
    provider: &'a dyn Provider,
    type_name: &'a str,
    block: Block,
    /// The type of the resource's state.
    pub ty: Type,
}

pub(super) enum ImportBy<'a> {
    Id(&'a str),
    Identity(&'a Value),
}

pub(super) fn exists(instance: &Instance) -> bool {
    !instance.state.is_null()
}

pub(super) fn id(instance: &Instance) -> String {
    instance.state.field("id").to_text()
}

impl<'a> Terraform<'a> {
    pub fn start(provider: &'a dyn Provider, type_name: &'a str, settings: &Value) -> Result<Self> {
        let block = published(provider, Subject::Resource(type_name))?;
        let config = &completed(&published(provider, Subject::Settings)?, settings);
        provider.validate_settings(config).into_result()?;
        let configure = Configure {
            fallback_settings: &Value::Null,
            config,
            terraform_version: TERRAFORM_VERSION,
        };
        provider.configure(configure).into_result()?;
        Ok(Self {
            provider,
            type_name,
            ty: block.ty(),
            block,
        })
    }

    pub fn has_identity(&self) -> Result<bool> {
        let schema = self.provider.identity_schema(self.type_name);
        Ok(schema.into_result()?.is_some())
    }

    pub fn validate(&self, config: &Value) -> Result<()> {
        let validate = Validate {
            type_name: self.type_name,
            config: &completed(&self.block, config),
            write_only_allowed: true,
        };
        self.provider.validate_resource(validate).into_result()
    }

    pub fn plan(&self, prior: &Instance, config: &Value) -> Result<Planned> {
        let config = &completed(&self.block, config);
        self.watched(|| {
            self.provider.plan_resource(Plan {
                type_name: self.type_name,
                prior,
                config,
                proposed: &|| Ok(proposal(&self.block, &prior.state, config)),
                meta: &Value::Null,
            })
        })
    }

    /// Applies a plan that replaces nothing.
    pub fn apply(&self, prior: &Instance, plan: &Planned, config: &Value) -> Result<Instance> {
        if plan.instance.state == prior.state {
            return Ok(prior.clone());
        }
        let apply = Apply {
            type_name: self.type_name,
            prior: &prior.state,
            planned: &plan.instance,
            config: &completed(&self.block, config),
            meta: &Value::Null,
        };
        let applied = self.watched(|| self.provider.apply_resource(apply));
        let applied = applied.context("apply")?.instance;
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
        let read = Read {
            type_name: self.type_name,
            prior: instance,
            meta: &Value::Null,
        };
        self.watched(|| self.provider.read_resource(read))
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
        let import = Import {
            type_name: self.type_name,
            id,
            identity,
        };
        let imported = self.watched(|| self.provider.import_resource(import))?;
        let own = (imported.iter()).find(|object| object.type_name == self.type_name);
        self.refresh(&own.context("it finds no object")?.instance)
    }

    /// Reads a data source with the arguments that a resource's state has values for.
    pub fn look_up(&self, type_name: &str, state: &Value) -> Result<Value> {
        let block = published(self.provider, Subject::DataSource(type_name))?;
        let config = &completed(&block, &arguments(&block, state));
        (self.provider.validate_data_source(type_name, config)).into_result()?;
        let read = ReadData {
            type_name,
            config,
            meta: &Value::Null,
        };
        self.watched(|| self.provider.read_data_source(read))
    }

    fn watched<T>(&self, call: impl FnOnce() -> Outcome<T>) -> Result<T> {
        let (working, watch) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                if watch.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                    eprintln!("Stopping the provider, which is still waiting after {PATIENCE:?}.");
                    if let Err(error) = self.provider.stop().into_result() {
                        eprintln!("It does not stop: {error}");
                    }
                }
            });
            let _working = working;
            call().into_result()
        })
    }
}

fn published(provider: &dyn Provider, subject: Subject) -> Result<Block> {
    let schema = provider.schema(subject).into_result()?;
    Ok(schema.context("the provider lacks it")?.block)
}

fn completed(block: &Block, config: &Value) -> Value {
    let mut config = config.clone();
    block.complete(&mut config);
    config
}
