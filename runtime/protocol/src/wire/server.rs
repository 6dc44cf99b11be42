//! Answers each message with one call of a [`Provider`].

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use anyhow::{Context, Result};
use prost::Message;
use tfsmith_model::Value;
use tonic::Status;

use super::convert::{self, read_identity, read_instance, read_stored, read_value};
use super::{Method, Version, messages as wire, schema};
use crate::transport::{Endpoint, Handler, stdio};
use crate::{
    Apply, Configure, Emit, Import, Imported, Move, Outcome, Plan, Provider, Read, ReadData,
    Subject, Validate,
};

pub struct Server {
    pub provider: Arc<dyn Provider>,
    pub version: Version,
}

impl Handler for Server {
    fn streams(&self, path: &str) -> bool {
        path == stdio::PATH
    }

    fn answers_at_once(&self, path: &str, _request: &[u8]) -> bool {
        use Method::{UpgradeIdentity, UpgradeState, ValidateResource};

        let method = Method::at(path, self.version);
        matches!(
            method,
            Some(ValidateResource | UpgradeState | UpgradeIdentity)
        ) && self.provider.checks_at_once()
    }
}

impl Endpoint for Server {
    fn call(&self, path: &str, request: &[u8]) -> Result<Vec<u8>, Status> {
        let provider = &*self.provider;
        match Method::at(path, self.version).ok_or_else(|| Status::unimplemented(path))? {
            Method::Metadata => answer(request, |wire::Empty {}| Ok(self.metadata())),
            Method::Schemas => guarded(|| Ok(self.schemas())),
            Method::IdentitySchemas => {
                answer(request, |wire::Empty {}| Ok(self.identity_schemas()))
            }
            Method::Functions => answer(request, |wire::Empty {}| Ok(wire::Empty {})),
            Method::ValidateSettings => answer(request, |r: wire::PrepareRequest| {
                let config = read_value(&r.config)?;
                let outcome = provider.validate_settings(&config);
                Ok(value_response(outcome.map(|()| config)))
            }),
            Method::Configure => answer(request, |r: wire::ConfigureRequest| {
                Ok(report(provider.configure(Configure {
                    config: &read_value(&r.config)?,
                    fallback_settings: &Value::Null,
                    terraform_version: &r.terraform_version,
                })))
            }),
            Method::ValidateResource => answer(request, |r: wire::ValidateResourceRequest| {
                Ok(report(provider.validate_resource(Validate {
                    type_name: &r.type_name,
                    config: &read_value(&r.config)?,
                    write_only_allowed: r.capabilities.is_some_and(|own| own.write_only_allowed),
                })))
            }),
            Method::UpgradeState => answer(request, |r: wire::UpgradeRequest| {
                // Null state in reply would say that the object is gone.
                r.raw
                    .as_ref()
                    .context("there is no stored state to upgrade")?;
                let stored = read_stored(&r.type_name, r.version, &r.raw);
                Ok(value_response(provider.upgrade_state(stored)))
            }),
            Method::UpgradeIdentity => answer(request, |r: wire::UpgradeRequest| {
                let stored = read_stored(&r.type_name, r.version, &r.raw);
                let Outcome { value, diagnostics } = provider.upgrade_identity(stored);
                Ok(wire::UpgradeIdentityResponse {
                    identity: convert::identity(&value),
                    diagnostics: convert::diagnostics(diagnostics),
                })
            }),
            Method::Read => answer(request, |r| self.read(r)),
            Method::Plan => answer(request, |r| self.plan(r)),
            Method::Apply => answer(request, |r| self.apply(r)),
            Method::Import => answer(request, |r| self.import(r)),
            Method::Move => answer(request, |r| Ok(self.move_state(&r))),
            Method::GenerateConfig => answer(request, |r: wire::ValueRequest| {
                let outcome = provider.generate_config(&r.type_name, &read_value(&r.value)?);
                Ok(value_response(outcome))
            }),
            Method::ValidateDataSource => answer(request, |r: wire::ValueRequest| {
                let config = read_value(&r.value)?;
                Ok(report(provider.validate_data_source(&r.type_name, &config)))
            }),
            Method::ReadDataSource => answer(request, |r: wire::ValueRequest| {
                Ok(value_response(provider.read_data_source(ReadData {
                    type_name: &r.type_name,
                    config: &read_value(&r.value)?,
                    meta: &read_value(&r.meta)?,
                })))
            }),
            Method::Stop => answer(request, |wire::Empty {}| {
                let error = provider.stop().into_result().err();
                Ok(wire::StopResponse {
                    error: error.map(|error| error.to_string()).unwrap_or_default(),
                })
            }),
            _ => Err(Status::unimplemented(path)),
        }
    }

