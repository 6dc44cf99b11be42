//! A provider's operations on values, with no transport.

mod action;
mod arguments;
mod ephemeral;
mod lifecycle;
mod list;
mod object;
mod protocol;
mod upgrade;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tfsmith_protocol::Subject;
use tokio_util::sync::CancellationToken;

use self::object::Object;
use crate::data::Call;
use crate::diagnostic::{attempt, catch_panic};
use crate::private::Private;
use crate::provider::Typings;
use crate::secrets::Secrets;
use crate::typing::{Rules, Source};
use crate::{
    Action, Data, DataSource, Diagnostic, EphemeralResource, ErrorContext, Exchange, ListResource,
    Locks, Outcome, Presence, Provider, Resource, Result, Schema, Value, bail, validate,
};

/// Runs a [`Provider`] as Terraform would. Values that it is given may leave out what is null.
///
/// It is also a [`tfsmith_protocol::Provider`], which is how Terraform and the test driver call it.
pub struct Service<C: 'static> {
    shared: Arc<Shared<C>>,
    meta: Value,
}

struct Shared<C: 'static> {
    provider: Provider<C>,
    settings: Schema,
    typings: Typings,
    client: Mutex<Option<Arc<C>>>,
    stop: Mutex<CancellationToken>,
    locks: Arc<Locks>,
    /// The type and the private data of each ephemeral resource that is open.
    leases: Mutex<Vec<(String, Vec<u8>)>>,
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
            typings: Typings::new(&provider),
            provider,
            settings,
            client: Mutex::default(),
            stop: Mutex::default(),
            locks: Arc::default(),
            leases: Mutex::default(),
        };
        Self {
            shared: Arc::new(shared),
            meta: Value::Null,
        }
    }

    /// The schema of a resource.
    pub fn resource_schema(&self, type_name: &str) -> Option<&'static Schema> {
        Some(self.resource(type_name).ok()?.schema())
    }

    /// The schema of a data source.
    pub fn data_source_schema(&self, type_name: &str) -> Option<&'static Schema> {
        Some(self.data_source(type_name).ok()?.schema())
    }

    /// The schema of a type of any kind.
    pub fn schema_of(&self, subject: Subject) -> Result<&'static Schema> {
        Ok(match subject {
            Subject::Resource(name) => self.resource(name)?.schema(),
            Subject::DataSource(name) => self.data_source(name)?.schema(),
            Subject::List(name) => self.list_resource(name)?.schema(),
            Subject::Action(name) => self.action(name)?.schema(),
            Subject::Ephemeral(name) => self.ephemeral(name)?.schema(),
            Subject::Settings | Subject::Meta => bail!("{subject} is no type"),
        })
    }

    /// Checks the provider block.
    fn validate_provider(&self, config: &Value) -> Outcome<()> {
        attempt(|diagnostics| {
            let mut config = self.conform_settings(config)?;
            let schema = &self.shared.settings;
            let settings = schema.attributes;
            for setting in settings {
                if let (Some(default), None) = (setting.default, setting.deprecated)
                    && config.field(setting.name).is_null()
                {
                    config.put(setting.name, default.into());
                }
            }
            diagnostics.extend(self.typing(schema).refusals(settings, &config));
            diagnostics.extend(validate::rules(self.typing(schema), settings, &config));
            Ok(())
        })
    }

    /// Makes the client that the other operations use.
    pub fn configure(&self, config: &Value) -> Outcome<()> {
        self.configure_beside(config, &Value::Null)
    }

    fn configure_beside(&self, config: &Value, fallback_settings: &Value) -> Outcome<()> {
        attempt(|diagnostics| {
            let schema = &self.shared.settings;
            let config = self.conform_settings(config)?;
            Secrets::in_objects(schema.attributes, [&config]).keep();
            // This looks at every schema, which only a log is worth.
            if Exchange::is_wanted() {
                for resource in self.shared.provider.resources.iter() {
                    Secrets::keep_names(resource.schema().attributes);
                }
            }
            let proposed = self
                .typing(schema)
                .with_defaults(schema.attributes, &config);
            let call = self.call(schema, &Private::default(), "configure");
            let mut data = Data::new(schema, Value::Null, &proposed, config, call);
            data.fallback_settings = fallback_settings.clone();
            let client = data.run(diagnostics, &self.shared.provider.configure)?;
            *lock(&self.shared.client) = Some(Arc::new(client));
            Ok(())
        })
    }

    /// Checks a resource's configuration.
    pub fn validate(&self, type_name: &str, config: &Value) -> Outcome<()> {
        attempt(|diagnostics| {
            let resource = self.resource(type_name)?;
            let config = self.object(resource.schema(), config)?;
            if let Err(error) = catch_panic(|| resource.validate(&config.values)) {
                let secrets = Secrets::in_objects(resource.schema().attributes, [&config.values]);
                diagnostics.push(secrets.presentable_error(&error).into());
            }
            diagnostics.extend(self.validate_type(resource.schema(), &config.values));
            Ok(())
        })
    }

    /// Reads a data source. If it sets no id, every attribute is null.
    pub fn read_data_source(&self, type_name: &str, config: &Value) -> Outcome<Value> {
        attempt(|diagnostics| {
            let (source, client) = (self.data_source(type_name)?, self.client()?);
            let schema = source.schema();
            let Object {
                values: config,
                timeouts,
            } = self.object(schema, config)?;
            let proposed = self
                .typing(schema)
                .with_defaults(schema.attributes, &config);
            let call = self.call(schema, &Private::new(schema, &timeouts)?, "read");
            let mut data = Data::new(schema, Value::Null, &proposed, config, call);
            data.run(diagnostics, |data| source.read(&client, data))?;
            let values = match data.id() {
                "" => self.object(schema, &Value::Map(Default::default()))?.values,
                _ => data.state(),
            };
            Ok(Object { values, timeouts }.join(self.typing(schema), schema))
        })
    }

    /// Interrupts the operations that are running. Later ones run as usual.
    pub fn stop(&self) {
        std::mem::take(&mut *lock(&self.shared.stop)).cancel();
    }

    /// The same service, for a module whose `provider_meta` block holds `meta`.
    fn with_meta(&self, meta: &Value) -> Self {
        Self {
            shared: Arc::clone(&self.shared),
            meta: meta.clone(),
        }
    }

    fn typing(&self, schema: &Schema) -> &'static dyn Rules {
        self.shared.typings.of(schema)
    }

    fn resource(&self, name: &str) -> Result<&'static dyn Resource<C>> {
        self.shared.provider.resources.get(name)
    }

    fn data_source(&self, name: &str) -> Result<&'static dyn DataSource<C>> {
        self.shared.provider.data_sources.get(name)
    }

    fn list_resource(&self, name: &str) -> Result<&'static dyn ListResource<C>> {
        self.shared.provider.lists.get(name)
    }

    fn action(&self, name: &str) -> Result<&'static dyn Action<C>> {
        self.shared.provider.actions.get(name)
    }

    fn ephemeral(&self, name: &str) -> Result<&'static dyn EphemeralResource<C>> {
        self.shared.provider.ephemeral_resources.get(name)
    }

    /// A configuration, plan or state from Terraform.
    fn object(&self, schema: &Schema, whole: &Value) -> Result<Object> {
        Object::split(
            self.typing(schema),
            schema,
            whole.clone(),
            Source::Terraform,
        )
    }

    fn client(&self) -> Result<Arc<C>> {
        lock(&self.shared.client)
            .clone()
            .context("the provider has not been configured")
    }

    fn call(&self, schema: &Schema, private: &Private, operation: &str) -> Call {
        tracing::debug!("{}: starting {operation}", schema.name);
        Call {
            typing: self.typing(schema),
            timeout: private.timeout(schema, operation),
            stop: lock(&self.shared.stop).clone(),
            locks: Arc::clone(&self.shared.locks),
            meta: self.meta.clone(),
            notes: private.notes(),
            follows_import: private.is_imported(),
            follows_import_by_identity: private.is_imported_by_identity(),
            progress: None,
        }
    }

    fn conform_settings(&self, config: &Value) -> Result<Value> {
        let config = match config {
            Value::Null => Value::Map(Default::default()),
            config => config.clone(),
        };
        let schema = &self.shared.settings;
        self.typing(schema)
            .conform_object(schema.attributes, config, Source::Terraform)
    }

    fn validate_type(&self, schema: &Schema, config: &Value) -> Vec<Diagnostic> {
        let mut attributes = self.typing(schema).attributes(schema);
        // What every type gets is not for users to set, however it is published.
        for added in &mut attributes[schema.attributes.len()..] {
            added.presence = Presence::Computed;
        }
        let mut diagnostics = validate::rules(self.typing(schema), &attributes, config);
        let deprecation =
            |message| Diagnostic::warning(format!("{} is deprecated", schema.name), message);
        diagnostics.extend(schema.deprecated.map(deprecation));
        diagnostics
    }
}

/// No handler runs under these locks, so a panic cannot leave their contents half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
