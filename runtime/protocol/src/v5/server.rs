//! Answers each message with one call of a [`Provider`].

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use anyhow::{Context, Result};
use prost::Message;
use tfsmith_model::Value;
use tonic::Status;

use super::convert::{self, read_identity, read_instance, read_stored, read_value};
use super::{messages as wire, method, schema};
use crate::transport::{Endpoint, Handler, Pace, stdio};
use crate::{
    Apply, Configure, Emit, Import, Imported, Move, Outcome, Plan, Provider, Read, ReadData,
    Subject, Validate,
};

pub struct Server(pub Arc<dyn Provider>);

impl Handler for Server {
    fn pace(&self, path: &str) -> Pace {
        match path {
            stdio::PATH => Pace::Streaming,
            method::VALIDATE_RESOURCE | method::UPGRADE_STATE | method::UPGRADE_IDENTITY
                if self.0.checks_at_once() =>
            {
                Pace::AtOnce
            }
            _ => Pace::Blocking,
        }
    }
}

impl Endpoint for Server {
    fn call(&self, path: &str, request: &[u8]) -> Result<Vec<u8>, Status> {
        let provider = &*self.0;
        match path {
            method::METADATA => answer(request, |wire::Empty {}| Ok(self.metadata())),
            method::SCHEMAS => guarded(|| Ok(self.schemas())),
            method::IDENTITY_SCHEMAS => {
                answer(request, |wire::Empty {}| Ok(self.identity_schemas()))
            }
            method::FUNCTIONS => answer(request, |wire::Empty {}| Ok(wire::Empty {})),
            method::VALIDATE_SETTINGS => answer(request, |r: wire::PrepareRequest| {
                let config = read_value(&r.config)?;
                let outcome = provider.validate_settings(&config);
                Ok(value_response(outcome.map(|()| config)))
            }),
            method::CONFIGURE => answer(request, |r: wire::ConfigureRequest| {
                Ok(report(provider.configure(Configure {
                    config: &read_value(&r.config)?,
                    terraform_version: &r.terraform_version,
                })))
            }),
            method::VALIDATE_RESOURCE => answer(request, |r: wire::ValidateResourceRequest| {
                Ok(report(provider.validate_resource(Validate {
                    type_name: &r.type_name,
                    config: &read_value(&r.config)?,
                    write_only_allowed: r.capabilities.is_some_and(|own| own.write_only_allowed),
                })))
            }),
            method::UPGRADE_STATE => answer(request, |r: wire::UpgradeRequest| {
                // Null state in reply would say that the object is gone.
                r.raw
                    .as_ref()
                    .context("there is no stored state to upgrade")?;
                let stored = read_stored(&r.type_name, r.version, &r.raw);
                Ok(value_response(provider.upgrade_state(stored)))
            }),
            method::UPGRADE_IDENTITY => answer(request, |r: wire::UpgradeRequest| {
                let stored = read_stored(&r.type_name, r.version, &r.raw);
                let Outcome { value, diagnostics } = provider.upgrade_identity(stored);
                Ok(wire::UpgradeIdentityResponse {
                    identity: convert::identity(&value),
                    diagnostics: convert::diagnostics(diagnostics),
                })
            }),
            method::READ => answer(request, |r| self.read(r)),
            method::PLAN => answer(request, |r| self.plan(r)),
            method::APPLY => answer(request, |r| self.apply(r)),
            method::IMPORT => answer(request, |r| self.import(r)),
            method::MOVE => answer(request, |r| Ok(self.move_state(&r))),
            method::GENERATE_CONFIG => answer(request, |r: wire::ValueRequest| {
                let outcome = provider.generate_config(&r.type_name, &read_value(&r.value)?);
                Ok(value_response(outcome))
            }),
            method::VALIDATE_DATA_SOURCE => answer(request, |r: wire::ValueRequest| {
                let config = read_value(&r.value)?;
                Ok(report(provider.validate_data_source(&r.type_name, &config)))
            }),
            method::READ_DATA_SOURCE => answer(request, |r: wire::ValueRequest| {
                Ok(value_response(provider.read_data_source(ReadData {
                    type_name: &r.type_name,
                    config: &read_value(&r.value)?,
                    meta: &read_value(&r.meta)?,
                })))
            }),
            method::STOP => answer(request, |wire::Empty {}| {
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
                self.0.output(&mut |text| emit(stdio::message(text)));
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
        let Outcome { value, diagnostics } = self.0.metadata();
        let named = |type_name| wire::TypeName { type_name };
        wire::MetadataResponse {
            capabilities: convert::capabilities(value.capabilities),
            diagnostics: convert::diagnostics(diagnostics),
            data_sources: value.data_sources.into_iter().map(named).collect(),
            resources: value.resources.into_iter().map(named).collect(),
        }
    }

    /// Messages that follow each other read as one. So each schema is encoded, and then dropped.
    fn schemas(&self) -> Vec<u8> {
        let Outcome { value, diagnostics } = self.0.metadata();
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
            let Outcome { value, diagnostics } = self.0.schema(subject);
            let schema = value.map(schema::schema);
            let mut part = wire::SchemaResponse {
                diagnostics: convert::diagnostics(diagnostics),
                ..Default::default()
            };
            let entry = |name: &str, schema: Option<_>| Some((name.to_owned(), schema?));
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
        let mut metadata = self.0.metadata();
        let schemas = metadata.value.resources.into_iter().filter_map(|name| {
            let Outcome { value, diagnostics } = self.0.identity_schema(&name);
            metadata.diagnostics.extend(diagnostics);
            Some((name, schema::identity(value?)))
        });
        wire::IdentitySchemasResponse {
            schemas: schemas.collect(),
            diagnostics: convert::diagnostics(metadata.diagnostics),
        }
    }

    fn read(&self, request: wire::ReadRequest) -> Result<wire::ReadResponse> {
        let Outcome { value, diagnostics } = self.0.read_resource(Read {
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
        let Outcome { value, diagnostics } = self.0.plan_resource(Plan {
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
        let Outcome { value, diagnostics } = self.0.apply_resource(Apply {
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
        let Outcome { value, diagnostics } = self.0.import_resource(Import {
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
        let Outcome { value, diagnostics } = self.0.move_resource(Move {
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
