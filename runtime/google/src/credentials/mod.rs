//! Who the provider acts as, and the tokens that prove it.

mod file;
mod supplied;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use google_cloud_auth::credentials::external_account::ProgrammaticBuilder;
use google_cloud_auth::credentials::{self as auth, CacheableResource, impersonated, mds};
use http::Extensions;
use http::header::AUTHORIZATION;
use tfsmith_plugin::{ErrorContext, Result, anyhow};

pub(crate) use file::check;

const FETCH_TIMEOUT: Duration = Duration::from_secs(60);
const IMPERSONATION_SCOPE: &str = "https://www.googleapis.com/auth/cloud-platform";

/// Who to act as, as the settings say.
#[derive(Clone)]
pub(crate) struct Identity {
    pub source: Source,
    pub impersonation: Option<Impersonation>,
    pub scopes: Vec<String>,
    pub universe: String,
}

#[derive(Clone)]
#[cfg_attr(test, derive(Debug, PartialEq))]
pub(crate) enum Source {
    /// An access token, or the path of one.
    Token(String),
    /// The JSON of a credentials file, or the path of one.
    File(String),
    External {
        audience: String,
        account: String,
        identity_token: String,
    },
    /// Application default credentials: the file that a variable names, else the one that
    /// `gcloud` writes if it exists, else the metadata server.
    Default {
        named: Option<String>,
        gcloud: Option<std::path::PathBuf>,
    },
}

#[derive(Clone)]
pub(crate) struct Impersonation {
    pub account: String,
    pub delegates: Vec<String>,
}

/// Nothing is loaded or fetched before the first request, so a run that sends none pays nothing.
pub(crate) struct Credentials {
    identity: Identity,
    tokens: OnceLock<Result<auth::Credentials>>,
}

impl Credentials {
    pub fn new(identity: Identity) -> Self {
        Self {
            identity,
            tokens: OnceLock::new(),
        }
    }

    /// A token that has not expired. A task on the caller's runtime renews it.
    pub async fn access_token(&self) -> Result<String> {
        self.fetch().await.context(match self.identity.source {
            Source::Default { .. } => {
                "cannot use application default credentials (set `credentials` or `access_token`, \
                 or run `gcloud auth application-default login`)"
            }
            _ => "cannot use the provider's credentials",
        })
    }

    async fn fetch(&self) -> Result<String> {
        let tokens = self.tokens.get_or_init(|| self.identity.tokens());
        let tokens = tokens.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let fetch = tokio::time::timeout(FETCH_TIMEOUT, tokens.headers(Extensions::new()));
        let headers = fetch.await.context("no token came in time")??;
        bearer(&headers).context("they give no access token")
    }
}

/// Only the token is used. The official provider ignores a file's quota project too.
fn bearer(headers: &CacheableResource<http::HeaderMap>) -> Option<String> {
    let CacheableResource::New { data, .. } = headers else {
        return None;
    };
    let (_scheme, token) = data.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    Some(token.to_owned())
}

impl Identity {
    fn tokens(&self) -> Result<auth::Credentials> {
        let Some(Impersonation { account, delegates }) = &self.impersonation else {
            return self.own_tokens(&self.scopes);
        };
        let own = self.own_tokens(&[IMPERSONATION_SCOPE.to_owned()])?;
        let delegates = delegates.iter().map(|delegate| {
            let email = crate::links::last_segment(delegate);
            format!("projects/-/serviceAccounts/{email}")
        });
        Ok(impersonated::Builder::from_source_credentials(own)
            .with_target_principal(account)
            .with_delegates(delegates)
            .with_scopes(&self.scopes)
            .build()?)
    }

    fn own_tokens(&self, scopes: &[String]) -> Result<auth::Credentials> {
        let from_file = |text: &str| file::tokens(text, scopes, &self.universe);
        match &self.source {
            Source::Token(token) => {
                Ok(supplied::AccessToken::new(&file::path_or_text(token)?, &self.universe)?.into())
            }
            Source::File(json) => from_file(&file::path_or_text(json)?),
            Source::External {
                audience,
                account,
                identity_token,
            } => {
                let subject = Arc::new(supplied::IdentityToken(identity_token.clone()));
                Ok(ProgrammaticBuilder::new(subject)
                    .with_audience(audience)
                    .with_subject_token_type("urn:ietf:params:oauth:token-type:jwt")
                    .with_target_principal(account)
                    .with_universe_domain(&self.universe)
                    .with_scopes(scopes)
                    .build()?)
            }
            Source::Default {
                named: Some(path), ..
            } => from_file(&file::read(path.as_ref())?),
            Source::Default {
                gcloud: Some(path), ..
            } if path.exists() => from_file(&file::read(path)?),
            Source::Default { .. } => Ok(mds::Builder::default()
                .with_universe_domain(&self.universe)
                .with_scopes(scopes)
                .build()?),
        }
    }
}
