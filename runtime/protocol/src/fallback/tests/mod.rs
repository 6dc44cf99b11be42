//! A front between two providers in this process.

mod calls;
mod joining;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use prost::Message;
use tfsmith_model::{Type, Value};
use tonic::Status;

use super::Front;
use super::join::{Joined, join};
use super::program::Program;
use crate::attached::{Attached, Attachment};
use crate::transport::{Endpoint, StoredReplies};
use crate::wire::{Method, Server, Version, convert, messages as wire};
use crate::*;

/// Serves the types that a test gives it, and notes each call.
#[derive(Clone, Default)]
struct Toy {
    settings: Block,
    resources: Vec<(&'static str, Schema)>,
    identity: Option<IdentitySchema>,
    missing_hooks: &'static [&'static str],
    /// Whether each resource's name is also that of a list, an action and an ephemeral resource.
    has_every_kind: bool,
    capabilities: Capabilities,
    /// What it says to the provider block.
    verdict: Vec<Diagnostic>,
    calls: Arc<Mutex<Vec<String>>>,
    locks: Arc<Locks>,
}

fn text(name: &str) -> Attribute {
    Attribute {
        name: name.to_owned(),
        ty: Type::String,
        required: false,
        optional: true,
        computed: false,
        sensitive: false,
        write_only: false,
        has_optional_members: false,
        nested: None,
        docs: Docs::default(),
    }
}

fn block(names: &[&str]) -> Block {
    Block {
        attributes: names.iter().map(|name| text(name)).collect(),
        ..Block::default()
    }
}

fn nested(name: &str, block: Block) -> NestedBlock {
    NestedBlock {
        name: name.to_owned(),
        nesting: Nesting::List,
        min_items: 0,
        max_items: 0,
        block,
    }
}

impl Toy {
    fn new(settings: &[&str], resources: &[(&'static str, &[&str])]) -> Self {
        let schema = |names| Schema {
            version: 0,
            block: block(names),
        };
        let resources = resources.iter().map(|(name, names)| (*name, schema(names)));
        Self {
            settings: block(settings),
            resources: resources.collect(),
            capabilities: Capabilities {
                schema_optional: true,
                ..Capabilities::default()
            },
            ..Self::default()
        }
    }

    fn note<T: Default>(&self, call: &str, subject: &str) -> Outcome<T> {
        lock(&self.calls).push(format!("{call} {subject}").trim().to_owned());
        Outcome::default()
    }

    fn take_calls(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.calls))
    }
}

fn keys(object: &Value) -> String {
    Vec::from_iter(object.entries().keys().cloned()).join(",")
}

impl Provider for Toy {
    fn metadata(&self) -> Outcome<Metadata> {
        let names = Vec::from_iter(self.resources.iter().map(|own| own.0.to_owned()));
        let others = || {
            if self.has_every_kind {
                names.clone()
            } else {
                Vec::new()
            }
        };
        Outcome::success(Metadata {
            lists: others(),
            actions: others(),
            ephemeral_resources: others(),
            capabilities: self.capabilities,
            data_sources: names.clone(),
            resources: names,
        })
    }

    fn schema(&self, subject: Subject) -> Outcome<Option<Schema>> {
        Outcome::success(match subject {
            Subject::Settings => Some(Schema {
                version: 0,
                block: self.settings.clone(),
            }),
            Subject::Meta => None,
            Subject::List(_) | Subject::Action(_) | Subject::Ephemeral(_)
                if !self.has_every_kind =>
            {
                None
            }
            Subject::Resource(name)
            | Subject::DataSource(name)
            | Subject::List(name)
            | Subject::Action(name)
            | Subject::Ephemeral(name) => {
                let found = self.resources.iter().find(|own| own.0 == name);
                found.map(|own| own.1.clone())
            }
        })
    }

    fn identity_schema(&self, _: &str) -> Outcome<Option<IdentitySchema>> {
        Outcome::success(self.identity.clone())
    }

    fn missing_hooks(&self, _: Subject) -> &[&str] {
        self.missing_hooks
    }

    fn locks(&self) -> Arc<Locks> {
        Arc::clone(&self.locks)
    }

    fn validate_settings(&self, config: &Value) -> Outcome<()> {
        self.note("check", &keys(config))
    }

    fn configure(&self, call: Configure) -> Outcome<()> {
        Outcome {
            diagnostics: self.verdict.clone(),
            ..self.note(
                "configure",
                &[call.config, call.fallback_settings].map(keys).join(" "),
            )
        }
    }

    fn validate_resource(&self, call: Validate) -> Outcome<()> {
        self.note("validate", call.type_name)
    }

    fn upgrade_state(&self, stored: Stored) -> Outcome<Value> {
        self.note("upgrade", stored.type_name)
    }

    fn upgrade_identity(&self, stored: Stored) -> Outcome<Value> {
        self.note("identity", stored.type_name)
    }

    fn read_resource(&self, call: Read) -> Outcome<Instance> {
        (self.note("read", call.type_name)).map(|()| call.prior.clone())
    }

    fn plan_resource(&self, call: Plan) -> Outcome<Planned> {
        self.note("plan", call.type_name)
    }

    fn apply_resource(&self, call: Apply) -> Outcome<Applied> {
        self.note("apply", call.type_name)
    }

    fn import_resource(&self, call: Import) -> Outcome<Vec<Imported>> {
        self.note("import", call.type_name)
    }

    fn move_resource(&self, call: Move) -> Outcome<Instance> {
        self.note("move", call.type_name).map(|()| Instance {
            state: Value::map([("name", "moved".into())]),
            ..Instance::default()
        })
    }

