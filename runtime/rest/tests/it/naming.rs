//! How a create comes by its object's name, and how names go into URLs and import ids.

use serde_json::json;
use tfsmith_rest::{Creation, Hooks, Json, Method, Operation, RestResource};

use crate::harness::*;
use crate::server::{Server, reply};

const UPSERTED: RestResource = RestResource {
    creation: Creation::Upsert,
    create: Operation::new(Method::Put, "books/{{name}}"),
    ..BOOK
};

fn with_bare_id() -> RestResource {
    let mut resource = NUMBERED_BOOK;
    resource.create.reply = Some(r#""{{serial}}""#);
    resource
}

#[test]
fn a_reply_may_be_the_id_alone() {
    let text = |body| reply(201, body).with_header("content-type", "text/plain; charset=utf-8");
    for answer in [
        reply(201, "7"),
        reply(201, "\"7\""),
        text("7\n"),
        text("\"7\""),
        ok(dune_7()),
    ] {
        let (outcome, terraform, _) = create_dune(with_bare_id(), [answer, ok(dune_7())]);
        outcome.unwrap();
        assert_eq!(terraform.state("id"), "7");
    }
}

#[test]
fn a_reply_with_no_id_says_that_the_object_may_exist() {
    for resource in [NUMBERED_BOOK, with_bare_id()] {
        for body in ["", "null", "{}", "[]", "[7, 8]", "\"made\"", "true"] {
            let (outcome, terraform, server) = create_dune(resource, [reply(201, body)]);
            assert_fails(outcome, "may exist");
            assert!(terraform.instance.state.is_null(), "{body}");
            assert_eq!(server.take().len(), 1, "{body}");
        }
    }
}

#[test]
fn a_location_on_another_server_is_not_followed_but_may_tell_the_id() {
    let other = Server::script([ok(dune_7())]);
    for (path, id) in [("v1/books/7", json!("7")), ("jobs/7", Json::Null)] {
        let created = reply(201, "").with_header("location", &format!("{}{path}", other.url));
        let (outcome, terraform, _) = create_dune(NUMBERED_BOOK, [created, ok(dune_7())]);
        assert_eq!(outcome.is_ok(), !id.is_null());
        assert_eq!(terraform.state("id"), id);
    }
    assert!(other.take().is_empty());
}

#[test]
fn a_job_at_the_location_does_not_pass_for_the_object() {
    let accepted = reply(202, "").with_header("location", "/jobs/3");
    let (outcome, terraform, _) = create_dune(NUMBERED_BOOK, [accepted, ok(json!({"serial": 3}))]);
    assert_fails(outcome, "may exist");
    assert!(terraform.instance.state.is_null());
}

#[test]
fn an_upsert_writes_only_where_there_is_no_object() {
    let (outcome, _, server) = create_dune(UPSERTED, [no_such_book(), ok(dune())]);
    outcome.unwrap();
    assert_eq!(server.take_lines()[1], "PUT /books/dune");

    let hooks = Hooks {
        post_create_failure: &[|context| context.standard_delete()],
        ..Hooks::DEFAULT
    };
    for (answer, error) in [
        (ok(dune()), "import it instead"),
        (reply(403, ""), "HTTP 403"),
    ] {
        let (outcome, terraform, server) =
            create_dune(RestResource { hooks, ..UPSERTED }, [answer]);
        assert_fails(outcome, error);
        assert!(terraform.instance.state.is_null());
        assert_eq!(server.take_lines(), ["GET /books/dune"]);
    }
}

#[test]
fn an_imported_upsert_believes_a_400_that_says_there_is_no_object() {
    let resource = RestResource {
        service: &IMPORTED,
        ..UPSERTED
    };
    for (message, is_absent) in [
        ("No book at dune/", true),
        ("Could not find book", true),
        ("no token given", false),
    ] {
        let refusal = reply(400, json!({"message": message}));
        let (outcome, _, _) = create_dune(resource, [refusal, ok(dune())]);
        assert_eq!(outcome.is_ok(), is_absent, "{message}");
    }
}

#[test]
fn a_202_does_not_take_over_an_object_that_was_there_before() {
    let (outcome, terraform, _) = create_dune(BOOK, [ok(dune()), reply(202, "{}"), ok(dune())]);
    assert_fails(outcome, "import it instead");
    assert!(terraform.instance.state.is_null());
}

#[test]
fn a_singleton_is_updated_and_then_left() {
    let resource = RestResource {
        creation: Creation::Singleton,
        delete: None,
        ..BOOK
    };
    let (outcome, mut terraform, server) = create_dune(resource, [ok(dune())]);
    outcome.unwrap();
    terraform.apply(Json::Null).unwrap();
    assert_eq!(
        server.take_lines(),
        ["PATCH /books/dune", "GET /books/dune"]
    );
    assert!(terraform.warnings[0].contains("stays as it is"));
}

#[test]
fn an_imported_name_may_hold_slashes() {
    let server = Server::script([ok(json!({"name": "a/b/c"}))]);
    let mut terraform = Terraform::loose(
        RestResource {
            service: &IMPORTED,
            ..BOOK
        },
        &server,
    );
    terraform.import("rooms/attic/books/a/b/c").unwrap();
    terraform.refresh().unwrap();
    assert_eq!(terraform.state("room"), "attic");
    assert_eq!(server.take_lines(), ["GET /books/a%2Fb%2Fc"]);
}

#[test]
fn a_quote_does_not_end_a_quoted_key() {
    for (url, expected) in [
        ("Books('{{name}}')", "/Books('o%27%27k')"),
        (
            "Books(Room='{{room}}',Key='x-{{name}}')",
            "/Books(Room='hall',Key='x-o%27%27k')",
        ),
        ("Rooms('{{room}}')/{{name}}", "/Rooms('hall')/o%27k"),
        ("Books?key='{{name}}'", "/Books?key=%27o%27%27k%27"),
    ] {
        let server = Server::script([ok(json!({"name": "o'k"}))]);
        let read = Some(Operation { url, ..READ });
        let mut terraform = Terraform::loose(RestResource { read, ..BOOK }, &server);
        terraform.import("o'k").unwrap();
        terraform.refresh().unwrap();
        assert_eq!(server.take_lines(), [format!("GET {expected}")]);
    }
}
