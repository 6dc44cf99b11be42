//! Operations, as hooks compose them.

use std::sync::Mutex;

use tfsmith_rest::hook::Step;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::{Encoding, Hooks, Job, RestResource, Wait};

use crate::harness::*;
use crate::server::{Answer, Received, Server, reply};

/// The requests of a create that is this hook, and how it ended.
fn run(hook: &'static [Step], answers: Vec<Answer>) -> (Vec<Received>, Result<(), String>) {
    let resource = RestResource {
        read: None,
        hooks: Hooks {
            custom_create: hook,
            ..Hooks::DEFAULT
        },
        ..BOOK
    };
    let server = Server::script(answers);
    let outcome = Terraform::new(resource, &server).apply(dune());
    (server.take(), outcome.map(drop))
}

#[test]
fn a_job_is_found_by_the_status_and_the_headers_of_a_reply() {
    const BIND: Operation = Operation {
        request_wrapper: Some("order"),
        response_wrapper: Some("data"),
        wait: Wait::Job(Job {
            waiter: |cx, _| {
                ensure!(cx.reply_status() == Some(202));
                let job = cx.reply_header("location").context("no job")?;
                cx.call(Method::Get, job, Json::Null)
            },
            gives_object: false,
        }),
        ..Operation::new(Method::Post, "books/{{name}}/bind")
    };
    let (requests, outcome) = run(
        &[|cx| {
            let result = cx.perform(&BIND, json!({"cover": "cloth"}))?;
            ensure!(result == json!({"bound": true}), "got {result}");
            Ok(())
        }],
        vec![
            reply(202, "").with_header("location", "jobs/1"),
            reply(200, json!({"data": {"bound": true}})),
        ],
    );
    assert_eq!(outcome, Ok(()));
    assert_eq!(requests[0].json(), json!({"order": {"cover": "cloth"}}));
    assert_eq!(requests[1].line, "GET /jobs/1");
}

#[test]
fn a_body_may_be_a_form() {
    const LEND: Operation = Operation {
        encoding: Encoding::Form,
        ..Operation::new(Method::Post, "loans")
    };
    let (requests, outcome) = run(
        &[|cx| {
            cx.perform(&LEND, json!({"to": "a&b c", "days": [1, 2], "note": null}))?;
            cx.perform(&LEND, json!({"to": {"name": "a"}})).map(drop)
        }],
        vec![reply(200, "{}")],
    );
    outcome.unwrap();
    let request = &requests[0];
    assert_eq!(request.text, "days=1&days=2&note=&to=a%26b+c");
    assert_eq!(requests[1].text, "to%5Bname%5D=a");
    assert_eq!(
        request.headers["content-type"],
        "application/x-www-form-urlencoded"
    );
}

#[test]
fn a_list_gives_the_items_of_each_page_and_ends_when_the_pages_repeat() {
    static SEEN: Mutex<Vec<Json>> = Mutex::new(Vec::new());
    const ALL: Operation = Operation {
        paging: Paging::Token {
            parameter: "from",
            next: "more",
        },
        ..Operation::new(Method::Get, "books")
    };
    let page = |items: Json, more: &str| reply(200, json!({"books": items, "more": more}));
    let (requests, outcome) = run(
        &[|cx| {
            *SEEN.lock().unwrap() = cx.list(&ALL, "books")?.collect::<Result<_>>()?;
            Ok(())
        }],
        vec![
            page(json!([1, 2]), "b"),
            page(json!([]), "c"),
            page(json!([3]), "c"),
            page(json!([3]), "c"),
        ],
    );
    assert_eq!(outcome, Ok(()));
    assert_eq!(*SEEN.lock().unwrap(), [1, 2, 3]);
    let lines = Vec::from_iter(requests.iter().map(|request| &request.line[10..]));
    assert_eq!(lines, ["", "?from=b", "?from=c", "?from=c"]);
}

#[test]
fn only_a_top_level_attribute_can_be_unset() {
    let (_, outcome) = run(&[|cx| cx.data_mut().unset("title.0")], vec![]);
    assert_fails(outcome, "no top-level attribute \"title.0\"");
}
