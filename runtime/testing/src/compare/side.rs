//! One provider's process, which is started anew after it has crashed or hung.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::process::Command;
use std::time::Duration;
use std::{env, fmt, io};

use anyhow::{Context, Result};
use tfsmith_model::Value;
use tfsmith_protocol::{Block, Client, Provider, Subject};

use crate::driver::{configure, watched};

/// A provider inherits only these, so that it finds none of the user's credentials.
const INHERITED: [&str; 3] = ["PATH", "SYSTEMROOT", "TMPDIR"];

pub(super) type Environment = BTreeMap<&'static str, OsString>;

pub(super) struct Side<'a> {
    pub binary: &'a str,
    pub environment: Environment,
    pub needs: &'a Needs,
    pub settings: Value,
    pub patience: Duration,
    pub client: Option<Client>,
}

/// What a provider needs before its first call.
pub(super) struct Needs {
    /// The schema of its provider block.
    pub settings: Block,
    asked_for_schemas: bool,
}

/// Why a call has no answer.
#[derive(Debug, PartialEq)]
pub(super) enum Breakdown {
    /// With the last words of the process.
    Crashed(String),
    Hung,
}

impl Needs {
    /// Not asked at each start, as terraform-plugin-mux refuses all calls after one for metadata.
    pub fn of(provider: &dyn Provider) -> Result<Self> {
        let schema = provider.schema(Subject::Settings).into_result()?;
        let capabilities = provider.metadata().into_result()?.capabilities;
        Ok(Self {
            settings: schema.unwrap_or_default().block,
            asked_for_schemas: !capabilities.schema_optional,
        })
    }
}

impl Side<'_> {
    /// Makes some calls. An error says that the provider does not start.
    pub fn call<T>(&mut self, calls: impl FnOnce(&Client) -> T) -> Result<Result<T, Breakdown>> {
        let client = match self.client.take() {
            Some(client) => client,
            None => (self.start()).with_context(|| format!("cannot configure {}", self.binary))?,
        };
        let (answer, is_late) = watched(self.patience, || client.close(), || calls(&client));
        Ok(if is_late {
            Err(Breakdown::Hung)
        } else if client.has_ended() {
            let cause = client.stop().into_result().err().map(|own| own.to_string());
            let last_words = cause.as_deref().and_then(|own| own.split_once("): "));
            Err(Breakdown::Crashed(
                last_words.unwrap_or_default().1.to_owned(),
            ))
        } else {
            self.client = Some(client);
            Ok(answer)
        })
    }

    fn start(&self) -> Result<Client> {
        let client = launch(self.binary, &self.environment)?;
        if self.needs.asked_for_schemas {
            client.schema(Subject::Settings).into_result()?;
        }
        configure(&client, &self.needs.settings, &self.settings)?;
        Ok(client)
    }
}

pub(super) fn launch(binary: &str, environment: &Environment) -> Result<Client> {
    let inherited = INHERITED.map(|name| Some((name, env::var_os(name)?)));
    let mut command = Command::new(binary);
    (command.env_clear().envs(inherited.into_iter().flatten())).envs(environment);
    command.env("CHECKPOINT_DISABLE", "1");
    // A provider in Go would spend most of its time on an unread log, on garbage and on idle threads.
    command.envs([("TF_LOG_SDK", "off"), ("GOGC", "400"), ("GOMAXPROCS", "1")]);
    Client::launch(command, io::sink())
}

impl fmt::Display for Breakdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crashed(words) => write!(f, "crashes ({words})"),
            Self::Hung => f.write_str("hangs"),
        }
    }
}
