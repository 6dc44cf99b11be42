//! The generated tests: they play Terraform's part, with a provider that talks to the mock.

mod compare;
mod imports;
mod lifecycle;
mod run;
mod terraform;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use tfsmith_plugin::Provider;

use crate::case::Case;
use crate::{Api, Mock};
use run::Run;
use terraform::Terraform;

/// The tests of one product. Each takes a resource's type name, and panics with what went wrong.
pub struct Suite<C: 'static> {
    api: &'static str,
    cases: &'static str,
    provider: fn() -> Provider<C>,
    parsed: OnceLock<(Api, BTreeMap<String, Case>)>,
}

impl<C: Send + Sync + 'static> Suite<C> {
    /// Takes the texts of `api.json` and `cases.json`, and what makes a provider of the product.
    pub const fn new(
        api: &'static str,
        cases: &'static str,
        provider: fn() -> Provider<C>,
    ) -> Self {
        Self {
            api,
            cases,
            provider,
            parsed: OnceLock::new(),
        }
    }

    /// The schema keeps the rules that Terraform and the runtime rely on.
    #[track_caller]
    pub fn schema(&self, resource: &str) {
        let checked = Terraform::check_schema((self.provider)(), resource);
        report(resource, checked.context("schema"));
    }

    /// Each of several configurations comes back from the API as it was sent: the least one, one
    /// with empty blocks, the fullest, and those that set what that one could not.
    #[track_caller]
    pub fn round_trip(&self, resource: &str) {
        report(resource, self.run(resource, |run| run.round_trips()));
    }

    /// Create, import, update, drift, replacement, an object that vanished, and destroy.
    #[track_caller]
    pub fn lifecycle(&self, resource: &str) {
        report(resource, self.run(resource, |run| run.lifecycle()));
    }

    fn run(&self, resource: &str, test: impl Fn(&Run<C>) -> Result<()>) -> Result<()> {
        let (api, cases) = match self.parsed.get() {
            Some(parsed) => parsed,
            None => {
                let parsed = (Api::from_json(self.api)?, serde_json::from_str(self.cases)?);
                self.parsed.get_or_init(|| parsed)
            }
        };
        let case = cases.get(resource).context("cases.json lacks it")?;
        let mock = Mock::start(api.only(&case.resource))?;
        let settings = mock.settings().remove(&api.provider).unwrap_or_default();
        let terraform = Terraform::start((self.provider)(), resource, &settings)
            .context("configure the provider")?;
        test(&Run::new(terraform, &mock, case, &settings)).map_err(|error| {
            let requests = mock.requests();
            let last = &requests[requests.len().saturating_sub(4)..];
            let lines: String = (last.iter())
                .map(|request| match &request.body {
                    serde_json::Value::Null => format!("\n  {request}"),
                    body => format!("\n  {request}\n      {:.600}", body.to_string()),
                })
                .collect();
            let heading = if lines.is_empty() {
                ""
            } else {
                "\nThe last requests:"
            };
            anyhow::anyhow!("{error:#}{heading}{lines}")
        })
    }
}

#[track_caller]
fn report(resource: &str, outcome: Result<()>) {
    if let Err(error) = outcome {
        panic!("{resource}: {error:#}");
    }
}
