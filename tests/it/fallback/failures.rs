//! A fallback that is gone, changed, killed or interrupted.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::sync::{Mutex, mpsc};

use serde_json::json;
use tfsmith_testing::{Fault, Method};

use super::{PATIENCE, RULE, SERVICE, SOURCE, Watched, api, rule, signal, write_script};
use crate::support::{Terraform, unwrapped};

/// An apply in a process group of its own, as under a terminal.
fn start_apply(terraform: &Terraform) -> Child {
    let mut apply = terraform.command(&["apply", "-auto-approve"]);
    apply
        .process_group(0)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    apply.spawn().unwrap()
}

/// What a failed apply says.
#[track_caller]
fn failure(apply: Child) -> String {
    let output = apply.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    unwrapped(&String::from_utf8_lossy(&output.stderr))
}

fn stored(terraform: &Terraform) -> serde_json::Value {
    let state = fs::read(terraform.folder().join("terraform.tfstate")).unwrap();
    serde_json::from_slice::<serde_json::Value>(&state).unwrap()["resources"].take()
}

#[test]
fn one_that_is_missing_or_changed_is_named_and_state_stays() {
    let watched = Watched::new();
    let stage = watched.stage();
    let (terraform, path) = (&stage.terraform, watched.fallback());
    terraform.configure(&format!("{SERVICE}{}", rule("*")));
    terraform.converge();
    let (before, script) = (stored(terraform), fs::read_to_string(&path).unwrap());
    let starts = watched.starts();

    let refuses = |cause: &str| {
        let said = unwrapped(&terraform.destroy().exits(1).stderr);
        assert!(
            said.contains(&format!("the fallback {} {cause}", path.display())),
            "{said}"
        );
        assert_eq!(stored(terraform), before);
    };
    write_script(&path, &script.replace("\nexec ", "\nexec\t"));
    refuses("is not the one that this provider was built against");
    fs::remove_file(&path).unwrap();
    refuses("is missing");
    assert_eq!(watched.starts(), starts);

    write_script(&path, &script);
    terraform.plan().succeeds();
}

#[test]
fn one_that_dies_in_a_change_leaves_the_object_in_state() {
    let watched = Watched::new();
    let stage = watched.stage();
    let terraform = &stage.terraform;
    terraform.configure(&rule("*"));
    terraform.converge();
    let before = stored(terraform);

    for (method, configuration) in [
        (Method::PATCH, rule("192.0.2.0/24")),
        (Method::DELETE, String::new()),
    ] {
        // It tries again and again, so it is in this change until it is killed.
        let busy = Fault::status(method.clone(), "ingressRules", 503, "Busy");
        stage.mock.inject(busy.times(u32::MAX));
        let (sender, attempts) = mpsc::channel();
        stage
            .mock
            .observe(move |request| _ = (request.method == method).then(|| sender.send(())));
        terraform.configure(&configuration);
        let apply = start_apply(terraform);
        attempts.recv_timeout(PATIENCE).unwrap();
        signal("KILL", &watched.starts().pop().unwrap()[0]);

        let said = failure(apply);
        assert!(
            said.contains("The fallback provider stopped answering"),
            "{said}"
        );
        assert!(said.contains("died (signal: 9"), "{said}");
        assert_eq!(stored(terraform), before);
    }
}

#[test]
fn it_ends_when_the_provider_or_terraform_is_killed() {
    let watched = Watched::new();
    for kills_terraform in [false, true] {
        let (sender, requests) = mpsc::channel();
        let terraform = Terraform::new(SOURCE, &watched.provider());
        let provider = api::serve(&["app_engine"], move |_, _| {
            let _ = sender.send(());
            (503, json!({}))
        });
        terraform.configure(&(provider + &rule("*")));
        let mut apply = start_apply(&terraform);
        requests.recv_timeout(PATIENCE).unwrap();
        if kills_terraform {
            apply.kill().unwrap();
        } else {
            signal("KILL", &watched.starts().pop().unwrap()[1]);
        }
        apply.wait().unwrap();
        watched.assert_all_end();
    }
}

#[test]
fn ctrl_c_stops_one_create_and_keeps_another_that_ends() {
    let watched = Watched::new();
    let terraform = Terraform::new(SOURCE, &watched.provider());
    let (sender, creates) = mpsc::channel();
    let (release, released) = mpsc::channel::<()>();
    let released = Mutex::new(released);
    let provider = api::serve(&["app_engine", "compute"], move |method, path| {
        if method == "POST" {
            sender.send(()).unwrap();
        }
        if path.starts_with("/compute/") {
            return (200, json!({"name": "endless", "status": "RUNNING"}));
        }
        let _ = released.lock().unwrap().recv();
        (
            200,
            json!({"priority": 1000, "action": "ALLOW", "sourceRange": "*"}),
        )
    });
    let network = "resource \"google_compute_network\" \"slow\" { name = \"slow\" }";
    terraform.configure(&format!("{provider}{}{network}", rule("*")));

    let apply = start_apply(&terraform);
    for _ in 0..2 {
        creates.recv_timeout(PATIENCE).unwrap();
    }
    signal("INT", &format!("-{}", apply.id()));
    drop(release);
    // Only a Stop ends the wait for that operation.
    let said = failure(apply);
    assert!(said.contains("context has been cancelled"), "{said}");
    assert_eq!(terraform.state(RULE)["priority"], 1000);
    watched.assert_all_end();
}
