//! The provider's settings, from its block and from the environment.

pub(crate) mod schema;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use tfsmith_plugin::{ErrorContext, NotKnownYet, Result, Value, bail, ensure, parse_duration};
use tfsmith_rest::Service;

use crate::batching;
use crate::credentials::{Identity, Impersonation, Source};
use crate::links::last_segment;

pub(crate) const DEFAULT_UNIVERSE: &str = "googleapis.com";

const DEFAULT_SCOPES: [&str; 2] = [
    "https://www.googleapis.com/auth/cloud-platform",
    "https://www.googleapis.com/auth/userinfo.email",
];

/// The settings that say who the provider is.
const IDENTITY_SETTINGS: [&str; 7] = [
    "access_token",
    "credentials",
    "external_credentials",
    "impersonate_service_account",
    "impersonate_service_account_delegates",
    "scopes",
    "universe_domain",
];

/// Text is empty where a setting is absent.
pub(crate) struct Settings {
    pub project: String,
    pub region: String,
    pub zone: String,
    pub identity: Identity,
    pub billing: Billing,
    /// As it is set, whether or not `billing` uses it.
    pub billing_project: String,
    pub labels: Labels,
    pub deletion_policy: String,
    pub request_reason: String,
    pub request_timeout: Duration,
    pub poll_interval: Duration,
    /// How long a batch takes further items. None where batching is off.
    pub batch_delay: Option<Duration>,
    pub user_agent_extension: String,
    pub prefer_regional_endpoints: bool,
    /// Custom endpoints, by the service's name.
    pub endpoints: BTreeMap<String, String>,
    /// The settings whose values come only with the apply. Nothing stands in for them.
    pub pending: BTreeSet<String>,
    /// One message for each setting that is given and does nothing.
    pub warnings: Vec<&'static str>,
}

/// The project whose quota a request uses.
#[derive(Debug, PartialEq)]
pub(crate) enum Billing {
    Credentials,
    Resource,
    Project(String),
}

pub(crate) struct Labels {
    pub defaults: BTreeMap<String, Value>,
    pub attribution: Attribution,
}

/// Which resources get the label that marks them as Terraform's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Attribution {
    Never,
    OnCreation,
    Always,
}

/// Where settings come from. The block wins over the environment.
pub(crate) struct Inputs<'a> {
    pub block: &'a Value,
    pub environment: &'a dyn Fn(&str) -> Option<String>,
}

impl Settings {
    /// Fails while a token would be someone else's than the one that the user chose.
    pub fn ensure_identity_known(&self) -> Result<()> {
        self.ensure_known(&IDENTITY_SETTINGS)
    }

    /// Fails while a request would go elsewhere than the user chose.
    pub fn ensure_endpoint_known(&self, service: &Service) -> Result<()> {
        let own = schema::endpoint_setting(service.name);
        self.ensure_known(&[&own, "prefer_regional_endpoints"])
    }

    fn ensure_known(&self, settings: &[&str]) -> Result<()> {
        match settings.iter().find(|name| self.pending.contains(**name)) {
            Some(name) => bail!(NotKnownYet((*name).to_owned())),
            None => Ok(()),
        }
    }
}

