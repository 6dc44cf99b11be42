//! Trades one identity's token for a service account's.

use std::time::SystemTime;

use serde_json::json;
use tfsmith_plugin::{ErrorContext, Result, ensure};
use tfsmith_rest::{Json, JsonPath};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use super::endpoint::Endpoint;
use super::tokens::{LIFETIME, Token, Tokens};

/// What the source's token needs to ask for another.
const SCOPE: &str = "https://www.googleapis.com/auth/cloud-platform";

pub(super) struct Impersonated {
    source: Tokens,
    endpoint: Endpoint,
    request: Json,
}

/// The scopes for the source of an impersonation that asks for these.
pub(super) fn source_scopes(scopes: &[String]) -> Vec<String> {
    let lacking = scopes
        .iter()
        .all(|scope| scope != SCOPE)
        .then(|| SCOPE.to_owned());
    scopes.iter().cloned().chain(lacking).collect()
}

impl Impersonated {
    /// `url` is the account's method `generateAccessToken`.
    pub fn new(
        source: Tokens,
        url: &str,
        delegates: Vec<String>,
        scopes: &[String],
    ) -> Result<Self> {
        let mut request = json!({"scope": scopes, "lifetime": format!("{}s", LIFETIME.as_secs())});
        if !delegates.is_empty() {
            request["delegates"] = delegates.into();
        }
        Ok(Self {
            source,
            endpoint: Endpoint::new(url)?,
            request,
        })
    }

    pub async fn issue(&self) -> Result<Token> {
        let own = self.source.current().await?;
        let trade = self.endpoint.post(&own, |request| {
            request.bearer_auth(&own).json(&self.request)
        });
        let reply = trade
            .await
            .context("cannot impersonate the service account")?;
        let token = reply.text("accessToken");
        ensure!(
            !token.is_empty(),
            "the reply to the impersonation has no accessToken"
        );
        let expiry = OffsetDateTime::parse(reply.text("expireTime"), &Rfc3339)
            .context("the reply to the impersonation has no valid expireTime")?;
        let lifetime = SystemTime::from(expiry).duration_since(SystemTime::now());
        Ok(Token::new(token.to_owned(), lifetime.unwrap_or_default()))
    }
}
