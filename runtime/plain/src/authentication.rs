//! The schemes by which a provider proves who it is.

use base64::prelude::{BASE64_STANDARD, Engine};
use tfsmith_plugin::{ErrorContext, Result, ensure};
use tfsmith_rest::{Method, Request};

use crate::oauth2::ClientCredentials;
use crate::settings::{Setting, Source};

const TOKEN: Setting = Setting::secret("token", "The bearer token.");
const API_KEY: Setting = Setting::secret("api_key", "The API key.");
const USERNAME: Setting = Setting::secret("username", "The user name.");
const PASSWORD: Setting = Setting::secret("password", "The user's password.");
const CLIENT_ID: Setting = Setting::secret("client_id", "The id of the OAuth 2 client.");
const CLIENT_SECRET: Setting =
    Setting::secret("client_secret", "The secret of the OAuth 2 client.");
const TOKEN_URL: Setting = Setting::public(
    "token_url",
    "Where tokens are issued, whole or relative to the endpoint.",
);

pub(crate) const AUTHORIZATION: &str = "authorization";

/// How a provider proves who it is. Each scheme adds the settings that it names.
#[derive(Clone, Copy, Debug)]
pub enum Authentication {
    /// It does not, unless through `headers`.
    None,
    /// `token`, as a bearer token.
    Bearer,
    /// `username` and `password`, as HTTP basic authentication.
    Basic,
    /// `api_key`, in a header.
    ApiKeyHeader {
        /// The header's name.
        header: &'static str,
        /// Text that goes before the key, with any space that it needs.
        prefix: &'static str,
    },
    /// `api_key`, in the query parameter of this name.
    ApiKeyQuery(&'static str),
    /// `client_id` and `client_secret`, exchanged for bearer tokens. `token_url` can be set too.
    OAuth2 {
        /// Where tokens are issued.
        token_url: &'static str,
        /// The scopes to ask for.
        scopes: &'static [&'static str],
    },
}

/// What a configured provider adds to each request.
pub(crate) enum Credentials {
    None,
    /// A setting that the scheme needs has no value.
    Missing {
        advice: String,
    },
    Header(&'static str, String),
    Query(&'static str, String),
    OAuth2(ClientCredentials),
}

impl Authentication {
    /// Its settings. The first is the one without which nothing is sent.
    pub(crate) fn settings(&self) -> &'static [Setting] {
        match self {
            Self::None => &[],
            Self::Bearer => &[TOKEN],
            Self::Basic => &[USERNAME, PASSWORD],
            Self::ApiKeyHeader { .. } | Self::ApiKeyQuery(_) => &[API_KEY],
            Self::OAuth2 { .. } => &[CLIENT_ID, CLIENT_SECRET, TOKEN_URL],
        }
    }

    /// Missing credentials are no error until a request needs them, as a plan may send none.
    pub(crate) fn credentials(&self, source: &Source) -> Result<Credentials> {
        let missing = |setting| Credentials::Missing {
            advice: source.advice(setting),
        };
        let main = self.settings().first();
        let Some((setting, value)) = main.and_then(|setting| Some((setting, source.get(setting)?)))
        else {
            return Ok(main.map_or(Credentials::None, missing));
        };
        let header = |name, value: String| {
            let checked = Request::new(Method::Get, "").set_header(name, &value);
            checked.with_context(|| format!("{} cannot be used", setting.name))?;
            Ok(Credentials::Header(name, value))
        };
        match *self {
            Self::None => Ok(Credentials::None),
            Self::Bearer => header(AUTHORIZATION, format!("Bearer {value}")),
            Self::Basic => {
                ensure!(
                    !value.contains(':'),
                    "username cannot hold a colon, which would end it"
                );
                header(
                    AUTHORIZATION,
                    basic(&value, &source.get(&PASSWORD).unwrap_or_default()),
                )
            }
            Self::ApiKeyHeader {
                header: name,
                prefix,
            } => header(name, format!("{prefix}{value}")),
            Self::ApiKeyQuery(parameter) => Ok(Credentials::Query(parameter, value)),
            Self::OAuth2 { token_url, scopes } => Ok(match source.get(&CLIENT_SECRET) {
                Some(secret) => {
                    let token_url = source
                        .get(&TOKEN_URL)
                        .unwrap_or_else(|| token_url.to_owned());
                    Credentials::OAuth2(ClientCredentials::new(token_url, value, secret, scopes))
                }
                None => missing(&CLIENT_SECRET),
            }),
        }
    }
}

/// The value of an `Authorization` header for basic authentication.
pub(crate) fn basic(user: &str, password: &str) -> String {
    format!(
        "Basic {}",
        BASE64_STANDARD.encode(format!("{user}:{password}"))
    )
}
