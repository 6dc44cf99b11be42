//! Credentials files. No message here may quote one, nor a setting that may hold one.

use std::path::{Path, PathBuf};
use std::{env, fs};

use google_cloud_auth::credentials::service_account::AccessSpecifier;
use google_cloud_auth::credentials::{
    Credentials, external_account, external_account_authorized_user, impersonated, service_account,
    user_account,
};
use tfsmith_plugin::{ErrorContext, Result, Value, bail, ensure};
use tfsmith_rest::Json;

use crate::settings::DEFAULT_UNIVERSE;

/// Checks the `credentials` setting.
pub(crate) fn check(setting: &Value) -> Result<()> {
    parse(&path_or_text(setting.as_str())?).map(drop)
}

/// The contents of the file that a setting names, or else the setting itself.
pub(super) fn path_or_text(setting: &str) -> Result<String> {
    let path = match (setting.strip_prefix("~/"), env::home_dir()) {
        (Some(below), Some(home)) => home.join(below),
        _ => PathBuf::from(setting),
    };
    if path.exists() {
        return read(&path);
    }
    Ok(trimmed(setting))
}

pub(super) fn read(path: &Path) -> Result<String> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()));
    Ok(trimmed(&text?))
}

fn trimmed(text: &str) -> String {
    text.trim_start_matches('\u{feff}').trim().to_owned()
}

fn parse(text: &str) -> Result<Json> {
    ensure!(
        text.starts_with('{'),
        "expected credentials in JSON, or the path of a file that exists and holds them"
    );
    serde_json::from_str(text).context("the credentials are not valid JSON")
}

/// The source of tokens that a file describes.
pub(super) fn tokens(text: &str, scopes: &[String], universe: &str) -> Result<Credentials> {
    let json = parse(text)?;
    let own_universe = json["universe_domain"].as_str();
    let own_universe = own_universe.filter(|domain| !domain.is_empty());
    let own_universe = own_universe.unwrap_or(DEFAULT_UNIVERSE);
    ensure!(
        own_universe == universe,
        "they belong to the universe {own_universe:?}, but the provider's universe_domain is {universe:?}"
    );
    // A refresh token keeps the scopes of its login, and asking for others fails.
    let built = match json["type"].as_str().unwrap_or_default() {
        "authorized_user" => user_account::Builder::new(json).build(),
        "external_account_authorized_user" => {
            external_account_authorized_user::Builder::new(json).build()
        }
        "service_account" => service_account::Builder::new(json)
            .with_access_specifier(AccessSpecifier::from_scopes(scopes))
            .build(),
        "impersonated_service_account" => {
            impersonated::Builder::new(json).with_scopes(scopes).build()
        }
        "external_account" => external_account::Builder::new(json)
            .with_scopes(scopes)
            .build(),
        other => bail!(
            "their type is {other:?}, and not service_account, authorized_user, external_account, \
             external_account_authorized_user or impersonated_service_account"
        ),
    };
    Ok(built?)
}
