//! The provider's lines in Terraform's log, on each platform.

#[path = "../../runtime/rest/tests/it/server.rs"]
#[allow(dead_code)]
mod server;

use serde_json::json;
use server::{Server, reply};

use crate::support::{Project, Run, Stage, Terraform, shipped_provider};

/// The lines about requests in an apply's log, which must hold no secret anywhere.
fn apply(terraform: &Terraform, level: &str) -> Vec<String> {
    let mut command = terraform.command(&["apply", "-auto-approve"]);
    let run = Run::of(command.env("TF_LOG", level));
    let log = &run.succeeds().stderr;
    // The second is how base64 starts the first.
    let leak = log
        .lines()
        .find(|line| line.contains("hush") || line.contains("aHVza"));
    assert_eq!(leak, None);
    let lines = log.lines().filter(|line| line.contains(" http://"));
    lines
        .map(|line| line.replace("(sensitive value)", "*"))
        .collect()
}

#[track_caller]
fn assert_has(lines: &[String], parts: &[&str]) {
    let has_all = |line: &String| parts.iter().all(|part| line.contains(part));
    assert!(lines.iter().any(has_all), "no {parts:?} in {lines:#?}");
}

#[test]
fn debug_shows_requests_and_trace_their_bodies() {
    let project = Project::empty();
    project.run(&["init", ".", "--name", "acme"]).succeeds();
    let phrase = "properties:\n  - {name: phrase, sensitive: true}\n";
    project.edit("api-specs/acme/Widget.yaml", "properties:\n", phrase);
    let provider = project.run(&["build"]).succeeds().path();
    let mut exists = false;
    let server = Server::start(move |request| {
        exists |= request.line.starts_with("POST");
        let widget = json!({
            "name": "first",
            "phrase": "hush-phrase",
            "remark": "a\n[ERROR] forged, for hush-token",
            "webhook_secret": "hush-unknown",
            "zz": "long ".repeat(20_000),
        });
        if exists {
            reply(200, widget)
        } else {
            reply(404, "{}")
        }
    });
    let terraform = Terraform::new("example.com/local/acme", &provider)
        .env("ACME_ENDPOINT", &server.url)
        .env("ACME_TOKEN", "hush-token");
    terraform.configure(
        "resource \"acme_widget\" \"it\" {\n name = \"first\"\n phrase = \"hush-phrase\"\n}",
    );
    let widgets = format!("{}widgets", server.url);

    let trace = apply(&terraform, "TRACE");
    let post = format!("acme_widget: POST {widgets}");
    assert_has(
        &trace,
        &["[TRACE]", &post, r#" sent {"name":"first","phrase":"*"}"#],
    );
    assert_has(&trace, &["[DEBUG]", &post, " got HTTP 200 in ", " ms"]);
    let start = r#" received {"name":"first","phrase":"*","remark":"a\n[ERROR] forged, for *","webhook_secret":"*","#;
    assert_has(&trace, &["[TRACE]", &post, start, " more bytes)"]);
    assert!(trace.iter().all(|line| line.len() < 17 << 10));

    server.take();
    let debug = apply(&terraform, "DEBUG");
    assert_eq!(debug.len(), server.take().len(), "{debug:#?}");
    assert_has(
        &debug,
        &[&format!(
            "acme_widget: GET {widgets}/first got HTTP 200 in "
        )],
    );
    assert_eq!(apply(&terraform, "INFO"), [""; 0]);
}

#[test]
fn a_kubernetes_secret_that_is_only_read_is_masked() {
    let copy = json!({"stringData": {"a": "hush-one"}}).to_string();
    let secret = json!({
        "metadata": {"name": "db", "namespace": "default", "annotations": {"copy": copy}},
        "data": {"a": "aHVzaC1vbmU="},
        "type": "Opaque",
    });
    let server = Server::script([reply(200, secret)]);
    let provider = shipped_provider(&["kubernetes"]);
    let terraform = Terraform::new("hashicorp/kubernetes", &provider).env("KUBE_HOST", &server.url);
    terraform.configure("data \"kubernetes_secret_v1\" \"it\" {\n metadata { name = \"db\" }\n}");
    let get = format!(
        "GET {}api/v1/namespaces/default/secrets/db received ",
        server.url
    );
    assert_has(
        &apply(&terraform, "TRACE"),
        &[&get, r#"{"data":"*","#, r#""type":"Opaque""#],
    );
}

#[test]
fn a_password_in_a_google_endpoint_or_in_a_variable_is_masked() {
    let Stage { mock, terraform } = Stage::ours();
    let block = mock
        .provider_block()
        .replace("http://", "http://ann:hush-url@");
    terraform.write("provider.tf", &block);
    terraform.configure(
        r#"
        resource "google_cloud_run_service" "it" {
          name     = "web"
          location = "us-central1"
          template {
            spec {
              containers {
                image = "web:1"
                env {
                  name  = "DB_PASSWORD"
                  value = "hush-variable"
                }
              }
            }
          }
        }"#,
    );
    let variable = r#"{"name":"DB_PASSWORD","value":"*"}"#;
    let parts = [
        "POST http://*@127.0.0.1:",
        "/services?alt=json sent ",
        variable,
        "web:1",
    ];
    assert_has(&apply(&terraform, "TRACE"), &parts);
}
