//! The settings that point a provider at the mock.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::definition::{Authentication, AuthenticationType};
use crate::ir::api::{FixedReply, Operation};
use crate::ir::{self, Method};

/// Those of its platform, with the credentials that its product asks for.
pub(super) fn with_credentials(
    mut settings: Json,
    authentication: Option<&Authentication>,
) -> BTreeMap<String, Json> {
    let scheme = authentication.and_then(|authentication| authentication.r#type.as_ref());
    let credentials = scheme.map(|scheme| match scheme.value {
        AuthenticationType::Bearer => json!({ "token": "mock-token" }),
        AuthenticationType::ApiKey => json!({ "api_key": "mock-key" }),
        AuthenticationType::Basic => json!({ "username": "mock", "password": "mock-password" }),
        AuthenticationType::OAuth2 => json!({
            "client_id": "mock",
            "client_secret": "mock-secret",
            "token_url": "{{endpoint}}/oauth2/token",
        }),
    });
    super::lay_over(&mut settings, credentials.unwrap_or_else(|| json!({})));
    settings
        .as_object()
        .cloned()
        .into_iter()
        .flatten()
        .collect()
}

/// The answer of the token service that those settings name, if they name one.
pub(super) fn token_reply(settings: &BTreeMap<String, Json>) -> Option<FixedReply> {
    settings.get("token_url").map(|_| FixedReply {
        operation: Operation::new(Method::Post, "oauth2/token".to_owned()),
        body: json!({ "access_token": "mock-token", "token_type": "Bearer" }),
    })
}

/// The mock stands in for each further server too.
pub(super) fn of_servers(product: &ir::Product) -> Option<(String, Json)> {
    let endpoints = (product.servers.iter()).map(|(name, _)| (name.as_str(), "{{endpoint}}"));
    (!product.servers.is_empty()).then(|| ("endpoints".to_owned(), Json::from_iter(endpoints)))
}
