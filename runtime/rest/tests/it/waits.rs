//! Operations and polling.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::{Job, Poll, RestResource, Wait, hooks};

use crate::harness::*;
use crate::server::{Server, reply};

const OPERATION: Wait = Wait::Job(Job {
    waiter: |context, _| {
        context.poll_for("the operation", || {
            let operation = context.call(Method::Get, "operation", Json::Null)?;
            ensure!(operation["error"].is_null(), "the operation failed");
            Ok(operation.get("result").cloned())
        })
    },
    gives_object: true,
});

#[test]
fn the_id_comes_from_an_operation() {
    let book = json!({"name": "dune", "serial": "7"});
    let server = Server::script([
        reply(200, "{}"),
        reply(200, "{}"),
        reply(200, json!({"result": book})),
        reply(200, book),
    ]);
    let create = Operation {
        wait: OPERATION,
        ..NUMBERED_BOOK.create
    };
    Terraform::new(
        RestResource {
            create,
            ..NUMBERED_BOOK
        },
        &server,
    )
    .apply(dune())
    .unwrap();
    assert_eq!(
        server.take_lines()[1..],
        ["GET /operation", "GET /operation", "GET /books/7"]
    );
}

#[test]
fn only_an_operation_that_is_known_to_have_failed_leaves_no_state() {
    let failed = || reply(200, json!({"error": 1}));
    for (answer, taint_on_failure, limit, error, kept) in [
        (failed(), false, "1m", "the operation failed", false),
        (failed(), true, "1m", "the operation failed", true),
        (reply(403, ""), false, "1m", "HTTP 403", true),
        (reply(200, "{}"), false, "2s", "timed out", true),
    ] {
        let create = Operation {
            wait: OPERATION,
            ..CREATE
        };
        let mut terraform = Terraform::new(
            RestResource {
                create,
                taint_on_failure,
                ..BOOK
            },
            &Server::script([reply(200, "{}"), answer]),
        );
        assert_fails(
            terraform.apply(json!({"name": "dune", "timeouts": {"create": limit}})),
            error,
        );
        assert_eq!(terraform.tainted, kept, "{error}");
    }
}

#[test]
fn polling_needs_its_passes_in_a_row() {
    let statuses = [200, 404, 200, 404, 200, 200, 200, 204, 200, 404];
    let server = Server::script(statuses.map(|status| {
        reply(
            status,
            if status == 204 {
                ""
            } else {
                r#"{"name": "dune"}"#
            },
        )
    }));
    let resource = RestResource {
        create: Operation {
            wait: Wait::Poll(Poll {
                occurrences: 2,
                ..Poll::DEFAULT
            }),
            ..CREATE
        },
        delete: Some(Operation {
            wait: Wait::Poll(Poll {
                check: hooks::poll_check_for_absence,
                ..Poll::DEFAULT
            }),
            ..DELETE
        }),
        ..BOOK
    };
    let mut terraform = Terraform::new(resource, &server);
    terraform.apply(dune()).unwrap();
    assert_eq!(server.take().len(), 7);
    terraform.apply(Json::Null).unwrap();
    assert_eq!(server.take().len(), 3);
}

#[test]
fn a_failed_poll_keeps_the_object() {
    for ignore_failure in [false, true] {
        let poll = Poll {
            check: |_, _| bail!("the binding broke"),
            ignore_failure,
            ..Poll::DEFAULT
        };
        let create = Operation {
            wait: Wait::Poll(poll),
            ..CREATE
        };
        let mut terraform = Terraform::new(RestResource { create, ..BOOK }, &Books::server());
        assert_eq!(terraform.apply(dune()).is_ok(), ignore_failure);
        assert_eq!(terraform.state("id"), "rooms/hall/books/dune");
    }
}
