//! Lays the settings over kubeconfig files or a pod's service account, by kubectl's rules.

use std::net::IpAddr;

use http::Uri;
use kube::Config;
use kube::config::{
    AuthInfo, Cluster, Context, ExecInteractiveMode, Kubeconfig, NamedAuthInfo, NamedCluster,
    NamedContext,
};
use tfsmith_plugin::{ErrorContext, NotKnownYet, Result, bail, ensure};

use super::Settings;

impl Settings {
    /// Where to connect, and as whom. It reads the files as they are now.
    pub fn connection(&self) -> Result<Config> {
        if let Some(setting) = &self.pending {
            bail!(NotKnownYet(setting.clone()));
        }
        let (mut cluster, mut user) = self.choose(self.kubeconfig()?)?;
        if cluster.server.is_none() && self.cluster.server.is_none() {
            (cluster, user) = self.pod().context(
                "no cluster is configured: set host or config_path in the provider block, \
                 or KUBE_HOST or KUBE_CONFIG_PATH",
            )?;
        }
        let mut cluster = overlay_cluster(cluster, self.cluster.clone());
        let proxy = cluster.proxy_url.take().filter(|url| !url.is_empty());
        let mut config = assemble(cluster, overlay_user(user, self.user.clone()))?;

        let is_secure = config.cluster_url.scheme_str() == Some("https");
        if !is_secure {
            config.auth_info = AuthInfo::default();
        }
        if let Some(proxy) = proxy {
            config.proxy_url = Some(proxy.parse().context("the proxy's URL is not valid")?);
        } else if !is_secure || is_loopback(&config.cluster_url) {
            // kube would send these through HTTPS_PROXY too.
            config.proxy_url = None;
        }
        // The engine retries, and knows which requests are safe to repeat.
        config.default_retry = false;
        Ok(config)
    }

    /// One file must exist. Of several, those that do not are passed over.
    fn kubeconfig(&self) -> Result<Kubeconfig> {
        let mut files = (self.files.iter()).filter(|path| self.files.len() == 1 || path.exists());
        files.try_fold(Kubeconfig::default(), |merged, path| {
            let file = Kubeconfig::read_from(path).and_then(|file| merged.merge(file));
            file.map_err(|error| {
                // A parser's message goes on to quote the file, which holds credentials.
                let message = error.to_string();
                let cause = message.lines().next().unwrap_or_default();
                anyhow::anyhow!("cannot use the kubeconfig {}: {cause}", path.display())
            })
        })
    }

    fn choose(&self, file: Kubeconfig) -> Result<(Cluster, AuthInfo)> {
        if self.files.is_empty() {
            return Ok(Default::default());
        }
        let contexts = (file.contexts.into_iter()).map(|entry| (entry.name, entry.context));
        let clusters = (file.clusters.into_iter()).map(|entry| (entry.name, entry.cluster));
        let users = (file.auth_infos.into_iter()).map(|entry| (entry.name, entry.auth_info));
        let context = pick("context", contexts, &self.context, file.current_context)?;
        Ok((
            pick(
                "cluster",
                clusters,
                &self.cluster_name,
                Some(context.cluster),
            )?,
            pick("user", users, &self.user_name, context.user)?,
        ))
    }

    fn pod(&self) -> Option<(Cluster, AuthInfo)> {
        let file = |name| {
            let path = self.service_account.join(name);
            path.exists().then(|| path.display().to_string())
        };
        let cluster = Cluster {
            server: Some(self.pod_server.clone()?),
            certificate_authority: file("ca.crt"),
            ..Cluster::default()
        };
        let user = AuthInfo {
            token_file: Some(file("token")?),
            ..AuthInfo::default()
        };
        Some((cluster, user))
    }
}

/// The entry that a setting names, which must exist, or else the one that the file names.
fn pick<T: Default>(
    what: &str,
    entries: impl Iterator<Item = (String, Option<T>)>,
    setting: &Option<String>,
    otherwise: Option<String>,
) -> Result<T> {
    let wanted = setting.clone().or(otherwise).unwrap_or_default();
    let mut others = Vec::new();
    for (name, entry) in entries {
        if name == wanted {
            return Ok(entry.unwrap_or_default());
        }
        others.push(name);
    }
    ensure!(
        setting.is_none(),
        "the kubeconfig has no {what} {wanted:?}, only {others:?}"
    );
    Ok(T::default())
}

fn overlay_cluster(mut base: Cluster, over: Cluster) -> Cluster {
    if over.insecure_skip_tls_verify.is_some() || over.certificate_authority_data.is_some() {
        base.insecure_skip_tls_verify = over.insecure_skip_tls_verify;
        base.certificate_authority = None;
        base.certificate_authority_data = over.certificate_authority_data;
    }
    if over.server.is_some() || over.tls_server_name.is_some() {
        base.tls_server_name = over.tls_server_name;
    }
    Cluster {
        server: over.server.or(base.server),
        proxy_url: base.proxy_url.or(over.proxy_url),
        ..base
    }
}

fn overlay_user(base: AuthInfo, over: AuthInfo) -> AuthInfo {
    let mut user = AuthInfo {
        auth_provider: base.auth_provider.filter(|_| over.token.is_none()),
        username: over.username.or(base.username),
        password: over.password.or(base.password),
        token: over.token.or(base.token),
        client_certificate_data: over
            .client_certificate_data
            .or(base.client_certificate_data),
        client_key_data: over.client_key_data.or(base.client_key_data),
        exec: over.exec.or(base.exec),
        ..base
    };
    if user.client_certificate_data.is_some() || user.client_certificate.is_some() {
        user.exec = None;
    }
    if let Some(exec) = &mut user.exec {
        // A provider has no terminal. This way the plugin's complaints reach the error message.
        exec.interactive_mode = Some(ExecInteractiveMode::Never);
    }
    user
}

fn assemble(cluster: Cluster, user: AuthInfo) -> Result<Config> {
    let context = Context {
        user: Some(String::new()),
        ..Context::default()
    };
    let kubeconfig = Kubeconfig {
        current_context: Some(String::new()),
        contexts: vec![NamedContext {
            context: Some(context),
            ..NamedContext::default()
        }],
        clusters: vec![NamedCluster {
            cluster: Some(cluster),
            ..NamedCluster::default()
        }],
        auth_infos: vec![NamedAuthInfo {
            auth_info: Some(user),
            ..NamedAuthInfo::default()
        }],
        ..Kubeconfig::default()
    };
    let config = Config::try_from(kubeconfig).context("the cluster's settings are not valid")?;
    ensure!(
        config
            .root_cert
            .as_ref()
            .is_none_or(|roots| !roots.is_empty()),
        "the cluster's CA certificate is not PEM text: if it is in base64, use base64decode()"
    );
    Ok(config)
}

fn is_loopback(url: &Uri) -> bool {
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}
