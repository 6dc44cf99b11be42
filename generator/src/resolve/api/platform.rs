//! What all APIs of a platform have in common, as data for the mock.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::definition::{Authentication, AuthenticationType};
use crate::ir::api::{Conventions, FixedReply, Operation, Resource};
use crate::ir::{Method, Platform, Product};

/// The settings that point a product's provider at the mock.
pub(super) fn settings(
    product: &Product,
    authentication: Option<&Authentication>,
) -> BTreeMap<String, Json> {
    let mut settings = match product.provider.platform {
        Platform::Google => json!({
            format!("{}_custom_endpoint", product.service_name): "{{endpoint}}",
            "access_token": "mock-token",
            "poll_interval": "10ms",
            "project": "mock-project",
            "region": "us-central1",
            "zone": "us-central1-a",
        }),
        Platform::Kubernetes => json!({ "host": "{{endpoint}}", "token": "mock-token" }),
        Platform::Plain => json!({ "endpoint": "{{endpoint}}" }),
    };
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

pub(super) fn conventions(platform: Platform) -> Conventions {
    let mask_parameters = ["updateMask", "update_mask"].map(str::to_owned).into();
    match platform {
        Platform::Google => Conventions {
            omit_zero: true,
            path_field: Some("name".to_owned()),
            mask_parameters,
            error: json!({ "error": { "code": "{{status}}", "message": "{{message}}" } }),
        },
        Platform::Kubernetes => Conventions {
            omit_zero: true,
            error: json!({
                "apiVersion": "v1",
                "kind": "Status",
                "status": "Failure",
                "code": "{{status}}",
                "reason": "{{reason}}",
                "message": "{{message}}",
            }),
            ..Conventions::default()
        },
        Platform::Plain => Conventions {
            mask_parameters,
            error: json!({ "error": { "message": "{{message}}" } }),
            ..Conventions::default()
        },
    }
}

/// Adds what holds for each resource of a platform, though no definition says so.
pub(super) fn complete(platform: Platform, resource: &mut Resource) {
    if platform == Platform::Kubernetes {
        for name in ["apiVersion", "kind"] {
            resource.fields.entry(name.to_owned()).or_default();
        }
        resource.version = Some("metadata.resourceVersion".to_owned());
        resource.name_prefix = Some("metadata.generateName".to_owned());
        resource.sets = Some(json!({ "metadata": { "resourceVersion": "v{{write_count}}" } }));
        for name in ["name", "namespace"] {
            (resource.identity.entry(name.to_owned())).or_insert(format!("metadata.{name}"));
        }
    }
}
