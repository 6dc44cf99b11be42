//! The fallback's process, which starts for the first call that needs it.

use std::mem;
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result, anyhow};
use prost::Message;

use super::record::Record;
use super::values;
use crate::transport::Endpoint;
use crate::wire::{Method, Version, convert, messages as wire, schema};
use crate::{Diagnostic, Outcome, Path, Severity, lock};

pub type Launch = Box<dyn Fn() -> Result<Box<dyn Endpoint>> + Send + Sync>;

pub struct Backend {
    launch: Launch,
    version: Version,
    settings: wire::Schema,
    schema_optional: bool,
    /// One that failed or died does not start again: it would have lost what it held, such as its locks.
    process: OnceLock<Result<Box<dyn Endpoint>, Diagnostic>>,
    backlog: Mutex<Backlog>,
}

#[derive(Default)]
struct Backlog {
    /// The calls with the provider block that it has yet to get.
    calls: Vec<(Method, Vec<u8>)>,
    /// What it said to the earlier ones.
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl Backend {
    pub fn new(launch: Launch, version: Version, record: &Record) -> Self {
        Self {
            launch,
            version,
            settings: record.settings.clone(),
            schema_optional: record.schema_optional,
            process: OnceLock::new(),
            backlog: Mutex::default(),
        }
    }

    /// Keeps a call with the provider block until the fallback is needed.
    pub fn postpone(&self, method: Method, request: &[u8]) {
        lock(&self.backlog).calls.push((method, request.to_vec()));
    }

    /// The process, if it has started. This never waits.
    pub fn running(&self) -> Option<&dyn Endpoint> {
        self.process.get()?.as_deref().ok()
    }

    /// The process, once it has taken the provider block, or else why it has not.
    pub fn ready(&self) -> Result<&dyn Endpoint, Vec<Diagnostic>> {
        let started = self.process.get_or_init(|| {
            self.start().map_err(|error| {
                let detail = format!("{error:#}.\n\nState was not changed.");
                Diagnostic::error("The fallback provider cannot start", detail)
            })
        });
        let process = started.as_deref().map_err(|error| vec![error.clone()])?;

        let backlog = &mut *lock(&self.backlog);
        for (method, request) in mem::take(&mut backlog.calls) {
            if !backlog.errors.is_empty() {
                break;
            }
            let outcome = (self.hand_over(process, method, &request))
                .context("the fallback provider did not take the provider block");
            for said in outcome.unwrap_or_else(Outcome::failure).diagnostics {
                match said.severity {
                    Severity::Error => backlog.errors.push(about_settings(said)),
                    Severity::Warning => backlog.warnings.push(about_settings(said)),
                }
            }
        }
        if backlog.errors.is_empty() {
            Ok(process)
        } else {
            Err(backlog.errors.clone())
        }
    }

    /// What it warned of in the provider block, once.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        mem::take(&mut lock(&self.backlog).warnings)
    }

    fn start(&self) -> Result<Box<dyn Endpoint>> {
        let process = (self.launch)()?;
        if !self.schema_optional {
            self.call(&*process, Method::Schemas, &[])?;
        }
        Ok(process)
    }

    fn hand_over(
        &self,
        process: &dyn Endpoint,
        method: Method,
        request: &[u8],
    ) -> Result<Outcome<()>> {
        let settings = schema::read_schema(&self.settings, self.version)?;
        let request = values::settings_for(&settings.block, method, request)?;
        let reply = self.call(process, method, &request)?;
        let diagnostics = match method {
            Method::Configure => wire::DiagnosticsResponse::decode(&*reply)?.diagnostics,
            _ => wire::ValueResponse::decode(&*reply)?.diagnostics,
        };
        Ok(convert::read_outcome((), diagnostics))
    }

    fn call(&self, process: &dyn Endpoint, method: Method, request: &[u8]) -> Result<Vec<u8>> {
        (process.call(method.path(self.version), request))
            .map_err(|status| anyhow!("{}", status.message()))
    }
}

/// Terraform shows it at the resource whose call was first, where its path would mislead.
fn about_settings(said: Diagnostic) -> Diagnostic {
    let place = match &*said.path.0 {
        [] => "the provider block".to_owned(),
        _ => format!("`{}` in the provider block", said.path),
    };
    let detail = format!("{}\n\nThis is about {place}.", said.detail);
    Diagnostic {
        detail: detail.trim_start().to_owned(),
        path: Path::default(),
        ..said
    }
}