    fn stream(&self, path: &str, _request: &[u8], emit: Emit<Vec<u8>>) -> Result<(), Status> {
        match path {
            stdio::PATH => guarded(|| {
                self.provider.output(&mut |text| emit(stdio::message(text)));
                Ok(())
            }),
            _ => Err(Status::unimplemented(path)),
        }
    }
}

fn answer<Q: Message + Default, R: Message>(
    request: &[u8],
    call: impl FnOnce(Q) -> Result<R>,
) -> Result<Vec<u8>, Status> {
    guarded(|| Ok(call(Q::decode(request)?)?.encode_to_vec()))
}

/// An error here is a request that cannot be read. A provider's own errors are diagnostics.
fn guarded<T>(call: impl FnOnce() -> Result<T>) -> Result<T, Status> {
    // A panic's message may quote a secret.
    panic::catch_unwind(AssertUnwindSafe(call))
        .map_err(|_| Status::internal("the provider panicked, which is a bug in it"))?
        .map_err(|error| Status::invalid_argument(format!("{error:#}")))
}

impl Server {
    fn metadata(&self) -> wire::MetadataResponse {
        let Outcome { value, diagnostics } = self.provider.metadata();
        let named = |type_name| wire::TypeName { type_name };
        wire::MetadataResponse {
            capabilities: convert::capabilities(value.capabilities),
            diagnostics: convert::diagnostics(diagnostics),
            data_sources: value.data_sources.into_iter().map(named).collect(),
            resources: value.resources.into_iter().map(named).collect(),
            ..Default::default()
        }
    }

    /// Messages that follow each other read as one. So each schema is encoded, and then dropped.
    fn schemas(&self) -> Vec<u8> {
        let Outcome { value, diagnostics } = self.provider.metadata();
        let head = wire::SchemaResponse {
            capabilities: convert::capabilities(value.capabilities),
            diagnostics: convert::diagnostics(diagnostics),
            ..Default::default()
        };
        let mut encoded = head.encode_to_vec();
        let subjects = ([Subject::Settings, Subject::Meta].into_iter())
            .chain(value.resources.iter().map(|name| Subject::Resource(name)))
            .chain((value.data_sources.iter()).map(|name| Subject::DataSource(name)));
        for subject in subjects {
            let Outcome { value, diagnostics } = self.provider.schema(subject);
            let schema = value.map(|own| schema::schema(own, self.version));
            let mut part = wire::SchemaResponse {
                diagnostics: convert::diagnostics(diagnostics),
                ..Default::default()
            };
            let entry = |name: &str, schema: Option<wire::Schema>| {
                Some((name.to_owned(), schema?.encode_to_vec()))
            };
            match subject {
                Subject::Settings => part.provider = schema,
                Subject::Meta => part.provider_meta = schema,
                Subject::Resource(name) => part.resources.extend(entry(name, schema)),
                Subject::DataSource(name) => part.data_sources.extend(entry(name, schema)),
            }
            encoded.extend(part.encode_to_vec());
        }
        encoded
    }

    fn identity_schemas(&self) -> wire::IdentitySchemasResponse {
        let mut metadata = self.provider.metadata();
        let schemas = metadata.value.resources.into_iter().filter_map(|name| {
            let Outcome { value, diagnostics } = self.provider.identity_schema(&name);
            metadata.diagnostics.extend(diagnostics);
            Some((name, schema::identity(value?)))
        });
        wire::IdentitySchemasResponse {
            schemas: schemas.collect(),
            diagnostics: convert::diagnostics(metadata.diagnostics),
        }
    }

