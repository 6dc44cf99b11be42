//! Nothing is lost, and nothing is made twice, whichever request goes wrong.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use serde_json::json;
use tfsmith_rest::{Json, Patience, RestResource};

use crate::harness::*;
use crate::server::{Answer, Received, Server, reply, silence};

#[derive(Clone, Copy, Debug)]
enum Fault {
    /// An error, with nothing done.
    Status(u16),
    /// A gateway gives up on a server that goes on.
    Gateway,
    Hang {
        acts: bool,
    },
    Close {
        acts: bool,
    },
    /// The reply stops short of its end.
    Cut,
}

const FAULTS: [Fault; 10] = [
    Fault::Status(403),
    Fault::Status(429),
    Fault::Status(500),
    Fault::Status(503),
    Fault::Gateway,
    Fault::Hang { acts: false },
    Fault::Hang { acts: true },
    Fault::Close { acts: false },
    Fault::Close { acts: true },
    Fault::Cut,
];

/// Create and its read, refresh, update and its read, refresh, delete.
const REQUESTS: usize = 7;

/// Longer than the patience for one request, and short enough for a wait to outlast.
const OUTAGE: usize = 4;

#[derive(Default)]
struct Flaky {
    books: Books,
    requests: usize,
    struck: bool,
    /// Whether a client was told of a create, and has asked for no delete since.
    acknowledged: bool,
}

impl Flaky {
    fn answer(&mut self, request: &Received, fault: Option<Fault>) -> Answer {
        self.requests += 1;
        self.struck |= fault.is_some();
        self.acknowledged &= !request.line.starts_with("DELETE");
        if let Some(Fault::Gateway | Fault::Hang { acts: true } | Fault::Close { acts: true }) =
            fault
        {
            self.books.answer(request);
        }
        match fault {
            Some(Fault::Status(status)) => reply(status, "trouble"),
            Some(Fault::Gateway) => reply(504, ""),
            Some(Fault::Hang { .. }) => silence(true),
            Some(Fault::Close { .. }) => silence(false),
            Some(Fault::Cut) => {
                let mut answer = self.books.answer(request);
                answer.raw.truncate(answer.raw.len() - 3);
                answer
            }
            None => {
                let answer = self.books.answer(request);
                self.acknowledged |= answer.raw.starts_with(b"HTTP/1.1 201");
                answer
            }
        }
    }
}

/// Runs a whole lifecycle in which `fault` strikes at request `first`, and lasts for `length` of them.
fn survive(resource: RestResource, fault: Fault, first: usize, length: usize) {
    let case = format!(
        "{fault:?} at request {first} of {:?}, {length} times",
        resource.id
    );
    let api = Arc::new(Mutex::new(Flaky::default()));
    let shared = Arc::clone(&api);
    let healed = Arc::new(Mutex::new(false));
    let is_healed = Arc::clone(&healed);
    let server = Server::start(move |request| {
        let mut api = shared.lock().unwrap();
        let strikes =
            (first..first + length).contains(&api.requests) && !*is_healed.lock().unwrap();
        api.answer(request, strikes.then_some(fault))
    });
    let hasty = Conventions {
        patience: Patience {
            request: Duration::from_secs(2),
            ..LOOSE.patience
        },
        ..LOOSE
    };
    let mut terraform = Terraform::with(
        if matches!(fault, Fault::Hang { .. }) {
            hasty
        } else {
            LOOSE
        },
        resource,
        &[],
        &server,
    );

    for config in [
        json!({"name": "dune", "title": "A"}),
        json!({"name": "dune", "title": "B"}),
        Json::Null,
    ] {
        let run = |terraform: &mut Terraform| {
            terraform
                .refresh()
                .and_then(|()| terraform.apply(config.clone()))
        };
        if let Err(error) = run(&mut terraform) {
            *healed.lock().unwrap() = true;
            let mut api = api.lock().unwrap();
            if terraform.state("").is_null() && !api.books.stored.is_empty() {
                assert!(
                    !api.acknowledged,
                    "{case}: an acknowledged object is lost: {error}"
                );
                assert!(
                    resource.id == "{{serial}}" || length > 1,
                    "{case}: it could be found by name: {error}"
                );
                assert!(error.contains("may exist"), "{case}: {error}");
                assert_eq!(api.books.stored.len(), 1, "{case}");
                // As the message tells the user to.
                api.books.stored.clear();
            }
            drop(api);
            run(&mut terraform).unwrap_or_else(|error| panic!("{case}: {error}"));
        }
        let titles: Vec<_> = api
            .lock()
            .unwrap()
            .books
            .stored
            .values()
            .map(|book| book["title"].clone())
            .collect();
        assert_eq!(
            titles,
            Vec::from_iter(config.get("title").cloned()),
            "{case}"
        );
        assert!(terraform.plans_nothing(config), "{case}");
    }
    assert!(api.lock().unwrap().struck, "{case}: the fault never struck");
}

fn survive_each(resource: RestResource, length: usize) {
    for fault in FAULTS {
        thread::scope(|scope| {
            for first in 0..REQUESTS {
                scope.spawn(move || survive(resource, fault, first, length));
            }
        });
    }
}

#[test]
fn a_named_object_survives_a_fault_at_each_request() {
    survive_each(BOOK, 1);
}

