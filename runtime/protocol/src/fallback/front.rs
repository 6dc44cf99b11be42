//! Gives each of Terraform's calls to the side that serves it.

use std::io;
use std::ops::ControlFlow;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, anyhow, ensure};
use prost::Message;
use tfsmith_model::Value;
use tonic::{Code, Status};
use tracing::level_filters::LevelFilter;

use super::backend::{Backend, Launch};
use super::record::Record;
use super::{replies, values};
use crate::locks::ForeignWrite;
use crate::transport::{Endpoint, Handler, Plugin};
use crate::wire::{Method, Server, Version, convert, messages as wire};
use crate::{Block, Configure, Diagnostic, Emit, Lock, Provider, Subject};

pub struct Front {
    own: Server,
    record: Record,
    backend: Backend,
    /// How often Terraform has asked for a stop.
    stops: AtomicU64,
}

/// Why a call that is the fallback's has no reply from it.
enum Failure {
    /// Terraform would show a status only as "the plugin did not respond".
    Told(Vec<Diagnostic>),
    Status(Status),
}

impl Front {
    /// A front for the binary that the record names. What that prints goes to Terraform's log.
    pub fn launching(provider: Arc<dyn Provider>, record: Record) -> Result<Self> {
        let (program, version) = (record.program.clone(), record.version);
        let launch = move || -> Result<Box<dyn Endpoint>> {
            let advice = "Put it back, or build the provider again with --fallback";
            let path = program
                .find()
                .map_err(|error| anyhow!("{error:#}. {advice}"))?;
            let mut command = Command::new(path);
            if LevelFilter::current() == LevelFilter::OFF {
                // Go's SDK traces every call unless told not to, and Terraform would drop it all.
                command.env("TF_LOG_SDK", "off");
            }
            Ok(Box::new(Plugin::launch(command, &[version], io::stderr())?))
        };
        Self::new(provider, record, Box::new(launch))
    }

    pub fn new(provider: Arc<dyn Provider>, record: Record, launch: Launch) -> Result<Self> {
        let version = Version::from_number(record.version)?;
        Ok(Self {
            own: Server { provider, version },
            backend: Backend::new(launch, version, &record),
            record,
            stops: AtomicU64::new(0),
        })
    }

    pub fn version(&self) -> Version {
        self.own.version
    }

    /// Whether a call is about a type that we serve.
    fn is_own(&self, method: Method, request: &[u8]) -> bool {
        let (record, name) = (&self.record, &type_name(method, request));
        record.serves(match method {
            Method::ValidateResource
            | Method::UpgradeState
            | Method::UpgradeIdentity
            | Method::Read
            | Method::Plan
            | Method::Apply
            | Method::Import
            | Method::GenerateConfig => Subject::Resource(name),
            // The fallback knows which states can become one of a type that both have.
            Method::Move => return record.new_resources.contains(name),
            Method::ValidateDataSource | Method::ReadDataSource => Subject::DataSource(name),
            Method::ValidateList | Method::List => Subject::List(name),
            Method::ValidateAction | Method::PlanAction | Method::InvokeAction => {
                Subject::Action(name)
            }
            Method::ValidateEphemeral
            | Method::OpenEphemeral
            | Method::RenewEphemeral
            | Method::CloseEphemeral => Subject::Ephemeral(name),
            _ => return false,
        })
    }

    fn own_block(&self, subject: Subject) -> Result<Block> {
        let schema = self.own.provider.schema(subject).into_result()?;
        Ok(schema.unwrap_or_default().block)
    }

    fn take_settings(&self, method: Method, request: &[u8]) -> Result<Vec<u8>> {
        let (provider, block) = (&self.own.provider, self.own_block(Subject::Settings)?);
        let split = |sent| convert::read_value(sent).map(|all| values::split_settings(&block, all));
        let reply = if method == Method::Configure {
            let sent = wire::ConfigureRequest::decode(request)?;
            let (config, fallback_settings) = &split(&sent.config)?;
            let outcome = provider.configure(Configure {
                config,
                fallback_settings,
                terraform_version: &sent.terraform_version,
            });
            replies::saying(method, outcome.diagnostics)
        } else {
            let sent = wire::PrepareRequest::decode(request)?;
            let outcome = provider.validate_settings(&split(&sent.config)?.0);
            Message::encode_to_vec(&wire::ValueResponse {
                value: sent.config.clone(),
                diagnostics: convert::diagnostics(outcome.diagnostics),
            })
        };
        self.backend.postpone(method, request);
        Ok(reply)
    }

    fn stop(&self, path: &str) -> Result<Vec<u8>, Failure> {
        self.stops.fetch_add(1, Ordering::SeqCst);
        let mut reply = self.own.call(path, &[])?;
        if let Some(process) = self.backend.running() {
            reply.extend(process.call(path, &[])?);
        }
        Ok(reply)
    }

