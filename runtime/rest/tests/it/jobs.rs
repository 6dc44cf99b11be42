//! Writes that take effect later: jobs, a bare 202, and an object's own status.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::json;
use tfsmith_plugin::Instance;
use tfsmith_rest::{Condition, Json, Patience, Readiness, RestResource, Task, Write, from_json};

use crate::harness::*;
use crate::server::{Answer, Server, reply};

pub const TASK: Task = Task {
    writes: &[Write::Create, Write::Update, Write::Delete],
    found_at: &[],
    url: None,
    id: "id",
    link: None,
    status: "status",
    succeeded: &["done"],
    failed: &["failed"],
    message: Some("cause"),
    result: Some("book"),
};

const NUMBERED: RestResource = RestResource {
    task: Some(&TASK),
    ..NUMBERED_BOOK
};
const NAMED: RestResource = RestResource {
    task: Some(&TASK),
    ..BOOK
};

pub fn accepted() -> Answer {
    reply(202, "").with_header("location", "/jobs/3")
}

pub fn job(status: &str, book: Json) -> Answer {
    ok(json!({"id": 3, "status": status, "book": book}))
}

fn failed(book: Json) -> Answer {
    ok(json!({"status": "failed", "cause": "no paper", "book": book}))
}

#[test]
fn a_job_is_found_by_location_header_template_or_link() {
    const BY_URL: Task = Task {
        url: Some("jobs/{{job_id}}"),
        ..TASK
    };
    const BY_LINK: Task = Task {
        link: Some("self"),
        ..TASK
    };
    for (task, answer) in [
        (&TASK, accepted()),
        (
            &BY_URL,
            reply(202, json!({"id": 4})).with_header("operation-location", "/jobs/3"),
        ),
        (&BY_URL, reply(202, json!({"id": 3}))),
        (&BY_LINK, reply(202, json!({"self": "jobs/3"}))),
    ] {
        let answers = [
            answer,
            job("running", Json::Null),
            job("DONE", json!(7)),
            ok(dune_7()),
        ];
        let (outcome, _, server) = create_dune(
            RestResource {
                task: Some(task),
                ..NUMBERED
            },
            answers,
        );
        outcome.unwrap();
        assert_eq!(
            server.take_lines()[1..],
            ["GET /jobs/3", "GET /jobs/3", "GET /books/7"]
        );
    }
}

#[test]
fn a_job_gives_the_object_or_its_url_or_leads_on_to_it() {
    for last in [
        job("done", dune_7()),
        job("done", json!("/v1/books/7")),
        ok(dune_7()),
    ] {
        let (outcome, terraform, _) = create_dune(NUMBERED, [accepted(), last, ok(dune_7())]);
        outcome.unwrap();
        assert_eq!(terraform.state("id"), "7");
    }
}

#[test]
fn a_job_with_no_status_runs_while_it_answers_202() {
    let (outcome, terraform, _) = create_dune(NUMBERED, [accepted(), reply(202, ""), ok(dune_7())]);
    outcome.unwrap();
    assert_eq!(terraform.state("id"), "7");
}

#[test]
fn a_job_beside_the_object_is_awaited_and_its_failure_taints() {
    const BESIDE: Task = Task {
        found_at: &["actions"],
        url: Some("jobs/{{job_id}}"),
        ..TASK
    };
    for (status, fails) in [("done", false), ("failed", true)] {
        let created = ok(json!({"serial": 7, "actions": [{"id": 3, "status": "running"}]}));
        let answers = [
            created,
            ok(json!({"action": {"status": status}})),
            ok(dune_7()),
        ];
        let (outcome, terraform, server) = create_dune(
            RestResource {
                task: Some(&BESIDE),
                ..NUMBERED
            },
            answers,
        );
        assert_eq!(server.take_lines()[1], "GET /jobs/3");
        assert_eq!((outcome.is_err(), terraform.tainted), (fails, fails));
        assert_eq!(terraform.state("id"), "7");
    }
}

#[test]
fn a_failed_job_does_not_take_the_name_that_the_user_chose() {
    for (afterwards, may_exist) in [(no_such_book(), false), (ok(dune()), true)] {
        let (outcome, terraform, _) = create_dune(
            NAMED,
            [no_such_book(), accepted(), failed(Json::Null), afterwards],
        );
        let error = outcome.unwrap_err();
        assert!(error.contains("no paper"), "{error}");
        assert_eq!(error.contains("may exist"), may_exist);
        assert!(terraform.instance.state.is_null());
    }
}

#[test]
fn a_failed_job_keeps_only_the_object_that_it_began_with() {
    let begun = reply(202, json!({"book": 7})).with_header("location", "/jobs/3");
    let (outcome, terraform, _) = create_dune(NUMBERED, [begun, failed(Json::Null)]);
    assert_fails(outcome, "no paper");
    assert!(terraform.tainted && terraform.state("id") == "7");

    let (outcome, terraform, _) = create_dune(NUMBERED, [accepted(), failed(json!(7))]);
    assert_fails(outcome, "may exist");
    assert!(terraform.instance.state.is_null());
}

#[test]
fn a_job_that_is_gone_leaves_it_to_a_read() {
    let (outcome, _, _) = create_dune(
        NAMED,
        [no_such_book(), accepted(), no_such_book(), ok(dune())],
    );
    outcome.unwrap();
    let (outcome, _, _) = create_dune(NUMBERED, [accepted(), no_such_book()]);
    assert_fails(outcome, "may exist");
}

