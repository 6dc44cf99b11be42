//! These tests work out where a request would go, and send none.

use std::fs;

use kube::Config;
use serde_json::{Value as Json, json};
use tempfile::TempDir;

use super::*;

const PEM: &str = "-----BEGIN CERTIFICATE-----\nAAEC\n-----END CERTIFICATE-----\n";
const KUBECONFIG: &str = "
current-context: first
contexts:
  - {name: first, context: {cluster: one, user: ann}}
  - {name: second, context: {cluster: two, user: bob}}
clusters:
  - {name: one, cluster: {server: 'https://one.test', certificate-authority: ca.pem}}
  - {name: two, cluster: {server: 'https://two.test', insecure-skip-tls-verify: true}}
users:
  - {name: ann, user: {token: anns}}
  - {name: bob, user: {token: bobs}}
";

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(TempDir::new().unwrap());
        home.write("config", KUBECONFIG);
        home.write("ca.pem", PEM);
        home
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn connect(&self, block: impl Into<Value>, variables: &[(&str, &str)]) -> Result<Config> {
        let mut environment: HashMap<_, _> = variables.iter().copied().collect();
        environment.insert("HOME", self.0.path().to_str().unwrap());
        let lookup = |name: &str| environment.get(name).map(ToString::to_string);
        let mut settings = Settings::read(&block.into(), &lookup)?;
        settings.service_account = self.0.path().into();
        settings.connection()
    }

    /// The server and the token.
    fn target(&self, block: Json, variables: &[(&str, &str)]) -> String {
        let config = self.connect(block, variables).unwrap();
        format!("{} {}", config.cluster_url, user(&config)["token"])
    }

    fn refusal(&self, block: impl Into<Value>, variables: &[(&str, &str)]) -> String {
        format!("{:#}", self.connect(block, variables).unwrap_err())
    }
}

fn user(config: &Config) -> Json {
    serde_json::to_value(&config.auth_info).unwrap()
}

