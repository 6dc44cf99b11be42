use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use tfsmith_testing::{Fault, Method};

use super::{WEB, service, unwrapped};
use crate::support::{Run, Stage};

#[test]
fn a_revision_name_that_is_taken_fails_at_once() {
    let stage = Stage::ours();
    let Stage { mock, terraform } = &stage;
    terraform.configure(&service("web:1", ""));
    terraform.apply().succeeds();

    // A second attempt would succeed.
    let taken = "Revision named 'web-1' with different configuration already exists.";
    mock.inject(Fault::status(Method::PUT, "services/web", 409, taken));
    terraform.configure(&service("web:2", ""));
    let apply = terraform.apply();
    assert!(unwrapped(&apply.exits(1).reports("409").stderr).contains(taken));
    assert_eq!(stage.sent(Method::PUT).len(), 1);
    let container = &terraform.state(WEB)["template"][0]["spec"][0]["containers"][0];
    assert_eq!(container["image"], "web:1");
}

#[test]
fn any_other_conflict_is_retried() {
    let stage = Stage::ours();
    let removing = "Resource 'web' is being deleted.";
    stage
        .mock
        .inject(Fault::status(Method::POST, "services", 409, removing).times(2));
    stage.terraform.configure(&service("web:1", ""));
    stage.terraform.apply().succeeds();
    let statuses: Vec<_> = stage
        .sent(Method::POST)
        .iter()
        .map(|request| request.status)
        .collect();
    assert_eq!(statuses, [409, 409, 200]);
}

#[test]
fn ctrl_c_keeps_the_service_that_was_created() {
    let Stage { mock, terraform } = Stage::ours();
    mock.set_lag(u32::MAX);
    let (sender, reads) = mpsc::channel();
    mock.observe(move |request| {
        if request.method == Method::GET {
            sender.send(()).ok();
        }
    });
    // For this long, the provider goes on waiting after the interruption.
    let settings = mock
        .provider_block()
        .replacen("{\n", "{\n  request_timeout = \"5s\"\n", 1);
    terraform.write("provider.tf", &settings);
    terraform.configure(&service("web:1", ""));
    let mut apply = terraform.command(&["apply", "-auto-approve"]);
    apply
        .process_group(0)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let apply = apply.spawn().unwrap();

    let waiting = reads.recv_timeout(Duration::from_secs(300));
    // A terminal signals the whole group, which holds the provider too.
    let group = format!("-{}", apply.id());
    Run::of(Command::new("sh").args(["-c", "kill -s INT -- $0", &group])).succeeds();
    let output = apply.wait_with_output().unwrap();
    waiting.expect("the provider never asked whether the service is ready");
    assert_eq!(output.status.code(), Some(1), "{output:?}");

    assert_eq!(terraform.state(WEB)["name"], "web");
    terraform.destroy().succeeds();
    assert!(mock.objects().is_empty());
}

#[test]
fn the_log_shows_requests_and_never_the_token() {
    let Stage { mock, terraform } = Stage::ours();
    let file = terraform.folder().join("log");
    let terraform = terraform.env("TF_LOG", "TRACE").env("TF_LOG_PATH", &file);
    terraform.configure(&service("web:1", ""));
    terraform.apply().succeeds();
    mock.inject(Fault::status(
        Method::GET,
        "services/web",
        403,
        "Read denied",
    ));
    let refused = terraform.plan();
    refused.exits(1).reports("403").reports("Read denied");

    let token = &mock.settings()["google"]["access_token"];
    let token = token.as_str().unwrap();
    let sent = &mock.requests()[0].headers["authorization"];
    assert_eq!(sent.to_str().unwrap(), format!("Bearer {token}"));
    let log = fs::read_to_string(file).unwrap();
    assert!(log.contains("/apis/serving.knative.dev/v1/namespaces/"));
    assert!(!log.contains(token) && !refused.stderr.contains(token));
}
