//! However a run ends, what it made is destroyed, or listed.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::json;
use tfsmith_testing::{Fault, Method};

use super::{BAKERY, Bakery, each};
use crate::support::Run;

const FOREVER: Duration = Duration::from_secs(3600);

#[test]
fn after_a_kill_a_ctrl_c_and_a_delete_that_fails() {
    let bakery = Bakery::new(BAKERY);
    bakery.post("ovens", json!({"name": "the old one"}));
    let before = bakery.mock.objects();
    let made = || bakery.mock.objects().len() - before.len();
    let passes = |run: &Run| {
        assert_eq!(
            each(run.succeeds(), "result"),
            json!({"bakery_tray": "passed"})
        );
        assert_eq!(bakery.mock.objects(), before);
        assert!(!bakery.has_journal());
    };
    let trays = || bakery.run(&["--resource=bakery_tray"]);

    // With a parent and its child made.
    let mut child = stalled(&bakery, Method::PATCH, "trays", FOREVER);
    signal(&format!("-KILL -- -{}", child.id()));
    child.wait().unwrap();
    assert_eq!(made(), 2);

    // Another server may have other objects under the same ids.
    let other = Bakery::new(BAKERY);
    let mut elsewhere = bakery.command(&["--yes", "--resource=Oven"]);
    let run = Run::of(elsewhere.env("BAKERY_ENDPOINT", other.mock.endpoint("bakery")));
    run.exits(1)
        .prints("LEFT    bakery_tray")
        .prints("which a later run must have as its endpoint");
    assert_eq!(made(), 2);
    passes(
        trays()
            .reports("Destroyed bakery_tray")
            .reports("Destroyed bakery_oven"),
    );

    // Before the reply that has the id.
    let mut child = stalled(&bakery, Method::POST, "ovens", FOREVER);
    signal(&format!("-KILL -- -{}", child.id()));
    child.wait().unwrap();
    assert_eq!(made(), 1);
    passes(trays().reports("Destroyed bakery_oven"));

    // A server may make an object of a name that it is sent, as it may of a tag.
    let child = stalled(&bakery, Method::PATCH, "trays", Duration::from_secs(2));
    let mut requests = bakery.mock.requests().into_iter();
    let name = requests
        .rfind(|own| own.method == Method::POST)
        .unwrap()
        .body["name"]
        .take();
    bakery.post("ovens", json!({"name": name}));
    bakery.post("ovens", json!({"name": "a by-product", "notes": name}));
    bakery.post("ovens", json!({"name": "a neighbour's"}));
    let output = child.wait_with_output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success() && report.contains("new     bakery_oven"),
        "{report}"
    );
    let new = Vec::from_iter(
        bakery
            .mock
            .objects()
            .into_iter()
            .filter(|(path, _)| !before.contains_key(path)),
    );
    assert_eq!(
        Vec::from_iter(new.iter().map(|(_, own)| &own["name"])),
        ["a neighbour's"]
    );
    bakery.mock.remove(&new[0].0).unwrap();

    // A second Ctrl-C does not wait for the reply.
    let child = stalled(&bakery, Method::PATCH, "trays", FOREVER);
    let output = interrupted_until_it_ends(child);
    assert!(
        output.contains("LEFT    bakery_tray") && output.contains("; 2 objects left"),
        "{output}"
    );
    passes(&trays());

    for target in ["-INT -- -", "-INT ", "-TERM "] {
        let child = stalled(&bakery, Method::PATCH, "trays", Duration::from_secs(2));
        signal(&format!("{target}{}", child.id()));
        let output = child.wait_with_output().unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        assert!(
            report.contains("skipped bakery_tray: the run was stopped"),
            "{report}"
        );
        assert_eq!((output.status.code(), made()), (Some(1), 0));
        assert!(!bakery.has_journal());
    }

    (bakery.mock).inject(Fault::status(Method::DELETE, "orders", 403, "not today").times(3));
    let run = bakery.run(&["--resource=Order"]);
    let reason = &each(run.exits(1), "reason")["bakery_order"];
    assert!(reason.as_str().unwrap().starts_with("destroy: "), "{run}");
    assert_eq!(run.json()["left"][0]["name"], "bakery_order");
    assert_eq!(made(), 1);
    passes(&trays());
}

/// Starts a test of trays in a process group of its own, and waits until a request of it has no reply yet.
fn stalled(bakery: &Bakery, method: Method, path: &str, delay: Duration) -> Child {
    bakery
        .mock
        .inject(Fault::delay(method.clone(), path, delay));
    let earlier = bakery.mock.requests().len();
    let mut command = bakery.command(&["--yes", "--resource=bakery_tray"]);
    let mut child = (command
        .process_group(0)
        .stdout(Stdio::piped())
        .stderr(Stdio::null()))
    .spawn()
    .unwrap();
    while !bakery.mock.requests()[earlier..]
        .iter()
        .any(|own| own.method == method && own.path.contains(path))
    {
        assert!(child.try_wait().unwrap().is_none(), "it sent no {method}");
        sleep(Duration::from_millis(20));
    }
    child
}

/// Signals that come too close together count as one.
fn interrupted_until_it_ends(mut child: Child) -> String {
    while child.try_wait().unwrap().is_none() {
        signal(&format!("-INT {}", child.id()));
        sleep(Duration::from_millis(200));
    }
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

fn signal(arguments: &str) {
    Run::of(Command::new("bash").args(["-c", &format!("kill {arguments}")])).succeeds();
}
