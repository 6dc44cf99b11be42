//! Every test names its credentials, so that none falls back to a metadata server.

mod keys;

use std::io::Write;
use std::time::Duration;

use serde_json::json;
use tempfile::NamedTempFile;
use tfsmith_rest::{Json, block_on};

use super::{Credentials, Identity, Source, check};
use crate::loopback::Server;

const SCOPE: &str = "https://www.googleapis.com/auth/library";

fn credentials(source: Source) -> Credentials {
    Credentials::new(Identity {
        source,
        impersonation: None,
        scopes: vec![SCOPE.to_owned()],
        universe: "googleapis.com".to_owned(),
    })
}

fn token(source: Source) -> String {
    block_on(credentials(source).access_token()).unwrap()
}

fn failure(source: Source) -> String {
    format!(
        "{:#}",
        block_on(credentials(source).access_token()).unwrap_err()
    )
}

fn text(file: &Json) -> Source {
    Source::File(file.to_string())
}

fn saved(contents: &str) -> (NamedTempFile, String) {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(contents.as_bytes()).unwrap();
    let path = file.path().to_str().unwrap().to_owned();
    (file, path)
}

/// Plays the OAuth, token exchange and impersonation endpoints. Tokens are numbered.
fn token_server(expires_in: u32) -> Server {
    let mut count = 0;
    Server::start(move |request| {
        count += 1;
        let reply = if request.uri().path().ends_with(":generateAccessToken") {
            json!({"accessToken": "impersonated", "expireTime": "2099-01-01T00:00:00Z"})
        } else {
            json!({
                "access_token": format!("token-{count}"),
                "token_type": "Bearer",
                "issued_token_type": "urn:ietf:params:oauth:token-type:access_token",
                "expires_in": expires_in,
            })
        };
        (200, reply)
    })
}

fn user(server: &Server) -> Json {
    json!({
        "type": "authorized_user",
        "client_id": "client",
        "client_secret": "secret",
        "refresh_token": "refresh-me",
        "token_uri": format!("{}/token", server.url),
    })
}

fn impersonation_url(server: &Server) -> String {
    let account = "robot@p.iam.gserviceaccount.com";
    let url = &server.url;
    format!("{url}/v1/projects/-/serviceAccounts/{account}:generateAccessToken")
}

#[test]
fn an_access_token_is_text_or_a_file_as_an_editor_saves_it() {
    let (_file, path) = saved("\u{feff}from-file\r\n");
    assert_eq!(token(Source::Token(path)), "from-file");
    assert_eq!(token(Source::Token("literal".into())), "literal");
}

#[test]
fn a_user_token_is_fetched_on_first_use_and_kept() {
    let server = token_server(3600);
    let credentials = credentials(text(&user(&server)));
    assert!(credentials.tokens.get().is_none());
    for _ in 0..3 {
        assert_eq!(block_on(credentials.access_token()).unwrap(), "token-1");
    }
    let [request] = server.requests().try_into().unwrap();
    assert!(request.body().contains("refresh-me"));
    assert!(!request.body().contains("scope"));
}

#[test]
fn a_token_is_renewed_before_it_expires() {
    // The library renews four minutes ahead.
    let server = token_server(241);
    let credentials = credentials(text(&user(&server)));
    let first = block_on(credentials.access_token()).unwrap();
    let renewed = (0..1200).any(|_| {
        std::thread::sleep(Duration::from_millis(50));
        block_on(credentials.access_token()).unwrap() != first
    });
    assert!(renewed);
}

#[test]
fn an_impersonation_file_trades_the_source_token() {
    let server = token_server(3600);
    let file = json!({
        "type": "impersonated_service_account",
        "service_account_impersonation_url": impersonation_url(&server),
        "source_credentials": user(&server),
    });
    assert_eq!(token(text(&file)), "impersonated");
    let trade = server.requests().pop().unwrap();
    assert_eq!(trade.headers()["authorization"], "Bearer token-1");
    assert!(trade.body().contains(SCOPE));
}

#[test]
fn an_external_account_exchanges_its_subject_token() {
    let server = token_server(3600);
    let (_file, path) = saved("subject-jwt");
    let mut file = json!({
        "type": "external_account",
        "audience": "//iam.googleapis.com/projects/1/locations/global/workloadIdentityPools/a/providers/b",
        "subject_token_type": "urn:ietf:params:oauth:token-type:jwt",
        "token_url": format!("{}/v1/token", server.url),
        "credential_source": {"file": path},
    });
    assert_eq!(token(text(&file)), "token-1");
    assert!(server.requests()[0].body().contains("subject-jwt"));

    file["service_account_impersonation_url"] = impersonation_url(&server).into();
    assert_eq!(token(text(&file)), "impersonated");
}

#[test]
fn a_workforce_user_refreshes_at_the_exchange() {
    let server = token_server(3600);
    let file = json!({
        "type": "external_account_authorized_user",
        "audience": "//iam.googleapis.com/locations/global/workforcePools/a/providers/b",
        "client_id": "client",
        "client_secret": "secret",
        "refresh_token": "refresh-me",
        "token_url": format!("{}/v1/oauthtoken", server.url),
    });
    assert_eq!(token(text(&file)), "token-1");
}

#[test]
fn default_credentials_prefer_the_named_file_to_gcloud() {
    let (named_server, gcloud_server) = (token_server(3600), token_server(3600));
    let (_named, named) = saved(&user(&named_server).to_string());
    let (_gcloud, gcloud) = saved(&user(&gcloud_server).to_string());
    let source = |named| Source::Default {
        named,
        gcloud: Some(gcloud.clone().into()),
    };

    token(source(Some(named)));
    assert_eq!(named_server.requests().len(), 1);
    assert_eq!(gcloud_server.requests().len(), 0);

    token(source(None));
    assert_eq!(gcloud_server.requests().len(), 1);

    let error = failure(source(Some(format!("{gcloud}.missing"))));
    assert!(error.contains(".missing"), "{error}");
}

#[test]
fn a_refused_refresh_gives_the_reason() {
    let server = Server::start(|_| (400, json!({"error": "invalid_grant"})));
    let error = failure(text(&user(&server)));
    assert!(error.contains("invalid_grant"), "{error}");
    assert!(!error.contains("refresh-me"), "{error}");
}

#[test]
fn bad_credentials_are_explained_and_never_quoted() {
    for (setting, cause) in [
        ("hunter2.json", "path of a file that exists"),
        (r#"{"private_key": "hunter2"#, "not valid JSON"),
        (r#"{"type": "robot", "key": "hunter2"}"#, "\"robot\""),
        (
            r#"{"type": "service_account", "private_key": "hunter2"}"#,
            "no client_email",
        ),
        (
            r#"{"type": "service_account", "client_email": "a", "private_key": "hunter2"}"#,
            "private_key is not",
        ),
        (
            r#"{"type": "impersonated_service_account", "source_credentials": "hunter2"}"#,
            "source_credentials",
        ),
        (
            r#"{"universe_domain": "example.eu", "key": "hunter2"}"#,
            "universe_domain",
        ),
    ] {
        let error = failure(Source::File(setting.to_owned()));
        assert!(error.contains(cause), "{error}");
        assert!(!error.contains("hunter2"), "{error}");
    }
    assert!(check(&"hunter2.json".into()).is_err());
}
