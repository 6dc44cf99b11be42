//! Tokens that the user supplies.

use std::fmt;

use google_cloud_auth::credentials::subject_token::{self, SubjectToken, SubjectTokenProvider};
use google_cloud_auth::errors::CredentialsError;
use tfsmith_plugin::{Result, ensure};

use super::tokens::Tokens;

pub(super) fn access_token(token: String) -> Result<Tokens> {
    ensure!(
        !token.contains(char::is_control),
        "the access token holds a line break or another control character"
    );
    Ok(Tokens::Fixed(token))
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
