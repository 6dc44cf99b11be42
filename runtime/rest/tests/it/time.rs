//! Time limits, pauses and Ctrl-C. No test here sets an upper bound on how long anything takes,
//! beyond the limits that it configures.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;
use tfsmith_plugin::{Instance, Outcome};
use tfsmith_rest::{
    Hooks, Job, Json, Method, Operation, Patience, Progress, RestResource, Wait, from_json,
};

use crate::harness::*;
use crate::server::{Answer, Server, reply, silence};

const LIMIT: Duration = Duration::from_secs(3);

const POLLED_BOOK: RestResource = RestResource {
    create: Operation {
        wait: Wait::Job(Job {
            waiter: |cx, _| {
                cx.poll_for("the operation", || {
                    Ok(cx
                        .call(Method::Get, "operation", Json::Null)?
                        .get("done")
                        .cloned())
                })
            },
            gives_object: false,
        }),
        ..CREATE
    },
    ..BOOK
};

fn limited(name: &str) -> Json {
    json!({"name": name, "timeouts": {"create": format!("{}s", LIMIT.as_secs())}})
}

fn create(terraform: &Terraform, config: &Json) -> Outcome<Instance> {
    let (plugin, config, none) = (&terraform.plugin, from_json(config), Instance::default());
    let planned = checked(plugin.plan(TYPE, &none, &config)).unwrap();
    plugin.apply(TYPE, &none, &planned.instance, &config)
}

#[test]
fn each_wait_has_the_whole_time_and_the_wait_for_a_lock_takes_none() {
    let hooks = Hooks {
        post_create: &[|cx, _| {
            let slow = || cx.sleep(LIMIT / 2).map(|()| Progress::Done);
            (0..3).try_for_each(|_| cx.poll(slow))
        }],
        ..Hooks::DEFAULT
    };
    let resource = RestResource {
        lock: Some("shelf"),
        hooks,
        ..BOOK
    };
    let terraform = Terraform::new(resource, &Books::server());
    thread::scope(|scope| {
        for name in ["dune", "emma"] {
            let terraform = &terraform;
            scope.spawn(move || checked(create(terraform, &limited(name))).unwrap());
        }
    });
}

#[test]
fn a_poll_outlasts_an_outage_that_a_lone_request_does_not() {
    let outage = || {
        [
            silence(false),
            reply(502, ""),
            silence(false),
            reply(503, ""),
            silence(false),
        ]
    };
    let answers = ([reply(200, "{}")].into_iter().chain(outage()))
        .chain([reply(200, json!({"done": true}))])
        .chain(outage())
        .chain([reply(200, dune())])
        .chain(outage());
    let mut terraform = Terraform::new(POLLED_BOOK, &Server::script(answers));
    terraform.apply(dune()).unwrap();
    assert!(terraform.refresh().is_err());
}

#[test]
fn a_poll_that_cannot_be_sent_keeps_the_object() {
    let unsendable = Wait::Job(Job {
        waiter: |cx, _| cx.send(&tfsmith_rest::Request::new(Method::Get, "ftp://shelf")),
        gives_object: false,
    });
    let mut resource = BOOK;
    resource.create.wait = unsendable;
    let mut terraform = Terraform::new(resource, &Books::server());
    assert_fails(terraform.apply(dune()), "must start with");
    assert_eq!(terraform.state("id"), "rooms/hall/books/dune");
}

#[test]
fn a_rate_limit_is_retried_for_a_while_before_an_abort_predicate_applies() {
    let hooks = Hooks {
        abort: &[|error| error.status == 429],
        ..Hooks::DEFAULT
    };
    for (seconds, passes) in [(0, false), (60, true)] {
        let patience = Patience {
            before_abort: Duration::from_secs(seconds),
            ..USUAL.patience
        };
        let server = Server::script([reply(429, ""), reply(200, dune())]);
        let conventions = Conventions { patience, ..USUAL };
        let mut terraform =
            Terraform::with(conventions, RestResource { hooks, ..BOOK }, &[], &server);
        assert_eq!(terraform.apply(dune()).is_ok(), passes);
    }
}

#[test]
fn pauses_under_a_rate_limit_start_at_half_a_second_and_follow_the_headers() {
    let spent = reply(403, "")
        .with_header("x-ratelimit-remaining", "0")
        .with_header("x-ratelimit-reset", "2");
    let mut answers = vec![
        reply(200, dune()),
        reply(200, dune()),
        spent,
        reply(429, ""),
        reply(429, ""),
    ];
    let (sender, arrivals) = mpsc::channel();
    let server = Server::start(move |_| {
        sender.send(Instant::now()).unwrap();
        answers.pop().unwrap()
    });
    let conventions = Conventions {
        patience: Patience::USUAL,
        ..USUAL
    };
    Terraform::with(conventions, BOOK, &[], &server)
        .apply(dune())
        .unwrap();
    let arrivals = Vec::from_iter(arrivals.try_iter());
    for (pair, least) in arrivals.windows(2).zip([500, 1_000, 2_000]) {
        assert!(pair[1] - pair[0] >= Duration::from_millis(least));
    }
}

/// Creates a book, and presses Ctrl-C while the server holds the first request.
fn interrupted(
    patience: Patience,
    resource: RestResource,
    mut answers: Vec<Answer>,
) -> Outcome<Instance> {
    let (arrived, arrival) = mpsc::channel();
    let (stopped, stop) = mpsc::channel::<()>();
    let server = Server::start(move |_| {
        arrived.send(()).ok();
        stop.recv().ok();
        if answers.is_empty() {
            reply(200, "{}")
        } else {
            answers.remove(0)
        }
    });
    let terraform = Terraform::with(Conventions { patience, ..USUAL }, resource, &[], &server);
    thread::scope(|scope| {
        let apply = scope.spawn(|| create(&terraform, &dune()));
        arrival.recv().unwrap();
        terraform.plugin.stop();
        drop(stopped);
        apply.join().unwrap()
    })
}

#[test]
fn a_stop_lets_a_create_that_was_sent_end_well() {
    let book = || reply(200, json!({"serial": 7, "name": "dune"}));
    let done = reply(200, json!({"done": true}));
    for (resource, answers) in [
        (NUMBERED_BOOK, vec![book(), book()]),
        (NUMBERED_BOOK, vec![book(), reply(503, "")]),
        (
            POLLED_BOOK,
            vec![reply(200, "{}"), reply(200, "{}"), done, book()],
        ),
    ] {
        let made = checked(interrupted(USUAL.patience, resource, answers)).unwrap();
        assert_eq!(made.state.at("serial").as_int(), 7);
    }
}

#[test]
fn a_stop_ends_a_wait_after_the_request_timeout_and_keeps_the_object() {
    let patience = Patience {
        request: LIMIT,
        ..USUAL.patience
    };
    let outcome = interrupted(patience, POLLED_BOOK, Vec::new());
    assert_eq!(
        outcome.value.state.at("id").as_str(),
        "rooms/hall/books/dune"
    );
    assert_fails(checked(outcome), "asked the provider to stop");
}

#[test]
fn a_create_that_was_refused_is_not_sent_again_after_a_stop() {
    let outcome = interrupted(
        Patience::USUAL,
        BOOK,
        vec![reply(429, ""), reply(201, dune())],
    );
    assert!(outcome.value.state.is_null());
    assert_fails(checked(outcome), "HTTP 429");
}