    fn read(&self, request: wire::ReadRequest) -> Result<wire::ReadResponse> {
        let Outcome { value, diagnostics } = self.provider.read_resource(Read {
            type_name: &request.type_name,
            prior: &read_instance(request.state, request.private, request.identity)?,
            meta: &read_value(&request.meta)?,
        });
        Ok(wire::ReadResponse {
            state: convert::value(&value.state),
            diagnostics: convert::diagnostics(diagnostics),
            private: value.private,
            identity: convert::identity(&value.identity),
        })
    }

    fn plan(&self, request: wire::PlanRequest) -> Result<wire::PlanResponse> {
        let Outcome { value, diagnostics } = self.provider.plan_resource(Plan {
            type_name: &request.type_name,
            prior: &read_instance(request.prior, request.private, request.identity)?,
            config: &read_value(&request.config)?,
            proposed: &|| read_value(&request.proposed),
            meta: &read_value(&request.meta)?,
        });
        Ok(wire::PlanResponse {
            planned: convert::value(&value.instance.state),
            requires_replace: (value.requires_replace.into_iter().map(convert::path)).collect(),
            private: value.instance.private,
            diagnostics: convert::diagnostics(diagnostics),
            legacy_type_system: value.legacy_type_system,
            identity: convert::identity(&value.instance.identity),
        })
    }

    fn apply(&self, request: wire::ApplyRequest) -> Result<wire::ApplyResponse> {
        let Outcome { value, diagnostics } = self.provider.apply_resource(Apply {
            type_name: &request.type_name,
            prior: &read_value(&request.prior)?,
            planned: &read_instance(request.planned, request.private, request.identity)?,
            config: &read_value(&request.config)?,
            meta: &read_value(&request.meta)?,
        });
        Ok(wire::ApplyResponse {
            state: convert::value(&value.instance.state),
            private: value.instance.private,
            diagnostics: convert::diagnostics(diagnostics),
            legacy_type_system: value.legacy_type_system,
            identity: convert::identity(&value.instance.identity),
        })
    }

    fn import(&self, request: wire::ImportRequest) -> Result<wire::ImportResponse> {
        let Outcome { value, diagnostics } = self.provider.import_resource(Import {
            type_name: &request.type_name,
            id: &request.id,
            identity: &read_identity(request.identity)?,
        });
        let imported = |object: Imported| wire::Imported {
            type_name: object.type_name,
            state: convert::value(&object.instance.state),
            private: object.instance.private,
            identity: convert::identity(&object.instance.identity),
        };
        Ok(wire::ImportResponse {
            imported: value.into_iter().map(imported).collect(),
            diagnostics: convert::diagnostics(diagnostics),
        })
    }

    fn move_state(&self, request: &wire::MoveRequest) -> wire::MoveResponse {
        let source = &request.source_type_name;
        let Outcome { value, diagnostics } = self.provider.move_resource(Move {
            type_name: &request.type_name,
            source_provider: &request.source_provider,
            state: read_stored(source, request.version, &request.state),
            identity: read_stored(source, request.identity_version, &request.identity),
            private: &request.private,
        });
        wire::MoveResponse {
            state: convert::optional(&value.state),
            diagnostics: convert::diagnostics(diagnostics),
            private: value.private,
            identity: convert::identity(&value.identity),
        }
    }
}

fn report(outcome: Outcome<()>) -> wire::DiagnosticsResponse {
    wire::DiagnosticsResponse {
        diagnostics: convert::diagnostics(outcome.diagnostics),
    }
}

fn value_response(outcome: Outcome<Value>) -> wire::ValueResponse {
    wire::ValueResponse {
        value: convert::value(&outcome.value),
        diagnostics: convert::diagnostics(outcome.diagnostics),
    }
}
