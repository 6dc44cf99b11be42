//! A provider's operations on values, with no transport.

mod generate;
mod lifecycle;
mod object;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio_util::sync::CancellationToken;

use self::object::Object;
use crate::conform::{self, Source};
use crate::data::Call;
use crate::diagnostic::catch_panic;
use crate::plan::propose;
use crate::private::Private;
use crate::schema::find;
use crate::secrets::Secrets;
use crate::{
    Attribute, Data, DataSource, Diagnostic, ErrorContext, Outcome, Path, Provider, Resource,
    Result, Schema, Value, validate,
};

/// What Terraform keeps of one object. The default stands for no object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Instance {
    /// The attributes, or null if there is no object.
    pub state: Value,
    /// The provider's own notes.
    pub private: Vec<u8>,
    /// The identity, or null.
    pub identity: Value,
}

/// A planned change. There is none if the planned state equals the prior one.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Planned {
    /// What [`Service::apply`] takes. Its state may hold unknowns.
    pub instance: Instance,
    /// The changes that cannot be made in place. If there are any, delete, then plan a create.
    pub requires_replace: Vec<Path>,
}

/// Runs a [`Provider`] as Terraform would. Values that it is given may leave out what is null.
pub struct Service<C: 'static> {
    shared: Arc<Shared<C>>,
    meta: Value,
}

struct Shared<C: 'static> {
    provider: Provider<C>,
    settings: Schema,
    client: Mutex<Option<Arc<C>>>,
    stop: Mutex<CancellationToken>,
}