    /// Passes a call on, and hands each of its replies to `emit`.
    fn forward(&self, method: Method, request: &[u8], emit: Emit<Vec<u8>>) -> Result<(), Failure> {
        let stops = self.stops.load(Ordering::SeqCst);
        let not_stopped = || {
            let is_stopped = self.stops.load(Ordering::SeqCst) != stops;
            ensure!(
                !is_stopped,
                "Terraform asked the provider to stop before this began"
            );
            Ok(())
        };
        let process = self.backend.ready().or_else(|errors| {
            // Ctrl-C kills a process that has yet to ignore it.
            not_stopped()?;
            Err(Failure::Told(errors))
        })?;
        let _turn = (method == Method::Apply)
            .then(|| self.wait_for_turn(request, not_stopped))
            .transpose()?;
        // The fallback stops only what it has begun. What it has opened must still be closed.
        if method != Method::CloseEphemeral {
            not_stopped()?;
        }

        let own_state = self.own_state_in_reply(method, request)?;
        let mut pass = |reply: Vec<u8>| match &own_state {
            None => emit(reply),
            Some(block) => match values::state_for(block, method, &reply) {
                Ok(reply) => emit(reply),
                Err(error) => emit(replies::saying(method, vec![error.into()])),
            },
        };
        let path = method.path(self.version());
        let outcome = if method.streams() {
            process.stream(path, request, &mut pass)
        } else {
            process.call(path, request).map(|reply| _ = pass(reply))
        };
        outcome.map_err(|status| match status.code() {
            Code::Unavailable => Failure::Told(vec![lost(method, &status)]),
            _ => Failure::Status(status),
        })
    }

    fn wait_for_turn(&self, request: &[u8], go_on: impl Fn() -> Result<()>) -> Result<Lock> {
        let request = wire::ApplyRequest::decode(request)?;
        let read = |state| convert::read_value(state).unwrap_or(Value::Unknown);
        let write = ForeignWrite {
            states: [read(&request.prior), read(&request.planned)],
            type_name: request.type_name,
        };
        self.own.provider.locks().admit(write, go_on)
    }

    /// The schema of a type of ours whose state the fallback gives in reply. Ours may have more.
    fn own_state_in_reply(&self, method: Method, request: &[u8]) -> Result<Option<Block>> {
        if !matches!(method, Method::Move | Method::List) {
            return Ok(None);
        }
        let name = type_name(method, request);
        let subject = Subject::Resource(&name);
        (self.record.serves(subject))
            .then(|| self.own_block(subject))
            .transpose()
    }

    fn answer(&self, method: Method, request: &[u8]) -> Result<Vec<u8>, Failure> {
        let path = method.path(self.version());
        match method {
            Method::ValidateSettings | Method::Configure => {
                Ok(self.take_settings(method, request)?)
            }
            Method::Stop => self.stop(path),
            _ if self.is_own(method, request) => Ok(self.own.call(path, request)?),
            _ => {
                let mut whole = Vec::new();
                self.forward(method, request, &mut |reply| {
                    whole = reply;
                    ControlFlow::Continue(())
                })?;
                // A function's reply has no place for a warning.
                if method != Method::CallFunction {
                    whole.extend(replies::saying(method, self.backend.take_warnings()));
                }
                Ok(whole)
            }
        }
    }
}

impl Handler for Front {
    fn streams(&self, path: &str) -> bool {
        Method::at(path, self.version()).is_some_and(Method::streams) || self.own.streams(path)
    }

    fn answers_at_once(&self, path: &str, request: &[u8]) -> bool {
        self.own.answers_at_once(path, request)
            && Method::at(path, self.version()).is_some_and(|method| self.is_own(method, request))
    }
}

impl Endpoint for Front {
    fn call(&self, path: &str, request: &[u8]) -> Result<Vec<u8>, Status> {
        match Method::at(path, self.version()) {
            Some(method) => (self.answer(method, request)).or_else(|failure| failure.reply(method)),
            None => self.own.call(path, request),
        }
    }

    fn stream(&self, path: &str, request: &[u8], emit: Emit<Vec<u8>>) -> Result<(), Status> {
        let method = Method::at(path, self.version());
        let Some(method) = method.filter(|method| !self.is_own(*method, request)) else {
            return self.own.stream(path, request, emit);
        };
        (self.forward(method, request, emit))
            .or_else(|failure| failure.reply(method).map(|last| _ = emit(last)))
    }

    fn close(&self) {
        self.own.close();
        if let Some(process) = self.backend.running() {
            process.close();
        }
    }
}

impl Failure {
    fn reply(self, method: Method) -> Result<Vec<u8>, Status> {
        match self {
            Self::Told(diagnostics) => Ok(replies::saying(method, diagnostics)),
            Self::Status(status) => Err(status),
        }
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Told(vec![error.into()])
    }
}

impl From<Status> for Failure {
    fn from(status: Status) -> Self {
        Self::Status(status)
    }
}

/// Empty for a request that cannot be read, which the fallback then refuses.
fn type_name(method: Method, request: &[u8]) -> String {
    match method {
        Method::Move => wire::MoveRequest::decode(request).map(|request| request.type_name),
        _ => wire::TypeName::decode(request).map(|request| request.type_name),
    }
    .unwrap_or_default()
}

fn lost(method: Method, status: &Status) -> Diagnostic {
    let advice = match method {
        Method::Apply => {
            "The change may have been made, and state keeps what it had. Plan again, and import the object if it was created."
        }
        Method::InvokeAction => "The action may have run.",
        _ => "State was not changed.",
    };
    let detail = format!("{}.\n\n{advice}", status.message());
    Diagnostic::error("The fallback provider stopped answering", detail)
}