    fn generate_config(&self, type_name: &str, _: &Value) -> Outcome<Value> {
        self.note("generate", type_name)
    }

    fn validate_arguments(&self, subject: Subject, _: &Value) -> Outcome<()> {
        let label = subject.to_string();
        let (kind, type_name) = label.split_once('.').unwrap();
        self.note(&format!("validate-{kind}"), type_name)
    }

    fn read_data_source(&self, call: ReadData) -> Outcome<Value> {
        self.note("read-data", call.type_name)
    }

    fn list(&self, call: List, _: Emit<Outcome<Listed>>) -> Outcome<()> {
        self.note("list", call.type_name)
    }

    fn invoke_action(&self, type_name: &str, _: &Value, _: Emit<String>) -> Outcome<()> {
        self.note("invoke", type_name)
    }

    fn close_ephemeral(&self, type_name: &str, _: &[u8]) -> Outcome<()> {
        self.note("close", type_name)
    }

    fn stop(&self) -> Outcome<()> {
        self.note("stop", "")
    }
}

const ECHOED: [Method; 8] = [
    Method::CallFunction,
    Method::ValidateEphemeral,
    Method::OpenEphemeral,
    Method::RenewEphemeral,
    Method::CloseEphemeral,
    Method::ValidateList,
    Method::ValidateAction,
    Method::PlanAction,
];

/// A toy as a fallback. To the [`ECHOED`] calls it replies with the request.
#[derive(Clone)]
struct Remote {
    toy: Toy,
    version: Version,
    is_dead: Arc<AtomicBool>,
}

impl Remote {
    fn new(toy: Toy, version: Version) -> Self {
        let is_dead = Arc::default();
        Self {
            toy,
            version,
            is_dead,
        }
    }

    fn ensure_alive(&self) -> Result<(), Status> {
        if self.is_dead.load(Ordering::SeqCst) {
            return Err(Status::unavailable("it died"));
        }
        Ok(())
    }
}

impl Endpoint for Remote {
    fn call(&self, path: &str, request: &[u8]) -> Result<Vec<u8>, Status> {
        self.ensure_alive()?;
        let server = Server {
            provider: Arc::new(self.toy.clone()),
            version: self.version,
        };
        let is_echoed = Method::at(path, self.version).is_some_and(|own| ECHOED.contains(&own));
        let mut reply = match is_echoed {
            true => request.to_vec(),
            false => server.call(path, request)?,
        };
        if path == Method::Schemas.path(self.version) {
            let _: Outcome<()> = self.toy.note("schemas", "");
            let one = |name: &str| wire::Catalog::from([(name.to_owned(), Vec::new())]);
            reply.extend(Message::encode_to_vec(&wire::SchemaResponse {
                functions: one("shout"),
                ephemeral_resources: one("toy_token"),
                list_resources: one("toy_ball"),
                actions: one("toy_kick"),
                ..Default::default()
            }));
        }
        Ok(reply)
    }

    fn stream(&self, path: &str, request: &[u8], emit: Emit<Vec<u8>>) -> Result<(), Status> {
        let event = if path == Method::List.path(self.version) {
            Message::encode_to_vec(&wire::ListEvent {
                state: convert::value(&Value::map([("name", "found".into())])),
                ..Default::default()
            })
        } else {
            request.to_vec()
        };
        let _ = emit(event.clone());
        self.ensure_alive()?;
        let _ = emit(event);
        Ok(())
    }
}

fn joined(own: &Toy, fallback: &Remote) -> Result<Joined> {
    let client = Client::over(fallback.clone(), fallback.version);
    join(own, &client, Program::default(), &Default::default())
}

#[derive(Clone)]
struct Shared(Arc<Front>, StoredReplies);

impl Shared {
    fn new(own: &Toy, fallback: &Remote) -> Self {
        let Joined {
            record, replies, ..
        } = joined(own, fallback).unwrap();
        fallback.toy.take_calls();
        let mut file = tempfile::tempfile().unwrap();
        let attachment = Attachment::new(record.version, None, replies);
        attachment.append_to(&mut file).unwrap();
        let attached = Attached::to(file).unwrap().unwrap();
        let fallback = fallback.clone();
        let launch = move || -> Result<Box<dyn Endpoint>> {
            let _: Outcome<()> = fallback.toy.note("start", "");
            Ok(Box::new(fallback.clone()))
        };
        let front = Front::new(Arc::new(own.clone()), record, Box::new(launch));
        Self(Arc::new(front.unwrap()), attached.replies().unwrap())
    }

    fn client(&self) -> Client {
        Client::over(self.clone(), self.0.version())
    }

    /// Each reply to a call.
    fn send(&self, method: Method, request: &[u8]) -> Vec<Vec<u8>> {
        let path = method.path(self.0.version());
        if !method.streams() {
            return vec![self.call(path, request).unwrap()];
        }
        let mut replies = Vec::new();
        let mut keep = |reply| {
            replies.push(reply);
            ControlFlow::Continue(())
        };
        self.stream(path, request, &mut keep).unwrap();
        replies
    }
}

impl Endpoint for Shared {
    fn call(&self, path: &str, request: &[u8]) -> Result<Vec<u8>, Status> {
        match self.1.get(path) {
            Some(reply) => Ok(reply.clone().take(u64::MAX)?),
            None => self.0.call(path, request),
        }
    }

    fn stream(&self, path: &str, request: &[u8], emit: Emit<Vec<u8>>) -> Result<(), Status> {
        self.0.stream(path, request, emit)
    }
}
