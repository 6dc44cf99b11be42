//! Tokens that the user supplies, in the form that the auth library takes.

use std::fmt;

use google_cloud_auth::credentials::subject_token::{self, SubjectToken, SubjectTokenProvider};
use google_cloud_auth::credentials::{CacheableResource, CredentialsProvider, EntityTag};
use google_cloud_auth::errors::CredentialsError;
use http::header::AUTHORIZATION;
use http::{Extensions, HeaderMap, HeaderValue};
use tfsmith_plugin::{ErrorContext, Result};

#[derive(Debug)]
pub(super) struct AccessToken {
    header: HeaderValue,
    universe: String,
}

impl AccessToken {
    pub fn new(token: &str, universe: &str) -> Result<Self> {
        let mut header = HeaderValue::try_from(format!("Bearer {token}"))
            .context("the access token holds a line break or another control character")?;
        header.set_sensitive(true);
        Ok(Self {
            header,
            universe: universe.to_owned(),
        })
    }
}

impl CredentialsProvider for AccessToken {
    async fn headers(
        &self,
        _extensions: Extensions,
    ) -> Result<CacheableResource<HeaderMap>, CredentialsError> {
        Ok(CacheableResource::New {
            entity_tag: EntityTag::new(),
            data: HeaderMap::from_iter([(AUTHORIZATION, self.header.clone())]),
        })
    }

    async fn universe_domain(&self) -> Option<String> {
        Some(self.universe.clone())
    }
}

pub(super) struct IdentityToken(pub String);

impl fmt::Debug for IdentityToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IdentityToken").finish_non_exhaustive()
    }
}

impl SubjectTokenProvider for IdentityToken {
    type Error = CredentialsError;

    async fn subject_token(&self) -> Result<SubjectToken, CredentialsError> {
        Ok(subject_token::Builder::new(&self.0).build())
    }
}
