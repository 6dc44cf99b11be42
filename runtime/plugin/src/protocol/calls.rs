//! The calls of the provider service, each as one operation of [`Service`].

use prost::Message;
use tonic::Status;

use super::convert::{self, read_identity, read_instance, read_stored, read_value};
use super::grpc::Handler;
use super::{messages as wire, schema};
use crate::diagnostic::catch_panic;
use crate::{Diagnostic, Instance, Outcome, Result, Service, Value, validate};

pub struct Calls<C: 'static>(pub Service<C>);

impl<C: Send + Sync + 'static> Handler for Calls<C> {
    /// These come for every resource and have no client. A change of thread would cost more than they do.
    fn may_block(&self, method: &str) -> bool {
        !matches!(
            method,
            "ValidateResourceTypeConfig" | "UpgradeResourceState" | "UpgradeResourceIdentity"
        )
    }

    fn call(&self, method: &str, request: &[u8]) -> Result<Vec<u8>, Status> {
        tracing::trace!("received {method}");
        let service = &self.0;
        match method {
            "GetMetadata" => answer(request, |_: wire::Empty| Ok(self.metadata())),
            "GetSchema" => answer(request, |_: wire::Empty| Ok(self.schemas())),
            "GetResourceIdentitySchemas" => {
                answer(request, |_: wire::Empty| Ok(self.identity_schemas()))
            }
            "GetFunctions" => answer(request, |_: wire::Empty| Ok(wire::Empty {})),
            "PrepareProviderConfig" => answer(request, |r: wire::PrepareRequest| {
                let value = read_value(r.config)?;
                let diagnostics = service.validate_provider(&value).diagnostics;
                Ok(value_response(Outcome { value, diagnostics }))
            }),
            "Configure" => answer(request, |r: wire::ConfigureRequest| {
                Ok(report(service.configure(&read_value(r.config)?)))
            }),
            "ValidateResourceTypeConfig" => answer(request, |r| self.validate(r)),
            "ValidateDataSourceConfig" => answer(request, |r: wire::ValueRequest| {
                Ok(report(
                    service.validate_data_source(&r.type_name, &read_value(r.value)?),
                ))
            }),
            "UpgradeResourceState" => answer(request, |r: wire::UpgradeRequest| {
                Ok(value_response(match read_stored(&r) {
                    Ok((version, state)) => service.upgrade(&r.type_name, version, state),
                    Err(error) => Outcome::of(|_| Err(error)),
                }))
            }),
            "UpgradeResourceIdentity" => answer(request, |r| self.upgrade_identity(&r)),
            "ReadResource" => answer(request, |r| self.read(r)),
            "PlanResourceChange" => answer(request, |r| self.plan(r)),
            "ApplyResourceChange" => answer(request, |r| self.apply(r)),
            "ImportResourceState" => answer(request, |r| self.import(r)),
            "GenerateResourceConfig" => answer(request, |r: wire::ValueRequest| {
                Ok(value_response(
                    service.generate_config(&r.type_name, &read_value(r.value)?),
                ))
            }),
            "MoveResourceState" => answer(request, |_: wire::Empty| Ok(refuse_move())),
            "ReadDataSource" => answer(request, |r: wire::ValueRequest| {
                let service = service.with_meta(read_value(r.meta)?);
                Ok(value_response(
                    service.read_data_source(&r.type_name, &read_value(r.value)?),
                ))
            }),
            "Stop" => answer(request, |_: wire::Empty| {
                service.stop();
                Ok(wire::Empty {})
            }),
            _ => Err(Status::unimplemented(method)),
        }
    }
}

/// An error here is a request that cannot be read. An operation's own errors are diagnostics.
fn answer<Q: Message + Default, R: Message>(
    request: &[u8],
    call: impl FnOnce(Q) -> Result<R>,
) -> Result<Vec<u8>, Status> {
    catch_panic(|| Ok(call(Q::decode(request)?)?.encode_to_vec()))
        .map_err(|error| Status::invalid_argument(format!("{error:#}")))
}

const CAPABILITIES: wire::ServerCapabilities = wire::ServerCapabilities {
    get_provider_schema_optional: true,
    generate_resource_config: true,
};