#[test]
fn chooses_context_cluster_and_user() {
    let home = Home::new();
    let file = [("KUBE_CONFIG_PATH", "~/config")];
    for (block, expected) in [
        (json!({}), r#"https://one.test/ "anns""#),
        (
            json!({"config_context": "second"}),
            r#"https://two.test/ "bobs""#,
        ),
        (
            json!({"config_context_cluster": "two"}),
            r#"https://two.test/ "anns""#,
        ),
        (
            json!({"config_context_auth_info": "bob"}),
            r#"https://one.test/ "bobs""#,
        ),
        (
            json!({"host": "https://own.test", "token": "own"}),
            r#"https://own.test/ "own""#,
        ),
    ] {
        assert_eq!(home.target(block, &file), expected);
    }
    let refusal = home.refusal(json!({"config_context": "third"}), &file);
    assert_eq!(
        refusal,
        r#"the kubeconfig has no context "third", only ["first", "second"]"#
    );
}

#[test]
fn the_first_of_several_files_wins_and_absent_ones_are_passed_over() {
    let home = Home::new();
    home.write(
        "top",
        "\u{feff}current-context: second\r\nusers: [{name: bob, user: {token: top}}]\r\n",
    );
    let paths = ["~/absent", "~/top", "~/config"];
    let expected = r#"https://two.test/ "top""#;
    assert_eq!(home.target(json!({ "config_paths": paths }), &[]), expected);
    let joined = std::env::join_paths(paths).unwrap();
    let variables = [("KUBE_CONFIG_PATHS", joined.to_str().unwrap())];
    assert_eq!(home.target(json!({}), &variables), expected);
}

#[test]
fn a_bad_file_is_named_and_not_quoted() {
    let home = Home::new();
    assert!(
        home.refusal(json!({"config_path": "~/absent"}), &[])
            .contains("absent")
    );
    home.write("broken", "users:\n  - {name: ann, user: {token: hush}\n");
    let refusal = home.refusal(json!({"config_path": "~/broken"}), &[]);
    assert!(
        refusal.contains("broken") && !refusal.contains("hush"),
        "{refusal}"
    );
}

#[test]
fn the_block_hides_variables() {
    let home = Home::new();
    let variables = [("KUBE_HOST", "https://env.test"), ("KUBE_TOKEN", "env")];
    assert_eq!(
        home.target(json!({}), &variables),
        r#"https://env.test/ "env""#
    );
    assert_eq!(
        home.target(json!({"token": ""}), &variables),
        "https://env.test/ null"
    );
    assert!(
        home.refusal(json!({}), &[("KUBE_INSECURE", "maybe")])
            .contains("KUBE_INSECURE")
    );
}

#[test]
fn trust_comes_from_one_place() {
    let home = Home::new();
    let file = [("KUBE_CONFIG_PATH", "~/config")];
    let trust = |block: Json| {
        let config = home.connect(block, &file).unwrap();
        (config.root_cert, config.accept_invalid_certs)
    };
    let pinned = (Some(vec![vec![0, 1, 2]]), false);
    assert_eq!(trust(json!({})), pinned);
    assert_eq!(trust(json!({"insecure": true})), (None, true));
    assert_eq!(
        trust(json!({"config_context": "second", "cluster_ca_certificate": PEM})),
        pinned
    );
    let encoded = json!({"cluster_ca_certificate": bytes::encode(PEM)});
    assert!(home.refusal(encoded, &file).contains("base64decode"));
}

#[test]
fn a_bare_host_has_tls_if_there_is_a_certificate_and_only_tls_carries_credentials() {
    let home = Home::new();
    let mut block = json!({"host": "bare.test:8443", "token": "own"});
    assert_eq!(
        home.target(block.clone(), &[]),
        "http://bare.test:8443/ null"
    );
    block["cluster_ca_certificate"] = PEM.into();
    assert_eq!(home.target(block, &[]), r#"https://bare.test:8443/ "own""#);
}

#[test]
fn a_pod_uses_its_service_account_unless_told_otherwise() {
    let home = Home::new();
    let pod = [
        ("KUBERNETES_SERVICE_HOST", "::1"),
        ("KUBERNETES_SERVICE_PORT", "6443"),
    ];
    assert!(
        home.refusal(json!({}), &pod)
            .starts_with("no cluster is configured")
    );
    home.write("token", "pods");
    home.write("ca.crt", PEM);
    let config = home.connect(json!({}), &pod).unwrap();
    assert_eq!(config.cluster_url, "https://[::1]:6443/");
    assert!(config.root_cert.is_some());
    let token = fs::read_to_string(config.auth_info.token_file.unwrap());
    assert_eq!(token.unwrap(), "pods");

    let elsewhere = home.connect(json!({"host": "https://own.test"}), &pod);
    assert_eq!(elsewhere.unwrap().auth_info.token_file, None);
}

#[test]
fn an_unknown_host_never_falls_back_to_another_cluster() {
    let block = Value::map([("host", Value::Unknown)]);
    let refusal = Home::new().refusal(block, &[("KUBE_CONFIG_PATH", "~/config")]);
    assert!(refusal.contains("host is not known"), "{refusal}");
}

#[test]
fn a_written_proxy_holds_for_loopback_too() {
    let block = json!({"host": "https://localhost", "proxy_url": "socks5://proxy.test:1080"});
    let config = Home::new().connect(block, &[]).unwrap();
    assert_eq!(config.proxy_url.unwrap(), "socks5://proxy.test:1080/");
}

#[test]
fn an_unknown_token_never_falls_back_to_another_user() {
    let block = Value::map([("token", Value::Unknown)]);
    let refusal = Home::new().refusal(block, &[("KUBE_CONFIG_PATH", "~/config")]);
    assert!(refusal.contains("token is not known"), "{refusal}");
}
