//! How requests to a plain API are sent.

use std::collections::HashMap;
use std::time::Duration;

use tfsmith_plugin::{ErrorContext, NotKnownYet, Result, bail, ensure, parse_duration};
use tfsmith_rest::{
    ApiError, Context, Method, Patience, Platform, Request, Response, Service, Transport,
};
use url::Url;

use crate::authentication::Credentials;
use crate::settings::{CA_CERTIFICATE, ENDPOINT, ENDPOINTS, HEADERS, REQUEST_TIMEOUT, Source};

/// How long after a create a 404 may still come from a replica that is behind.
const REPLICATION: Duration = Duration::from_secs(15);

pub(crate) struct Plain {
    transport: Transport,
    request_timeout: Duration,
    pending: Option<String>,
    endpoint: Option<String>,
    /// Those of single servers, by name.
    endpoints: HashMap<&'static str, String>,
    endpoint_advice: String,
    /// Holds the headers that every request gets.
    common: Request,
    credentials: Credentials,
}

impl Plain {
    pub fn configure(source: &Source, servers: &[&'static str]) -> Result<Self> {
        let timeout = source
            .get(&REQUEST_TIMEOUT)
            .map(|text| parse_duration(&text));
        let timeout = timeout
            .transpose()
            .context("request_timeout is not valid")?
            .unwrap_or(Patience::USUAL.request);
        ensure!(!timeout.is_zero(), "request_timeout must be more than zero");
        let mut transport = Transport::new(timeout);
        if let Some(pem) = source.get(&CA_CERTIFICATE) {
            transport = transport
                .trusting(pem.as_bytes())
                .context("ca_certificate must be PEM text, such as file(\"ca.pem\") gives")?;
        }

        let mut common = Request::new(Method::Get, "");
        common.set_header(
            "user-agent",
            &format!("terraform-provider-{}", source.settings.name),
        )?;
        let headers = source.block.at(HEADERS).entries().iter();
        for (name, value) in headers.filter(|(_, value)| !value.is_null()) {
            common
                .set_header(name, value.as_str())
                .context("headers cannot be used")?;
        }

        Ok(Self {
            transport,
            request_timeout: timeout,
            pending: source.pending(),
            endpoint: source
                .get(&ENDPOINT)
                .map(|text| check_endpoint(&text))
                .transpose()?,
            endpoints: endpoints(source, servers)?,
            endpoint_advice: source.advice(&ENDPOINT),
            common,
            credentials: source.settings.authentication.credentials(source)?,
        })
    }
}

/// A misspelt name would leave requests going to the server that it was to replace.
fn endpoints(source: &Source, servers: &[&'static str]) -> Result<HashMap<&'static str, String>> {
    for name in source.block.at(ENDPOINTS).entries().keys() {
        let known = servers.join(", ");
        ensure!(
            servers.contains(&name.as_str()),
            "endpoints has {name:?}, and the servers are {known}"
        );
    }
    let given = (servers.iter()).filter_map(|name| Some((*name, source.endpoint_of(name)?)));
    given
        .map(|(name, url)| Ok((name, check_endpoint(&url)?)))
        .collect()
}

/// The path of a base URL, which may be a path alone, without its last slash.
fn path_of(url: &str) -> &str {
    let after_scheme = url.split_once("://").map_or(url, |(_, rest)| rest);
    let path = after_scheme.find('/').map_or("", |at| &after_scheme[at..]);
    path.trim_end_matches('/')
}

/// The URL that is to `main` what the path `own` is to the path `usual`. It stays on that host.
fn beside(main: &str, usual: &str, own: &str) -> String {
    let main = main.trim_end_matches('/');
    match main.strip_suffix(usual) {
        Some(root) if path_of(main).ends_with(usual) => format!("{root}{own}"),
        _ => {
            let below =
                (own.strip_prefix(usual)).filter(|rest| rest.is_empty() || rest.starts_with('/'));
            format!("{main}{}", below.unwrap_or(own))
        }
    }
}

fn check_endpoint(text: &str) -> Result<String> {
    let url = Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.context("endpoint must be a URL that starts with https:// or http://")?;
    ensure!(
        url.username().is_empty() && url.password().is_none(),
        "endpoint cannot hold a user name or a password, since errors show it"
    );
    ensure!(
        url.query().is_none() && url.fragment().is_none(),
        "endpoint cannot hold a query or a fragment"
    );
    Ok(url.into())
}

impl Platform for Plain {
    fn send(&self, context: &Context, mut request: Request) -> Result<Response> {
        if let Some(setting) = &self.pending {
            bail!(NotKnownYet(setting.clone()));
        }
        ensure!(
            !request.url.starts_with('/'),
            "the API's address is not known: {}",
            self.endpoint_advice
        );
        for (name, value) in &self.common.headers {
            request.headers.entry(name).or_insert_with(|| value.clone());
        }
        match &self.credentials {
            Credentials::None => {}
            // Many APIs hide an object from strangers with a 404, which would drop it from state.
            Credentials::Missing { advice } => bail!("no credentials are set: {advice}"),
            Credentials::Header(name, value) => request.set_header(name, value)?,
            Credentials::Query(name, value) => request.set_query(name, value),
            Credentials::OAuth2(client) => return client.send(&self.transport, context, request),
        }
        self.transport.send(context, request)
    }

    fn base_url(&self, service: &Service) -> String {
        let endpoint = self.endpoints.get(service.name).or(self.endpoint.as_ref());
        endpoint.map_or(service.base_url, String::as_str).to_owned()
    }

    /// Whoever points the provider at a copy of the API must not reach the real one's other servers.
    fn server_url(&self, service: &Service, name: &str, url: &str) -> String {
        let main = self.base_url(service);
        match self.endpoints.get(name) {
            Some(endpoint) => endpoint.clone(),
            None if main.trim_end_matches('/') == service.base_url.trim_end_matches('/') => {
                url.to_owned()
            }
            None => beside(&main, path_of(service.base_url), path_of(url)),
        }
    }

    fn sets_header(&self, name: &str) -> bool {
        self.common.headers.contains_key(name)
    }

    fn takes_zeros(&self) -> bool {
        true
    }

    /// As the definition key `update_mask` promises.
    fn mask_parameter(&self) -> &'static str {
        "updateMask"
    }

    fn patience(&self) -> Patience {
        Patience {
            request: self.request_timeout,
            replication: REPLICATION,
            ..Patience::USUAL
        }
    }

    /// A proxy may answer 503 for a server that did act. One that names a time to come back did not.
    fn may_resend_create(&self, error: &ApiError) -> bool {
        error.status < 500 || (error.status == 503 && error.retry_after.is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_further_server_stays_on_the_endpoints_host() {
        for (main, usual, own, expected) in [
            ("http://copy/x/v1/", "/v1", "/files", "http://copy/x/files"),
            ("http://copy/", "/v1", "/v1/files", "http://copy/files"),
            ("http://api/", "/api", "/files", "http://api/files"),
            ("http://copy:80/", "/v1", "/v10", "http://copy:80/v10"),
        ] {
            assert_eq!(beside(main, usual, own), expected);
        }
    }
}