#[test]
fn a_named_object_survives_an_outage_from_each_request() {
    survive_each(BOOK, OUTAGE);
}

#[test]
fn a_numbered_object_survives_a_fault_at_each_request() {
    survive_each(NUMBERED_BOOK, 1);
}

#[test]
fn a_numbered_object_survives_an_outage_from_each_request() {
    survive_each(NUMBERED_BOOK, OUTAGE);
}

#[test]
fn a_create_that_outlasts_its_time_is_found_by_name() {
    let server = Server::script([
        reply(404, ""),
        silence(true),
        reply(200, json!({"name": "dune"})),
    ]);
    let mut terraform = Terraform::loose(BOOK, &server);
    terraform
        .apply(json!({"name": "dune", "timeouts": {"create": "2s"}}))
        .unwrap();
    assert_eq!(terraform.state("id"), "rooms/hall/books/dune");
    assert!(
        terraform.warnings[0].contains("the object exists"),
        "{:?}",
        terraform.warnings
    );
}

#[test]
fn a_create_that_lands_late_is_found_after_the_conflict() {
    let server = Server::script([
        silence(false),
        reply(404, ""),
        reply(409, ""),
        reply(200, json!({"name": "dune"})),
    ]);
    Terraform::new(BOOK, &server)
        .apply(json!({"name": "dune"}))
        .unwrap();
    assert_eq!(
        server.take_lines()[..4],
        [
            "POST /books",
            "GET /books/dune",
            "POST /books",
            "GET /books/dune"
        ]
    );
}

#[test]
fn an_object_that_may_be_someone_elses_is_not_taken_over() {
    for status in [409, 500] {
        let server = Server::script([reply(status, "taken"), reply(200, json!({"name": "dune"}))]);
        let mut terraform = Terraform::new(BOOK, &server);
        assert_fails(terraform.apply(json!({"name": "dune"})), "taken");
        assert!(terraform.state("").is_null());
    }
}

#[test]
fn a_new_object_that_reads_do_not_show_stays_in_state() {
    let late = Server::script([
        reply(201, "{}"),
        reply(404, ""),
        reply(200, json!({"name": "dune"})),
    ]);
    Terraform::new(BOOK, &late)
        .apply(json!({"name": "dune"}))
        .unwrap();
    let mut terraform = Terraform::new(BOOK, &Server::script([reply(201, "{}"), reply(404, "")]));
    assert_fails(
        terraform.apply(json!({"name": "dune"})),
        "a read does not find",
    );
    assert!(terraform.tainted);
}

#[test]
fn after_a_lost_create_an_object_that_was_never_seen_absent_is_left_alone() {
    for conventions in [USUAL, LOOSE] {
        for lost in [|| silence(false), || reply(502, ""), || reply(504, "")] {
            // As for a name that is taken, and for a read that succeeds whatever the name.
            let server = Server::start(move |request| match request.line.starts_with("POST") {
                true => lost(),
                false => reply(200, json!({"name": "dune"})),
            });
            let mut terraform = Terraform::with(conventions, BOOK, &[], &server);
            assert_fails(terraform.apply(dune()), "may exist");
            assert!(terraform.state("").is_null());
            let lines = server.take_lines();
            assert_eq!(
                lines.iter().filter(|line| *line == "POST /books").count(),
                1
            );
        }
    }
}

#[test]
fn trouble_after_a_303_does_not_send_the_create_again() {
    for status in [404, 429, 503] {
        let server = Server::script([
            reply(303, "").with_header("location", "/books/7"),
            reply(status, ""),
            reply(200, json!({"serial": 7, "name": "dune"})),
        ]);
        let mut terraform = Terraform::loose(NUMBERED_BOOK, &server);
        terraform.apply(json!({"name": "dune"})).unwrap();
        assert_eq!(terraform.state("id"), "7");
        assert!(
            server.take_lines()[1..]
                .iter()
                .all(|line| line == "GET /books/7")
        );
    }
}

#[test]
fn the_update_that_completes_a_create_waits_until_reads_show_the_object() {
    let book = || reply(200, json!({"serial": 7, "name": "dune"}));
    let server = Server::script([book(), reply(404, ""), book()]);
    let mut resource = NUMBERED_BOOK;
    resource.deferred = &["title"];
    Terraform::loose(resource, &server).apply(dune()).unwrap();
    assert_eq!(
        server.take_lines()[1..4],
        ["GET /books/7", "GET /books/7", "PATCH /books/7"]
    );
}

#[test]
fn state_has_what_was_written_even_if_the_closing_read_fails() {
    let (book, refused) = (|| reply(200, dune()), || reply(403, "no"));
    let mut created = Terraform::new(BOOK, &Server::script([book(), refused()]));
    assert_fails(created.apply(dune()), "403");
    assert_eq!(created.instance.identity.at("name").as_str(), "dune");

    let server = Server::script([book(), book(), book(), refused()]);
    let mut updated = Terraform::new(BOOK, &server);
    updated.apply(dune()).unwrap();
    assert_fails(
        updated.apply(json!({"name": "dune", "title": "Arrakis"})),
        "403",
    );
    assert_eq!(updated.state("title"), "Arrakis");
}
