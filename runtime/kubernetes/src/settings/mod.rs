//! The provider's settings, from its block and the environment.

mod connection;
mod schema;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use kube::config::{AuthInfo, Cluster, ExecConfig};
use regex::Regex;
use tfsmith_plugin::{Result, Value, bail, keep_secret};

use crate::bytes;
pub(crate) use schema::ATTRIBUTES;

/// Where Kubernetes mounts a pod's credentials.
const SERVICE_ACCOUNT: &str = "/var/run/secrets/kubernetes.io/serviceaccount";

/// The settings that a request can do without. To go on without any other might reach another
/// cluster, or act as another user.
const DISPENSABLE: [&str; 3] = ["ignore_annotations", "ignore_labels", "experiments"];

type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

pub(crate) struct Settings {
    /// A setting that requests need, and whose value comes only with the apply.
    pending: Option<String>,
    files: Vec<PathBuf>,
    context: Option<String>,
    cluster_name: Option<String>,
    user_name: Option<String>,
    /// What replaces parts of the kubeconfig's cluster and user.
    cluster: Cluster,
    user: AuthInfo,
    /// The API server's address, where the provider runs in a pod.
    pod_server: Option<String>,
    service_account: PathBuf,
    pub ignored_annotations: Vec<Arc<Regex>>,
    pub ignored_labels: Vec<Arc<Regex>>,
}

struct Inputs<'a> {
    block: &'a Value,
    environment: Environment<'a>,
}

impl Settings {
    pub fn read(block: &Value, environment: Environment) -> Result<Self> {
        let inputs = Inputs { block, environment };
        let (mut cluster, user) = (inputs.cluster()?, inputs.user());
        let expects_tls = (cluster.certificate_authority_data.is_some()
            || user.client_certificate_data.is_some())
            && cluster.insecure_skip_tls_verify.is_none();
        if let Some(host) = cluster.server.as_mut().filter(|host| !host.contains("://")) {
            host.insert_str(0, if expects_tls { "https://" } else { "http://" });
        }
        Ok(Self {
            pending: inputs.pending(),
            files: inputs.files(),
            context: inputs.text("config_context", "KUBE_CTX"),
            cluster_name: inputs.text("config_context_cluster", "KUBE_CTX_CLUSTER"),
            user_name: inputs.text("config_context_auth_info", "KUBE_CTX_AUTH_INFO"),
            cluster,
            user,
            pod_server: inputs.pod_server(),
            service_account: SERVICE_ACCOUNT.into(),
            ignored_annotations: inputs.patterns("ignore_annotations")?,
            ignored_labels: inputs.patterns("ignore_labels")?,
        })
    }
}

impl Inputs<'_> {
    fn pending(&self) -> Option<String> {
        let mut settings = self.block.entries().iter();
        let (name, _) = settings
            .find(|(name, value)| !value.is_known() && !DISPENSABLE.contains(&name.as_str()))?;
        Some(name.clone())
    }

    fn secret(&self, name: &str, variable: &str) -> Option<String> {
        self.text(name, variable).inspect(|text| keep_secret(text))
    }

    fn variable(&self, name: &str) -> Option<String> {
        (self.environment)(name).filter(|text| !text.is_empty())
    }

    /// A setting that is written, even as `""`, hides its variable.
    fn text(&self, name: &str, variable: &str) -> Option<String> {
        match self.block.at(name) {
            Value::Null => self.variable(variable),
            value => Some(value.to_text()).filter(|text| !text.is_empty()),
        }
    }

    /// PEM text, in the form that a kubeconfig has it.
    fn pem(&self, name: &str, variable: &str) -> Option<String> {
        self.text(name, variable).map(bytes::encode)
    }

    fn cluster(&self) -> Result<Cluster> {
        let insecure = match self.text("insecure", "KUBE_INSECURE").as_deref() {
            None | Some("0" | "f" | "F" | "false" | "False" | "FALSE") => None,
            Some("1" | "t" | "T" | "true" | "True" | "TRUE") => Some(true),
            Some(other) => bail!("KUBE_INSECURE must be true or false, not {other:?}"),
        };
        Ok(Cluster {
            server: self.text("host", "KUBE_HOST"),
            insecure_skip_tls_verify: insecure,
            certificate_authority_data: self
                .pem("cluster_ca_certificate", "KUBE_CLUSTER_CA_CERT_DATA"),
            tls_server_name: self.text("tls_server_name", "KUBE_TLS_SERVER_NAME"),
            proxy_url: self.text("proxy_url", "KUBE_PROXY_URL"),
            ..Cluster::default()
        })
    }

    fn user(&self) -> AuthInfo {
        AuthInfo {
            username: self.text("username", "KUBE_USER"),
            password: self.secret("password", "KUBE_PASSWORD").map(Into::into),
            token: self.secret("token", "KUBE_TOKEN").map(Into::into),
            client_certificate_data: self.pem("client_certificate", "KUBE_CLIENT_CERT_DATA"),
            client_key_data: self
                .pem("client_key", "KUBE_CLIENT_KEY_DATA")
                .map(Into::into),
            exec: self.block.at("exec").items().first().map(exec),
            ..AuthInfo::default()
        }
    }

    fn files(&self) -> Vec<PathBuf> {
        let listed = self.block.at("config_paths").items();
        let paths: Vec<PathBuf> = if let Some(path) = self.text("config_path", "KUBE_CONFIG_PATH") {
            vec![path.into()]
        } else if listed.is_empty() {
            let joined = self.variable("KUBE_CONFIG_PATHS");
            joined.iter().flat_map(std::env::split_paths).collect()
        } else {
            listed.iter().map(|path| path.as_str().into()).collect()
        };
        let home = (self.variable("HOME").map(PathBuf::from)).or_else(std::env::home_dir);
        let expand = |path: PathBuf| match (&home, path.strip_prefix("~")) {
            (Some(home), Ok(rest)) => home.join(rest),
            _ => path,
        };
        paths.into_iter().map(expand).collect()
    }

    fn pod_server(&self) -> Option<String> {
        let host = self.variable("KUBERNETES_SERVICE_HOST")?;
        let port = self.variable("KUBERNETES_SERVICE_PORT")?;
        Some(if host.contains(':') {
            format!("https://[{host}]:{port}")
        } else {
            format!("https://{host}:{port}")
        })
    }

    fn patterns(&self, name: &str) -> Result<Vec<Arc<Regex>>> {
        let patterns = self.block.at(name).items().iter();
        patterns
            .filter(|pattern| pattern.is_known() && !pattern.is_null())
            .map(|pattern| tfsmith_rest::regex(pattern.as_str()))
            .collect()
    }
}

fn exec(block: &Value) -> ExecConfig {
    let variable = |(name, value): (&String, &Value)| {
        HashMap::from([
            ("name".to_owned(), name.clone()),
            ("value".to_owned(), value.to_text()),
        ])
    };
    ExecConfig {
        api_version: Some(block.at("api_version").to_text()),
        command: Some(block.at("command").to_text()),
        args: Some(
            block
                .at("args")
                .items()
                .iter()
                .map(Value::to_text)
                .collect(),
        ),
        env: Some(block.at("env").entries().iter().map(variable).collect()),
        ..ExecConfig::default()
    }
}
