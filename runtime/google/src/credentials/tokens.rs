//! Where access tokens come from, and how long one is kept.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use google_cloud_auth::credentials::{self as auth, CacheableResource};
use http::Extensions;
use http::header::AUTHORIZATION;
use tfsmith_plugin::{ErrorContext, Result};
use tfsmith_rest::NoAnswer;
use tokio::sync::Mutex;

use super::impersonation::Impersonated;
use super::key::ServiceAccount;

/// How long one fetch may take.
pub(super) const FETCH_TIMEOUT: Duration = Duration::from_secs(60);
/// The longest life that Google gives a token by default.
pub(super) const LIFETIME: Duration = Duration::from_secs(3600);
/// A token is renewed this long before it expires, since other providers may be handed it.
const MARGIN: Duration = Duration::from_secs(240);

pub(super) enum Tokens {
    Fixed(String),
    /// With whether it has ever given a token.
    Library(auth::Credentials, AtomicBool),
    Key(Box<ServiceAccount>, Cache),
    Impersonated(Box<Impersonated>, Cache),
}

impl Tokens {
    /// A token that has not expired.
    pub async fn current(&self) -> Result<String> {
        match self {
            Self::Fixed(token) => Ok(token.clone()),
            Self::Library(credentials, has_worked) => match from_library(credentials).await {
                // A renewal that fails may be an outage, which a wait must outlast.
                Err(error) if has_worked.load(Ordering::Relaxed) => {
                    Err(NoAnswer::unsent(error).into())
                }
                outcome => outcome.inspect(|_| has_worked.store(true, Ordering::Relaxed)),
            },
            Self::Key(account, cache) => cache.get(account.issue()).await,
            Self::Impersonated(account, cache) => cache.get(Box::pin(account.issue())).await,
        }
    }
}

impl From<auth::Credentials> for Tokens {
    fn from(credentials: auth::Credentials) -> Self {
        Self::Library(credentials, AtomicBool::new(false))
    }
}

impl From<ServiceAccount> for Tokens {
    fn from(account: ServiceAccount) -> Self {
        Self::Key(account.into(), Cache::default())
    }
}

impl From<Impersonated> for Tokens {
    fn from(account: Impersonated) -> Self {
        Self::Impersonated(account.into(), Cache::default())
    }
}

/// Only the token is used. The official provider ignores a file's quota project too.
async fn from_library(credentials: &auth::Credentials) -> Result<String> {
    let fetch = tokio::time::timeout(FETCH_TIMEOUT, credentials.headers(Extensions::new()));
    let headers = fetch.await.context("no token came in time")??;
    bearer(&headers).context("they give no access token")
}

fn bearer(headers: &CacheableResource<http::HeaderMap>) -> Option<String> {
    let CacheableResource::New { data, .. } = headers else {
        return None;
    };
    let (_scheme, token) = data.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    Some(token.to_owned())
}

/// Its times are the wall clock's, which goes on while a machine sleeps.
pub(super) struct Token {
    text: String,
    renew_at: SystemTime,
    expires_at: SystemTime,
}

impl Token {
    pub fn new(text: String, lifetime: Duration) -> Self {
        let lifetime = lifetime.min(LIFETIME);
        let expires_at = SystemTime::now() + lifetime;
        Self {
            text,
            renew_at: expires_at - MARGIN.min(lifetime / 2),
            expires_at,
        }
    }
}

#[derive(Default)]
pub(super) struct Cache(Mutex<Option<Token>>);

impl Cache {
    /// `issue` runs only if a token is due. Callers that come meanwhile share its result.
    async fn get(&self, issue: impl Future<Output = Result<Token>>) -> Result<String> {
        let mut held = self.0.lock().await;
        if let Some(token) = &*held
            && SystemTime::now() < token.renew_at
        {
            return Ok(token.text.clone());
        }
        match (issue.await, &*held) {
            (Ok(token), _) => Ok(held.insert(token).text.clone()),
            (Err(_), Some(token)) if SystemTime::now() < token.expires_at => Ok(token.text.clone()),
            (Err(error), _) => Err(error),
        }
    }
}

#[cfg(test)]
mod tests {
    use tfsmith_plugin::anyhow;
    use tfsmith_rest::block_on;

    use super::*;

    #[test]
    fn a_token_that_is_due_is_renewed_and_serves_until_it_expires_if_that_fails() {
        let due = |expires_at| {
            Cache(Mutex::new(Some(Token {
                text: "old".to_owned(),
                renew_at: SystemTime::UNIX_EPOCH,
                expires_at,
            })))
        };
        let issue = |text: &str| std::future::ready(Ok(Token::new(text.to_owned(), LIFETIME)));
        let outage = || std::future::ready(Err(anyhow!("outage")));

        let cache = due(SystemTime::now() + LIFETIME);
        assert_eq!(block_on(cache.get(outage())).unwrap(), "old");
        assert_eq!(block_on(cache.get(issue("new"))).unwrap(), "new");
        assert_eq!(block_on(cache.get(issue("newer"))).unwrap(), "new");
        assert!(block_on(due(SystemTime::UNIX_EPOCH).get(outage())).is_err());
    }

    #[test]
    fn a_token_is_due_four_minutes_ahead_or_halfway_through_a_short_life() {
        for (lifetime, margin) in [(3600, 240), (60, 30), (u64::MAX, 240)] {
            let token = Token::new(String::new(), Duration::from_secs(lifetime));
            let ahead = token.expires_at.duration_since(token.renew_at).unwrap();
            assert_eq!(ahead.as_secs(), margin);
        }
    }
}
