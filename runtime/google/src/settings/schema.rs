//! The attributes of a `provider "google"` block.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use tfsmith_plugin::{Attribute, Block, Literal, Result, Type, Value, ensure, parse_duration};

use crate::credentials;

/// Every setting, with an endpoint for each of the services of these names.
pub(crate) fn attributes(services: &[&str]) -> Vec<Attribute> {
    let endpoints = services.iter().map(|service| {
        Attribute::string(endpoint_setting(service).leak())
            .validate(&[endpoint])
            .describe("The URL that this product's requests start with.")
    });
    COMMON.iter().copied().chain(endpoints).collect()
}

pub(super) const ENDPOINT_SUFFIX: &str = "_custom_endpoint";

pub(super) fn endpoint_setting(service: &str) -> String {
    format!("{service}{ENDPOINT_SUFFIX}")
}

/// What a module may say in `provider_meta`.
pub(crate) const META: Block = &[Attribute::string("module_name")
    .describe("The module's name and version, which requests show in `User-Agent`.")];

const COMMON: Block = &[
    Attribute::string("access_token")
        .sensitive()
        .validate(&[not_empty])
        .conflicts_with(&["credentials", "external_credentials"])
        .describe("An OAuth 2.0 token, or the path of a file that holds one."),
    Attribute::bool("add_terraform_attribution_label")
        .default(Literal::Bool(true))
        .describe("Whether resources get the label `goog-terraform-provisioned`."),
    Attribute::block("batching", BATCHING).describe(
        "How changes to a project's IAM policy and services are gathered into one request.",
    ),
    Attribute::string("billing_project")
        .validate(&[not_empty])
        .describe("The project that pays for requests when `user_project_override` is set."),
    Attribute::string("credentials")
        .sensitive()
        .validate(&[not_empty, credentials::check])
        .conflicts_with(&["access_token", "external_credentials"])
        .describe("A credentials file, as a path or as JSON text."),
    Attribute::map("default_labels").describe("Labels for every resource that has labels."),
    Attribute::string("deletion_policy")
        .describe("The `deletion_policy` of resources that set none."),
    Attribute::block("external_credentials", EXTERNAL_CREDENTIALS)
        .conflicts_with(&["access_token", "credentials"])
        .describe("An identity token to exchange through workload identity federation."),
    Attribute::string("impersonate_service_account")
        .validate(&[not_empty])
        .describe("The service account to act as."),
    Attribute::list("impersonate_service_account_delegates", &Type::String)
        .describe("The chain of service accounts that leads to the impersonated one."),
    Attribute::string("poll_interval")
        .describe("The longest pause between two looks at an operation, such as `10s`."),
    Attribute::bool("prefer_global_endpoints")
        .describe("Whether to use a product's global endpoint where it has two."),
    Attribute::bool("prefer_regional_endpoints")
        .describe("Whether to use a product's regional endpoint where it has two."),
    Attribute::string("project")
        .validate(&[not_empty])
        .describe("The project of resources that name none."),
    Attribute::string("region")
        .validate(&[not_empty])
        .describe("The region of resources that name none."),
    Attribute::string("request_reason").describe("A reason that audit logs show for each request."),
    Attribute::string("request_timeout")
        .describe("How long one HTTP request may take, such as `2m`."),
    Attribute::list("scopes", &Type::String).describe("The OAuth 2.0 scopes to ask for."),
    Attribute::string("terraform_attribution_label_addition_strategy")
        .describe("`CREATION_ONLY`, or `PROACTIVE` to label existing resources too."),
    Attribute::string("universe_domain")
        .describe("The domain that takes the place of `googleapis.com`."),
    Attribute::bool("user_project_override")
        .describe("Whether requests count against the resource's project or `billing_project`."),
    Attribute::string("zone")
        .validate(&[not_empty])
        .describe("The zone of resources that name none."),
];

const BATCHING: Block = &[
    Attribute::bool("enable_batching").describe("Whether to gather changes. True by default."),
    Attribute::string("send_after")
        .validate(&[|text| parse_duration(text.as_str()).map(drop)])
        .describe("How long to gather them, `3s` by default."),
];

const EXTERNAL_CREDENTIALS: Block = &[
    Attribute::string("audience")
        .required()
        .validate(&[not_empty])
        .describe("The full name of the workload identity pool's provider."),
    Attribute::string("identity_token")
        .required()
        .sensitive()
        .validate(&[jwt])
        .describe("The JWT to exchange."),
    Attribute::string("service_account_email")
        .required()
        .validate(&[service_account])
        .describe("The service account to act as."),
];

fn not_empty(text: &Value) -> Result<()> {
    ensure!(!text.is_empty(), "expected a non-empty string");
    Ok(())
}

pub(super) fn endpoint(url: &Value) -> Result<()> {
    let url = url.as_str();
    ensure!(
        url.contains("://") && url.ends_with('/'),
        "expected a URL that ends in a slash, such as \"https://example.com/v1/\", got {url:?}"
    );
    Ok(())
}

fn jwt(token: &Value) -> Result<()> {
    let parts: Vec<_> = token.as_str().split('.').collect();
    let decodes = |part| BASE64_URL_SAFE_NO_PAD.decode(part).is_ok();
    ensure!(
        parts.len() == 3 && parts.iter().all(decodes),
        "expected a JWT: three parts in URL-safe base64, joined by dots"
    );
    Ok(())
}

fn service_account(email: &Value) -> Result<()> {
    let email = email.as_str();
    ensure!(
        email.contains('@') && email.ends_with(".gserviceaccount.com"),
        "expected a service account such as \"name@project.iam.gserviceaccount.com\", got {email:?}"
    );
    Ok(())
}