#[test]
fn no_report_of_a_job_passes_for_the_object() {
    for report in [
        json!({"serial": 3, "percent": 10}),
        json!([]),
        json!("busy"),
        json!(3),
        Json::Null,
    ] {
        let (outcome, terraform, _) = create_dune(NUMBERED, [accepted(), ok(report)]);
        assert_fails(outcome, "may exist");
        assert!(terraform.instance.state.is_null());
    }
}

#[test]
fn a_job_on_another_server_is_not_asked_after() {
    let other = Server::script([job("done", json!(7))]);
    let (outcome, _, _) = create_dune(
        NUMBERED,
        [reply(202, "").with_header("location", &other.url)],
    );
    assert_fails(outcome, "credentials must not follow");
    assert!(other.take().is_empty());
}

#[test]
fn a_stop_while_waiting_keeps_the_id_that_the_job_has_given() {
    let (arrived, arrivals) = mpsc::channel();
    let server = Server::start(move |request| {
        arrived.send(()).ok();
        match request.line.starts_with("POST") {
            true => accepted(),
            false => job("running", json!(7)),
        }
    });
    let patience = Patience {
        request: Duration::from_secs(3),
        ..USUAL.patience
    };
    let plugin = Terraform::with(Conventions { patience, ..LOOSE }, NUMBERED, &[], &server).plugin;
    let (none, config) = (Instance::default(), from_json(&dune()));
    let planned = checked(plugin.plan(TYPE, &none, &config)).unwrap().instance;
    let outcome = thread::scope(|scope| {
        let apply = scope.spawn(|| plugin.apply(TYPE, &none, &planned, &config));
        // The third request shows that the first report was read.
        arrivals.iter().nth(2);
        plugin.stop();
        apply.join().unwrap()
    });
    assert_eq!(outcome.value.state.at("id").as_str(), "7");
    assert_fails(checked(outcome), "asked the provider to stop");
}

#[test]
fn a_delete_that_no_job_confirms_is_read_back() {
    for (resource, answers, expected) in [
        (
            NUMBERED,
            vec![job("done", Json::Null)],
            &["GET /jobs/3"][..],
        ),
        (
            NUMBERED,
            vec![no_such_book()],
            &["GET /jobs/3", "GET /books/7"],
        ),
        (
            NUMBERED_BOOK,
            vec![ok(dune_7()), no_such_book()],
            &["GET /books/7"; 2],
        ),
    ] {
        let before = [ok(dune_7()), ok(dune_7()), accepted()];
        let (_, mut terraform, server) = create_dune(resource, before.into_iter().chain(answers));
        terraform.apply(Json::Null).unwrap();
        assert_eq!(server.take_lines()[3..], *expected);
        assert!(terraform.warnings.is_empty());
    }
}

#[test]
fn an_object_that_outlasts_the_time_for_its_delete_stays_in_state() {
    let server = Server::script([ok(dune_7()), ok(dune_7()), accepted(), ok(dune_7())]);
    let mut terraform = Terraform::loose(NUMBERED_BOOK, &server);
    terraform
        .apply(json!({"name": "dune", "timeouts": {"delete": "3s"}}))
        .unwrap();
    assert_fails(terraform.apply(Json::Null), "accepted the delete");
    assert_eq!(terraform.state("id"), "7");
}

const PRINTED: RestResource = RestResource {
    readiness: Some(Readiness {
        path: "state",
        pending: &["printing"],
        failed: &["torn"],
    }),
    ..NUMBERED_BOOK
};

#[test]
fn a_create_waits_until_the_object_is_ready_or_has_failed() {
    for (last, fails) in [("bound", false), ("torn", true)] {
        let answers =
            ["printing", "Printing", "printing", last].map(|state| book_with("state", state));
        let (outcome, terraform, server) = create_dune(PRINTED, answers);
        assert!(server.take().len() >= 4);
        assert_eq!((outcome.is_err(), terraform.tainted), (fails, fails));
        assert_eq!(terraform.state("id"), "7");
    }
}

#[test]
fn an_update_fails_only_by_a_failure_that_it_caused() {
    for (first_read, fails) in [("torn", false), ("printing", true)] {
        let states = ["bound", "bound", "bound", "bound", first_read, "torn"];
        let (_, mut terraform, _) =
            create_dune(PRINTED, states.map(|state| book_with("state", state)));
        let outcome = terraform.apply(json!({"name": "dune", "title": "New"}));
        assert_eq!(outcome.is_err(), fails);
    }
}

#[test]
fn an_object_with_a_mark_of_deletion_is_gone() {
    let resource = RestResource {
        gone_when: &[
            Condition {
                path: "state",
                values: &["pulped"],
            },
            Condition {
                path: "deleted",
                values: &[],
            },
        ],
        ..NUMBERED_BOOK
    };
    for (key, value, is_gone) in [
        ("state", "PULPED", true),
        ("state", "bound", false),
        ("deleted", "2024-01-01T00:00:00Z", true),
        ("deleted", "0001-01-01T00:00:00Z", false),
        ("deleted", "", false),
    ] {
        let (_, mut terraform, _) = create_dune(
            resource,
            [ok(dune_7()), ok(dune_7()), book_with(key, value)],
        );
        terraform.refresh().unwrap();
        assert_eq!(terraform.instance.state.is_null(), is_gone, "{value}");
    }
}

#[test]
fn a_delete_waits_while_the_status_passes_by_itself() {
    let states = ["bound", "bound", "bound", "bound", "printing", "printing"];
    let answers = states.map(|state| book_with("state", state));
    let (_, mut terraform, server) =
        create_dune(PRINTED, answers.into_iter().chain([no_such_book()]));
    server.take();
    terraform.apply(Json::Null).unwrap();
    let lines = server.take_lines();
    assert_eq!(lines[0], "DELETE /books/7");
    assert_eq!(lines[1..], ["GET /books/7"; 3]);
}