impl<C: Send + Sync + 'static> Calls<C> {
    fn metadata(&self) -> wire::MetadataResponse {
        let provider = self.0.provider();
        let named = |name: &str| wire::TypeName {
            type_name: name.to_owned(),
        };
        wire::MetadataResponse {
            capabilities: Some(CAPABILITIES),
            data_sources: provider
                .data_sources
                .iter()
                .map(|source| named(source.name()))
                .collect(),
            resources: provider
                .resources
                .iter()
                .map(|resource| named(resource.name()))
                .collect(),
        }
    }

    fn schemas(&self) -> wire::SchemaResponse {
        let provider = self.0.provider();
        let entry = |of: &crate::Schema| {
            (
                of.name.to_owned(),
                schema::of_type(of, provider.nested_secrets),
            )
        };
        wire::SchemaResponse {
            provider: Some(schema::of_settings(self.0.settings())),
            resources: provider
                .resources
                .iter()
                .map(|resource| entry(resource.schema()))
                .collect(),
            data_sources: provider
                .data_sources
                .iter()
                .map(|source| entry(source.schema()))
                .collect(),
            provider_meta: (!provider.meta.is_empty()).then(|| schema::of_settings(&provider.meta)),
            capabilities: Some(CAPABILITIES),
        }
    }

    fn identity_schemas(&self) -> wire::IdentitySchemasResponse {
        let schemas = (self.0.provider().resources.iter())
            .map(|resource| resource.schema())
            .filter(|of| !of.identity.is_empty())
            .map(|of| (of.name.to_owned(), schema::of_identity(of)));
        wire::IdentitySchemasResponse {
            schemas: schemas.collect(),
        }
    }

    fn validate(
        &self,
        request: wire::ValidateResourceRequest,
    ) -> Result<wire::DiagnosticsResponse> {
        let config = read_value(request.config)?;
        let mut outcome = self.0.validate(&request.type_name, &config);
        if !request
            .capabilities
            .is_some_and(|client| client.write_only_allowed)
            && let Some(schema) = self.0.schema(&request.type_name)
        {
            outcome
                .diagnostics
                .splice(..0, validate::write_only_values(schema.attributes, &config));
        }
        Ok(report(outcome))
    }

    fn upgrade_identity(
        &self,
        request: &wire::UpgradeRequest,
    ) -> Result<wire::UpgradeIdentityResponse> {
        let (version, identity) = read_stored(request)?;
        let outcome = self
            .0
            .upgrade_identity(&request.type_name, version, identity);
        Ok(wire::UpgradeIdentityResponse {
            identity: convert::identity(outcome.value),
            diagnostics: convert::diagnostics(outcome.diagnostics),
        })
    }

    fn read(&self, request: wire::ReadRequest) -> Result<wire::ReadResponse> {
        let prior = read_instance(request.state, request.private, request.identity)?;
        let service = self.0.with_meta(read_value(request.meta)?);
        let Outcome { value, diagnostics } = service.read(&request.type_name, &prior);
        Ok(wire::ReadResponse {
            state: convert::value(value.state),
            diagnostics: convert::diagnostics(diagnostics),
            private: value.private,
            identity: convert::identity(value.identity),
        })
    }

    fn plan(&self, request: wire::PlanRequest) -> Result<wire::PlanResponse> {
        let prior = read_instance(request.prior, request.private, request.identity)?;
        let Outcome { value, diagnostics } =
            self.0
                .plan(&request.type_name, &prior, &read_value(request.config)?);
        Ok(wire::PlanResponse {
            planned: convert::value(value.instance.state),
            requires_replace: value.requires_replace.iter().map(convert::path).collect(),
            private: value.instance.private,
            diagnostics: convert::diagnostics(diagnostics),
            legacy_type_system: true,
            identity: convert::identity(value.instance.identity),
        })
    }

    fn apply(&self, request: wire::ApplyRequest) -> Result<wire::ApplyResponse> {
        // The request has private data and an identity only as planned, which serve for both.
        let planned = read_instance(request.planned, request.private, request.identity)?;
        let prior = Instance {
            state: read_value(request.prior)?,
            private: planned.private.clone(),
            identity: planned.identity.clone(),
        };
        let config = read_value(request.config)?;
        let service = self.0.with_meta(read_value(request.meta)?);
        let Outcome { value, diagnostics } =
            service.apply(&request.type_name, &prior, &planned, &config);
        Ok(wire::ApplyResponse {
            state: convert::value(value.state),
            private: value.private,
            diagnostics: convert::diagnostics(diagnostics),
            legacy_type_system: true,
            identity: convert::identity(value.identity),
        })
    }

    fn import(&self, request: wire::ImportRequest) -> Result<wire::ImportResponse> {
        let identity = read_identity(request.identity)?;
        let Outcome { value, diagnostics } =
            self.0.import(&request.type_name, &request.id, &identity);
        let imported = (!value.state.is_null()).then(|| wire::Imported {
            type_name: request.type_name,
            state: convert::value(value.state),
            private: value.private,
            identity: convert::identity(value.identity),
        });
        Ok(wire::ImportResponse {
            imported: imported.into_iter().collect(),
            diagnostics: convert::diagnostics(diagnostics),
        })
    }
}