impl<C: Send + Sync + 'static> Service<C> {
    /// A service that has yet to be configured.
    pub fn new(mut provider: Provider<C>) -> Self {
        let settings = Schema {
            name: "the provider",
            attributes: std::mem::take(&mut provider.settings).leak(),
            ..Schema::EMPTY
        };
        let shared = Shared {
            provider,
            settings,
            client: Mutex::default(),
            stop: Mutex::default(),
        };
        Self {
            shared: Arc::new(shared),
            meta: Value::Null,
        }
    }

    /// The attributes of the provider block.
    pub fn settings(&self) -> &'static [Attribute] {
        self.shared.settings.attributes
    }

    /// The schema of a resource.
    pub fn schema(&self, type_name: &str) -> Option<&'static Schema> {
        Some(self.resource(type_name).ok()?.schema())
    }

    /// The schema of a data source.
    pub fn data_source_schema(&self, type_name: &str) -> Option<&'static Schema> {
        Some(self.data_source(type_name).ok()?.schema())
    }

    /// Checks the provider block.
    pub fn validate_provider(&self, config: &Value) -> Outcome<()> {
        Outcome::of(|diagnostics| {
            let mut config = self.conform_settings(config)?;
            for setting in self.settings() {
                if let (Some(default), None) = (setting.default, setting.deprecated)
                    && config.field(setting.name).is_null()
                {
                    config.put(setting.name, default.into());
                }
            }
            diagnostics.extend(validate::null_items(self.settings(), &config));
            diagnostics.extend(validate::rules(self.settings(), &config));
            Ok(())
        })
    }

    /// Makes the client that the other operations use.
    pub fn configure(&self, config: &Value) -> Outcome<()> {
        Outcome::of(|diagnostics| {
            let schema = &self.shared.settings;
            let config = self.conform_settings(config)?;
            Secrets::in_objects(schema.attributes, [&config]).keep();
            let proposed = propose(schema.attributes, &Value::Null, &config);
            let call = self.call(schema, &Private::default(), "configure");
            let mut data = Data::new(schema, Value::Null, &proposed, config, call);
            let client = data.run(diagnostics, &self.provider().configure)?;
            *lock(&self.shared.client) = Some(Arc::new(client));
            Ok(())
        })
    }

    /// Checks a resource's configuration.
    pub fn validate(&self, type_name: &str, config: &Value) -> Outcome<()> {
        Outcome::of(|diagnostics| {
            let resource = self.resource(type_name)?;
            let config = Object::new(resource.schema(), config)?;
            if let Err(error) = catch_panic(|| resource.validate(&config.values)) {
                let secrets = Secrets::in_objects(resource.schema().attributes, [&config.values]);
                diagnostics.push(secrets.presentable_error(&error).into());
            }
            diagnostics.extend(validate_type(resource.schema(), &config.values));
            Ok(())
        })
    }

    /// Checks a data source's configuration.
    pub fn validate_data_source(&self, type_name: &str, config: &Value) -> Outcome<()> {
        Outcome::of(|diagnostics| {
            let schema = self.data_source(type_name)?.schema();
            let config = Object::new(schema, config)?;
            diagnostics.extend(validate::null_items(schema.attributes, &config.values));
            diagnostics.extend(validate_type(schema, &config.values));
            Ok(())
        })
    }

    /// Reads a data source. If it sets no id, every attribute is null.
    pub fn read_data_source(&self, type_name: &str, config: &Value) -> Outcome<Value> {
        Outcome::of(|diagnostics| {
            let (source, client) = (self.data_source(type_name)?, self.client()?);
            let schema = source.schema();
            let Object {
                values: config,
                timeouts,
            } = Object::new(schema, config)?;
            let proposed = propose(schema.attributes, &Value::Null, &config);
            let call = self.call(schema, &Private::new(schema, &timeouts)?, "read");
            let mut data = Data::new(schema, Value::Null, &proposed, config, call);
            data.run(diagnostics, |data| source.read(&client, data))?;
            let values = match data.id() {
                "" => Object::blank(schema)?,
                _ => data.state(),
            };
            Ok(Object { values, timeouts }.join(schema))
        })
    }

    /// Interrupts the operations that are running. Later ones run as usual.
    pub fn stop(&self) {
        std::mem::take(&mut *lock(&self.shared.stop)).cancel();
    }

    /// The same service, for a module whose `provider_meta` block holds `meta`.
    pub(crate) fn with_meta(&self, meta: Value) -> Self {
        Self {
            shared: Arc::clone(&self.shared),
            meta,
        }
    }

    pub(crate) fn provider(&self) -> &Provider<C> {
        &self.shared.provider
    }

    pub(crate) fn resource(&self, name: &str) -> Result<&'static dyn Resource<C>> {
        let mut resources = self.provider().resources.iter().copied();
        (resources.find(|resource| resource.name() == name))
            .with_context(|| format!("this provider has no resource {name:?}"))
    }

    fn data_source(&self, name: &str) -> Result<&'static dyn DataSource<C>> {
        let mut sources = self.provider().data_sources.iter().copied();
        (sources.find(|source| source.name() == name))
            .with_context(|| format!("this provider has no data source {name:?}"))
    }

    fn client(&self) -> Result<Arc<C>> {
        lock(&self.shared.client)
            .clone()
            .context("the provider has not been configured")
    }

    fn call(&self, schema: &Schema, private: &Private, operation: &str) -> Call {
        tracing::debug!("{}: starting {operation}", schema.name);
        Call {
            timeout: private.timeout(schema, operation),
            stop: lock(&self.shared.stop).clone(),
            meta: self.meta.clone(),
            notes: private.notes(),
            follows_import: private.is_imported(),
        }
    }

    fn conform_settings(&self, config: &Value) -> Result<Value> {
        let config = match config {
            Value::Null => Value::Map(Default::default()),
            config => config.clone(),
        };
        conform::object(self.settings(), config, Source::Terraform)
    }
}

fn validate_type(schema: &Schema, config: &Value) -> Vec<Diagnostic> {
    let mut attributes = schema.attributes.to_vec();
    if find(&attributes, "id").is_none() {
        attributes.push(Attribute::string("id").computed());
    }
    let mut diagnostics = validate::rules(&attributes, config);
    let deprecation =
        |message| Diagnostic::warning(format!("{} is deprecated", schema.name), message);
    diagnostics.extend(schema.deprecated.map(deprecation));
    diagnostics
}

/// No handler runs under these locks, so a panic cannot leave their contents half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