impl Inputs<'_> {
    pub fn settings(&self, services: &[&str]) -> Result<Settings> {
        ensure!(
            !(self.flag("prefer_regional_endpoints") && self.flag("prefer_global_endpoints")),
            "set only one of prefer_global_endpoints and prefer_regional_endpoints"
        );
        let project_variables = [
            "GOOGLE_PROJECT",
            "GOOGLE_CLOUD_PROJECT",
            "GCLOUD_PROJECT",
            "CLOUDSDK_CORE_PROJECT",
        ];
        let region_variables = ["GOOGLE_REGION", "GCLOUD_REGION", "CLOUDSDK_COMPUTE_REGION"];
        let zone_variables = ["GOOGLE_ZONE", "GCLOUD_ZONE", "CLOUDSDK_COMPUTE_ZONE"];
        Ok(Settings {
            project: self.text("project", &project_variables),
            region: last_segment(&self.text("region", &region_variables)).to_owned(),
            zone: self.text("zone", &zone_variables),
            identity: self.identity(),
            billing: self.billing()?,
            billing_project: self.billing_project(),
            labels: self.labels()?,
            deletion_policy: self.text("deletion_policy", &[]),
            request_reason: self.text("request_reason", &["CLOUDSDK_CORE_REQUEST_REASON"]),
            request_timeout: self.duration("request_timeout", Duration::from_secs(120))?,
            poll_interval: self.duration("poll_interval", Duration::from_secs(10))?,
            batch_delay: self.batch_delay()?,
            user_agent_extension: self.variable(&["GOOGLE_TERRAFORM_USERAGENT_EXTENSION"]),
            prefer_regional_endpoints: self.flag("prefer_regional_endpoints"),
            endpoints: self.endpoints(services)?,
            pending: self.pending(),
            warnings: self.warnings(),
        })
    }

    fn pending(&self) -> BTreeSet<String> {
        let settings = self.block.entries().iter();
        let unknown = settings.filter(|(_, value)| !value.is_known());
        unknown.map(|(name, _)| name.clone()).collect()
    }

    fn identity(&self) -> Identity {
        let account = self.text(
            "impersonate_service_account",
            &["GOOGLE_IMPERSONATE_SERVICE_ACCOUNT"],
        );
        let source = self.source();
        // External credentials name the account to act as themselves.
        let impersonates = !account.is_empty() && !matches!(source, Source::External { .. });
        let scopes = self.list("scopes");
        Identity {
            source,
            impersonation: impersonates.then(|| Impersonation {
                account,
                delegates: self.list("impersonate_service_account_delegates"),
            }),
            scopes: if scopes.is_empty() {
                DEFAULT_SCOPES.map(str::to_owned).into()
            } else {
                scopes
            },
            universe: given(self.text("universe_domain", &[]))
                .unwrap_or_else(|| DEFAULT_UNIVERSE.to_owned()),
        }
    }

    fn source(&self) -> Source {
        let external = self.block.at("external_credentials.0");
        if !external.is_empty() {
            return Source::External {
                audience: external.at("audience").to_text(),
                account: external.at("service_account_email").to_text(),
                identity_token: external.at("identity_token").to_text(),
            };
        }
        let file_variables = [
            "GOOGLE_CREDENTIALS",
            "GOOGLE_CLOUD_KEYFILE_JSON",
            "GCLOUD_KEYFILE_JSON",
        ];
        given(self.text("access_token", &[]))
            .map(Source::Token)
            .or_else(|| given(self.text("credentials", &[])).map(Source::File))
            .or_else(|| given(self.variable(&["GOOGLE_OAUTH_ACCESS_TOKEN"])).map(Source::Token))
            .or_else(|| given(self.variable(&file_variables)).map(Source::File))
            .unwrap_or_else(|| self.default_source())
    }

    fn default_source(&self) -> Source {
        let (root, folder) = if cfg!(windows) {
            ("APPDATA", "gcloud")
        } else {
            ("HOME", ".config/gcloud")
        };
        let file =
            |root| PathBuf::from_iter([root, folder, "application_default_credentials.json"]);
        Source::Default {
            named: given(self.variable(&["GOOGLE_APPLICATION_CREDENTIALS"])),
            gcloud: given(self.variable(&[root])).as_deref().map(file),
        }
    }

    fn billing_project(&self) -> String {
        self.text("billing_project", &["GOOGLE_BILLING_PROJECT"])
    }

    fn billing(&self) -> Result<Billing> {
        let flag = self.text("user_project_override", &["USER_PROJECT_OVERRIDE"]);
        let project = self.billing_project();
        let (project, otherwise) = match flag.to_lowercase().as_str() {
            "" | "0" | "f" | "false" => (None, Billing::Credentials),
            "1" | "t" | "true" => (given(project), Billing::Resource),
            _ => bail!("USER_PROJECT_OVERRIDE must be true or false, not {flag:?}"),
        };
        let is_pending = ["billing_project", "user_project_override"]
            .iter()
            .any(|setting| !self.block.at(setting).is_known());
        Ok(project
            .or_else(|| {
                given(self.variable(&["GOOGLE_CLOUD_QUOTA_PROJECT"])).filter(|_| !is_pending)
            })
            .map_or(otherwise, Billing::Project))
    }

    fn batch_delay(&self) -> Result<Option<Duration>> {
        if *self.block.at("batching.0.enable_batching") == Value::Bool(false) {
            return Ok(None);
        }
        match given(self.text("batching.0.send_after", &[])) {
            Some(text) => parse_duration(&text).context("cannot read send_after"),
            None => Ok(batching::DEFAULT_DELAY),
        }
        .map(Some)
    }

    fn labels(&self) -> Result<Labels> {
        const STRATEGY: &str = "terraform_attribution_label_addition_strategy";
        let disabled = *self.block.at("add_terraform_attribution_label") == Value::Bool(false);
        let mut defaults = self.block.at("default_labels").entries().clone();
        defaults.retain(|_, value| !value.is_null());
        Ok(Labels {
            defaults,
            attribution: match self.block.at(STRATEGY).as_str() {
                _ if disabled => Attribution::Never,
                "" | "CREATION_ONLY" => Attribution::OnCreation,
                "PROACTIVE" => Attribution::Always,
                other => bail!("{STRATEGY} must be CREATION_ONLY or PROACTIVE, not {other:?}"),
            },
        })
    }

    fn endpoints(&self, services: &[&str]) -> Result<BTreeMap<String, String>> {
        let built_in = BTreeSet::from_iter(services.iter().copied());
        // Hooks also call products that only a fallback has the settings of, and checks.
        let others = self.block.entries().keys();
        let others = others.filter_map(|setting| setting.strip_suffix(schema::ENDPOINT_SUFFIX));
        let mut endpoints = BTreeMap::new();
        for name in built_in.iter().copied().chain(others) {
            let setting = schema::endpoint_setting(name);
            let variable = format!("GOOGLE_{}", setting.to_uppercase());
            if let Some(url) = given(self.text(&setting, &[&variable])) {
                if built_in.contains(name) {
                    schema::endpoint(&url.as_str().into()).context(variable)?;
                }
                endpoints.insert(name.to_owned(), url);
            }
        }
        Ok(endpoints)
    }

    fn warnings(&self) -> Vec<&'static str> {
        let warning = "GOOGLE_API_USE_CLIENT_CERTIFICATE has no effect on generated types: they send no client certificate.";
        let is_given = self.variable(&["GOOGLE_API_USE_CLIENT_CERTIFICATE"]) == "true";
        Vec::from_iter(is_given.then_some(warning))
    }

    fn flag(&self, setting: &str) -> bool {
        self.block.at(setting).as_bool()
    }

    fn duration(&self, setting: &'static str, default: Duration) -> Result<Duration> {
        let Some(text) = given(self.text(setting, &[])) else {
            return Ok(default);
        };
        let duration = parse_duration(&text).with_context(|| format!("cannot read {setting}"))?;
        Ok(if duration.is_zero() {
            default
        } else {
            duration
        })
    }

    fn list(&self, setting: &str) -> Vec<String> {
        let items = self.block.at(setting).items();
        items.iter().map(Value::to_text).collect()
    }

    fn text(&self, setting: &str, variables: &[&str]) -> String {
        match self.block.at(setting) {
            Value::Unknown => String::new(),
            value => given(value.to_text()).unwrap_or_else(|| self.variable(variables)),
        }
    }

    fn variable(&self, names: &[&str]) -> String {
        let value = |name: &&str| (self.environment)(name).and_then(given);
        names.iter().find_map(value).unwrap_or_default()
    }
}

fn given(text: String) -> Option<String> {
    (!text.is_empty()).then_some(text)
}