fn refuse_move() -> wire::ValueResponse {
    let detail = "This provider cannot move state from one type to another. Remove the object from state and import it.";
    wire::ValueResponse {
        value: None,
        diagnostics: convert::diagnostics(vec![Diagnostic::error("Cannot move state", detail)]),
    }
}

fn report(outcome: Outcome<()>) -> wire::DiagnosticsResponse {
    wire::DiagnosticsResponse {
        diagnostics: convert::diagnostics(outcome.diagnostics),
    }
}

fn value_response(outcome: Outcome<Value>) -> wire::ValueResponse {
    wire::ValueResponse {
        value: convert::value(outcome.value),
        diagnostics: convert::diagnostics(outcome.diagnostics),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Attribute, Data, IdentityAttribute, Provider, Resource, Schema, Type, bail};

    struct Vault;

    impl Resource<()> for Vault {
        fn schema(&self) -> &Schema {
            const SCHEMA: Schema = Schema {
                name: "toy_vault",
                attributes: &[Attribute::string("key").write_only()],
                identity: &[IdentityAttribute::required("id", Type::String)],
                identity_version: 1,
                ..Schema::EMPTY
            };
            &SCHEMA
        }

        fn create(&self, (): &(), _: &mut Data) -> Result<()> {
            bail!("locked")
        }

        fn read(&self, (): &(), _: &mut Data) -> Result<()> {
            bail!("locked")
        }

        fn delete(&self, (): &(), _: &mut Data) -> Result<()> {
            bail!("locked")
        }
    }

    fn call<R: Message + Default>(method: &str, request: &impl Message) -> R {
        let calls = Calls(Service::new(
            Provider::new([], |_| Ok(())).resources(&[&Vault]),
        ));
        R::decode(&*calls.call(method, &request.encode_to_vec()).unwrap()).unwrap()
    }

    fn upgrade(raw: wire::RawState) -> wire::UpgradeRequest {
        wire::UpgradeRequest {
            type_name: "toy_vault".to_owned(),
            version: 0,
            raw: Some(raw),
        }
    }

    #[test]
    fn state_from_before_identities_upgrades_to_no_identity() {
        let response: wire::UpgradeIdentityResponse =
            call("UpgradeResourceIdentity", &upgrade(Default::default()));
        assert_eq!(response, Default::default());
    }

    #[test]
    fn flat_state_is_refused_with_the_way_out() {
        let raw = wire::RawState {
            flatmap: [("id".to_owned(), "a".to_owned())].into(),
            json: Vec::new(),
        };
        let response: wire::ValueResponse = call("UpgradeResourceState", &upgrade(raw));
        assert!(
            response.diagnostics[0]
                .summary
                .contains("Terraform 0.11: refresh it")
        );
    }

    #[test]
    fn a_write_only_value_needs_a_client_that_will_not_store_it() {
        for (write_only_allowed, errors) in [(true, 0), (false, 1)] {
            let request = wire::ValidateResourceRequest {
                type_name: "toy_vault".to_owned(),
                config: convert::value(Value::map([("key", "k".into())])),
                capabilities: Some(wire::ClientCapabilities { write_only_allowed }),
            };
            let response: wire::DiagnosticsResponse = call("ValidateResourceTypeConfig", &request);
            assert_eq!(response.diagnostics.len(), errors);
        }
    }
}
