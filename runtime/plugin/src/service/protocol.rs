//! A service as the plugin protocol calls it.

use std::sync::Arc;

use serde_json::Value as Json;
use tfsmith_protocol as protocol;
use tfsmith_protocol::{Emit, Subject};

use crate::diagnostic::attempt;
use crate::provider::Typings;
use crate::{
    ErrorContext, Instance, Locks, Outcome, Planned, Result, Schema, Service, Value, ensure,
    validate,
};

impl<C: Send + Sync + 'static> protocol::Provider for Service<C> {
    fn metadata(&self) -> Outcome<protocol::Metadata> {
        let provider = &self.shared.provider;
        Outcome::success(protocol::Metadata {
            capabilities: protocol::Capabilities {
                schema_optional: true,
                generates_config: true,
                ..Default::default()
            },
            resources: provider.resources.names(),
            data_sources: provider.data_sources.names(),
            lists: provider.lists.names(),
            actions: provider.actions.names(),
            ephemeral_resources: provider.ephemeral_resources.names(),
        })
    }

    fn schema(&self, subject: Subject) -> Outcome<Option<protocol::Schema>> {
        let unversioned = |block| protocol::Schema { version: 0, block };
        let of_type = |schema: &Schema| match subject {
            Subject::List(_) => unversioned(self.publish_arguments(schema)),
            Subject::Action(_) => unversioned(self.publish_action(schema)),
            Subject::Ephemeral(_) => unversioned(self.publish_stateless(schema)),
            _ => protocol::Schema {
                version: (self.typing(schema).first_version() + schema.version).into(),
                block: self.typing(schema).publish(schema),
            },
        };
        let of_settings = |settings| unversioned(Typings::publish_settings(settings));
        let meta = &self.shared.provider.meta;
        attempt(|_| {
            Ok(match subject {
                Subject::Settings => Some(of_settings(self.shared.settings.attributes)),
                Subject::Meta => (!meta.is_empty()).then(|| of_settings(meta)),
                _ => self.schema_of(subject).ok().map(of_type),
            })
        })
    }

    fn identity_schema(&self, type_name: &str) -> Outcome<Option<protocol::IdentitySchema>> {
        let schema = self.resource_schema(type_name);
        let published = |schema: &Schema| schema.published_identity(self.typing(schema));
        Outcome::success(schema.and_then(published))
    }

    fn needs_protocol_6(&self) -> bool {
        let provider = &self.shared.provider;
        let resources = provider.resources.iter().map(|own| own.schema());
        let data_sources = provider.data_sources.iter().map(|own| own.schema());
        let actions = provider.actions.iter().map(|own| own.schema());
        let ephemeral = provider.ephemeral_resources.iter().map(|own| own.schema());
        (resources
            .chain(data_sources)
            .chain(actions)
            .chain(ephemeral))
        .any(|schema| !self.typing(schema).is_legacy())
    }

    fn missing_hooks(&self, subject: Subject) -> &[&str] {
        match subject {
            Subject::Resource(name) | Subject::List(name) => {
                self.resource(name).map_or(&[], |own| own.missing_hooks())
            }
            Subject::DataSource(name) => {
                (self.data_source(name)).map_or(&[], |own| own.missing_hooks())
            }
            Subject::Action(name) => self.action(name).map_or(&[], |own| own.missing_hooks()),
            Subject::Ephemeral(name) => self.ephemeral(name).map_or(&[], |own| own.missing_hooks()),
            Subject::Settings | Subject::Meta => &[],
        }
    }

    fn locks(&self) -> Arc<Locks> {
        Arc::clone(&self.shared.locks)
    }

    fn validate_settings(&self, config: &Value) -> Outcome<()> {
        self.validate_provider(config)
    }

    fn configure(&self, call: protocol::Configure) -> Outcome<()> {
        self.configure_beside(call.config, call.fallback_settings)
    }

    fn validate_resource(&self, call: protocol::Validate) -> Outcome<()> {
        let mut outcome = self.validate(call.type_name, call.config);
        if !call.write_only_allowed
            && let Some(schema) = self.resource_schema(call.type_name)
        {
            let refusals = (self.object(schema, call.config)).map_or(Vec::new(), |config| {
                validate::write_only_values(self.typing(schema), schema.attributes, &config.values)
            });
            outcome.diagnostics.splice(..0, refusals);
        }
        outcome
    }

    fn upgrade_state(&self, stored: protocol::Stored) -> Outcome<Value> {
        match parse(stored) {
            Ok((version, state)) => self.upgrade(stored.type_name, version, state),
            Err(error) => Outcome::failure(error),
        }
    }

    fn upgrade_identity(&self, stored: protocol::Stored) -> Outcome<Value> {
        match parse(stored) {
            Ok((version, json)) => Service::upgrade_identity(self, stored.type_name, version, json),
            Err(error) => Outcome::failure(error),
        }
    }

    fn read_resource(&self, call: protocol::Read) -> Outcome<Instance> {
        self.with_meta(call.meta).read(call.type_name, call.prior)
    }

    fn plan_resource(&self, call: protocol::Plan) -> Outcome<Planned> {
        let mut outcome = self.plan(call.type_name, call.prior, call.config);
        outcome.value.legacy_type_system = self.is_legacy(call.type_name);
        outcome
    }

    fn apply_resource(&self, call: protocol::Apply) -> Outcome<protocol::Applied> {
        let service = self.with_meta(call.meta);
        let outcome = service.apply(call.type_name, &call.unchanged(), call.planned, call.config);
        outcome.map(|instance| protocol::Applied {
            instance,
            legacy_type_system: self.is_legacy(call.type_name),
        })
    }

    fn import_resource(&self, call: protocol::Import) -> Outcome<Vec<protocol::Imported>> {
        (self.import(call.type_name, call.id, call.identity)).map(|instance| {
            Vec::from_iter((!instance.state.is_null()).then(|| protocol::Imported {
                type_name: call.type_name.to_owned(),
                instance,
            }))
        })
    }

    fn generate_config(&self, type_name: &str, state: &Value) -> Outcome<Value> {
        Service::generate_config(self, type_name, state)
    }

    fn validate_arguments(&self, subject: Subject, config: &Value) -> Outcome<()> {
        Service::validate_arguments(self, subject, config)
    }

    fn read_data_source(&self, call: protocol::ReadData) -> Outcome<Value> {
        Service::read_data_source(&self.with_meta(call.meta), call.type_name, call.config)
    }

    fn list(&self, call: protocol::List, emit: Emit<Outcome<protocol::Listed>>) -> Outcome<()> {
        Service::list(self, call, emit)
    }

    fn plan_action(&self, type_name: &str, _config: &Value) -> Outcome<()> {
        Service::plan_action(self, type_name)
    }

    fn invoke_action(&self, type_name: &str, config: &Value, emit: Emit<String>) -> Outcome<()> {
        self.invoke(type_name, config, emit)
    }

    fn open_ephemeral(&self, type_name: &str, config: &Value) -> Outcome<protocol::Opened> {
        self.open(type_name, config)
    }

    fn renew_ephemeral(&self, type_name: &str, private: &[u8]) -> Outcome<protocol::Lease> {
        self.renew(type_name, private)
    }

    fn close_ephemeral(&self, type_name: &str, private: &[u8]) -> Outcome<()> {
        self.close(type_name, private)
    }

    fn stop(&self) -> Outcome<()> {
        Service::stop(self);
        Outcome::default()
    }

    fn end(&self) {
        self.close_all();
    }

    fn checks_at_once(&self) -> bool {
        true
    }
}

impl<C: Send + Sync + 'static> Service<C> {
    fn is_legacy(&self, type_name: &str) -> bool {
        (self.resource_schema(type_name)).is_some_and(|schema| self.typing(schema).is_legacy())
    }
}

/// The version and the JSON of a stored state or identity.
fn parse(stored: protocol::Stored) -> Result<(u32, Json)> {
    ensure!(
        stored.flat.is_empty(),
        "the state of this {} is in the format of Terraform 0.11: refresh it once with the provider that wrote it, under a later Terraform",
        stored.type_name
    );
    // State from before a type had an identity holds none, and Terraform asks all the same.
    let json = match stored.json {
        [] => Json::Null,
        bytes => serde_json::from_slice(bytes).context("the stored state is not JSON")?,
    };
    let version = (stored.version.try_into()).context("the stored state has no valid version")?;
    Ok((version, json))
}
