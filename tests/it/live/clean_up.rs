//! However a run ends, what it made is destroyed, or listed.

use std::collections::BTreeMap;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};
use tfsmith_testing::{Fault, Method};

use super::{BAKERY, Bakery, each};
use crate::support::Run;

const FOREVER: Duration = Duration::from_secs(3600);
/// Long enough to do something while a run waits for a reply.
const A_WHILE: Duration = Duration::from_secs(5);

/// A bakery that has an oven of another's.
struct Scene {
    bakery: Bakery,
    before: BTreeMap<String, Value>,
}

impl Scene {
    fn new() -> Self {
        let bakery = Bakery::new(BAKERY);
        bakery.post("ovens", json!({"name": "the old one"}));
        Self {
            before: bakery.mock.objects(),
            bakery,
        }
    }

    fn new_objects(&self) -> Vec<Value> {
        let objects = self.bakery.mock.objects().into_iter();
        objects
            .filter(|(path, _)| !self.before.contains_key(path))
            .map(|(_, own)| own)
            .collect()
    }

    fn kill_during(&self, method: Method, path: &str) {
        let mut child = stalled(&self.bakery, method, path, FOREVER);
        signal(&format!("-KILL -- -{}", child.id()));
        child.wait().unwrap();
    }

    #[track_caller]
    fn next_run_cleans_up(&self) -> Run {
        let run = self.bakery.run(&["--resource=bakery_tray"]);
        assert_eq!(
            each(run.succeeds(), "result"),
            json!({"bakery_tray": "passed"})
        );
        assert_eq!(self.bakery.mock.objects(), self.before);
        assert!(!self.bakery.has_journal());
        run
    }
}

#[test]
fn after_a_kill_the_next_run_at_that_endpoint_cleans_up() {
    let scene = Scene::new();
    scene.kill_during(Method::PATCH, "trays");
    assert_eq!(scene.new_objects().len(), 2);

    // Another server may have other objects under the same ids.
    let other = Bakery::new(BAKERY);
    let mut elsewhere = scene.bakery.command(&["--yes", "--resource=Oven"]);
    Run::of(elsewhere.env("BAKERY_ENDPOINT", other.mock.endpoint("bakery")))
        .exits(1)
        .prints("LEFT    bakery_tray")
        .prints("which a later run must have as its endpoint");
    assert_eq!(scene.new_objects().len(), 2);

    scene
        .next_run_cleans_up()
        .reports("Destroyed bakery_tray")
        .reports("Destroyed bakery_oven");
}

#[test]
fn so_it_does_if_the_reply_with_the_id_never_came() {
    let scene = Scene::new();
    scene.kill_during(Method::POST, "ovens");
    assert_eq!(scene.new_objects().len(), 1);
    scene.next_run_cleans_up().reports("Destroyed bakery_oven");
}

#[test]
fn an_interrupt_cleans_up_and_a_second_leaves_that_to_the_next_run() {
    let scene = Scene::new();
    for target in ["-INT -- -", "-INT ", "-TERM "] {
        let child = stalled(&scene.bakery, Method::PATCH, "trays", A_WHILE);
        signal(&format!("{target}{}", child.id()));
        let output = child.wait_with_output().unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        assert!(
            report.contains("skipped bakery_tray: the run was stopped"),
            "{report}"
        );
        assert_eq!(
            (output.status.code(), scene.new_objects().len()),
            (Some(1), 0)
        );
        assert!(!scene.bakery.has_journal());
    }

    let report = interrupted_until_it_ends(stalled(&scene.bakery, Method::PATCH, "trays", FOREVER));
    assert!(
        report.contains("LEFT    bakery_tray") && report.contains("; 2 objects left"),
        "{report}"
    );
    scene.next_run_cleans_up().succeeds();
}

#[test]
fn an_object_whose_delete_fails_is_listed_and_tried_again() {
    let scene = Scene::new();
    (scene.bakery.mock).inject(Fault::status(Method::DELETE, "orders", 403, "not today").times(3));
    let run = scene.bakery.run(&["--resource=Order"]);
    let reason = &each(run.exits(1), "reason")["bakery_order"];
    assert!(reason.as_str().unwrap().starts_with("destroy: "), "{run}");
    assert_eq!(run.json()["left"][0]["name"], "bakery_order");
    assert_eq!(scene.new_objects().len(), 1);
    scene.next_run_cleans_up().reports("Destroyed bakery_order");
}

#[test]
fn what_the_server_makes_of_a_runs_values_goes_too_and_a_neighbours_object_stays() {
    let scene = Scene::new();
    let child = stalled(&scene.bakery, Method::PATCH, "trays", A_WHILE);
    let mut requests = scene.bakery.mock.requests().into_iter();
    let create = requests.rfind(|own| own.method == Method::POST).unwrap();
    for oven in [
        json!({"name": create.body["name"]}),
        json!({"name": "a by-product", "notes": create.body["name"]}),
        json!({"name": "a neighbour's"}),
    ] {
        scene.bakery.post("ovens", oven);
    }
    let output = child.wait_with_output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success() && report.contains("new     bakery_oven"),
        "{report}"
    );
    let names = scene
        .new_objects()
        .into_iter()
        .map(|own| own["name"].clone());
    assert_eq!(Vec::from_iter(names), ["a neighbour's"]);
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
