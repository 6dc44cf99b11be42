//! Waiting for a controller, which the test plays.

use std::thread;
use std::time::Duration;

use serde_json::json;

use super::{OVEN, OVENS, assert_fails_with, live, oven, start};

/// Time for a provider that does not wait to give itself away.
const DELAY: Duration = Duration::from_secs(2);
const WAIT: &str = r#"wait = { conditions = { Ready = "True" }, fields = { "status.phase" = "Hot", "status.conditions[0].type" = "Ready" } }"#;

#[test]
fn a_write_waits_for_a_condition_of_its_own_generation() {
    let (cluster, terraform) = start();
    let path = format!("{OVENS}/warming");
    let report = |generation: u32| {
        let ready = json!({ "type": "Ready", "status": "True", "observedGeneration": generation });
        cluster.patch(
            &format!("{path}/status"),
            json!({ "status": { "phase": "Hot", "conditions": [ready] } }),
        );
    };
    terraform.configure(&oven("warming", "", WAIT));
    thread::scope(|scope| {
        let apply = scope.spawn(|| terraform.apply());
        cluster.wait_for(&path);
        thread::sleep(DELAY);
        let ended_early = apply.is_finished();
        report(1);
        apply.join().unwrap().succeeds();
        assert!(!ended_early);
    });
    assert_eq!(terraform.state(OVEN)["status"]["phase"], "Hot");

    let impatient = format!("{WAIT}\ntimeouts {{ update = \"2s\" }}");
    terraform.configure(&oven("warming", "lit = true", &impatient));
    assert_fails_with(
        &terraform.apply(),
        &["the condition Ready is not reported for this change"],
    );
    assert_eq!(terraform.state(OVEN)["spec"]["lit"], true);
}

#[test]
fn an_object_whose_wait_fails_stays_in_state() {
    let (cluster, terraform) = start();
    terraform.configure(&oven(
        "cold",
        "",
        &format!("{WAIT}\ntimeouts {{ create = \"2s\" }}"),
    ));

    assert_fails_with(&terraform.apply(), &["Ready"]);

    assert_eq!(
        terraform.state(OVEN)["metadata"]["uid"],
        live(&cluster, "cold")["metadata"]["uid"]
    );
    terraform.destroy().succeeds();
    assert_eq!(cluster.get(&format!("{OVENS}/cold")), None);
}

#[test]
fn a_destroy_waits_for_finalizers() {
    let (cluster, terraform) = start();
    let path = format!("{OVENS}/guarded");
    terraform.configure(&oven("guarded", "", r#"timeouts { delete = "2s" }"#));
    terraform.converge();
    cluster.patch(
        &path,
        json!({ "metadata": { "finalizers": ["example.com/cool-down"] } }),
    );
    terraform.plan().succeeds();

    assert_fails_with(&terraform.destroy(), &["example.com/cool-down"]);
    assert_eq!(terraform.state(OVEN)["id"], "default/guarded");

    terraform.configure(&oven("guarded", "", ""));
    terraform.converge();
    thread::scope(|scope| {
        let destroy = scope.spawn(|| terraform.destroy());
        thread::sleep(DELAY);
        let ended_early = destroy.is_finished();
        cluster.patch(&path, json!({ "metadata": { "finalizers": null } }));
        destroy.join().unwrap().succeeds();
        assert!(!ended_early);
    });
    assert_eq!(cluster.get(&path), None);
}
