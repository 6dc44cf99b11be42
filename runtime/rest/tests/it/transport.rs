//! Errors, retries, redirects and limits.

use std::time::Duration;

use serde_json::json;
use tfsmith_rest::{Hooks, Method, Read, Request, RestResource};

use crate::harness::*;
use crate::server::{Server, reply};

fn read(resource: RestResource, server: &Server) -> Result<(), String> {
    let mut terraform = Terraform::new(resource, server);
    terraform.import("dune")?;
    terraform.refresh()
}

#[test]
fn an_error_shows_its_status_and_the_message_of_any_usual_body() {
    for (body, message) in [
        (
            r#"{"error": {"code": 3, "message": "too long"}}"#,
            "too long",
        ),
        (
            r#"{"error": "invalid", "error_description": "too long"}"#,
            "too long",
        ),
        (r#"{"title": "Bad", "detail": "too long"}"#, "too long"),
        (
            r#"{"message": "invalid", "errors": [{"detail": "too long"}, "too wide"]}"#,
            "invalid; too long; too wide",
        ),
        (
            r#"{"errors": {"name": ["too long"]}}"#,
            r#"{"name":["too long"]}"#,
        ),
        (r#"{"why": "too long"}"#, r#"{"why": "too long"}"#),
        ("too long\n", "too long"),
    ] {
        assert_fails(
            read(BOOK, &Server::script([reply(400, body)])),
            &format!("/books/dune: HTTP 400 Bad Request: {message}"),
        );
    }
}

#[test]
fn an_error_shows_no_query() {
    let resource = RestResource {
        read: Some(Read {
            url: "books?key=hush",
            ..READ
        }),
        ..BOOK
    };
    let mut cut = reply(200, "{}");
    cut.raw.clear();
    for answer in [reply(400, ""), cut] {
        let error = read(resource, &Server::script([answer])).unwrap_err();
        assert!(
            error.contains("/books") && !error.contains("hush"),
            "{error}"
        );
    }
}

#[test]
fn hooks_add_errors_to_retry_and_errors_not_to() {
    let hooks = Hooks {
        retry: &[|error| error.status == 409],
        abort: &[|error| error.mentions("for good")],
        ..Hooks::DEFAULT
    };
    for (status, body, attempts) in [
        (400, "", 1),
        (503, "", 3),
        (409, "", 3),
        (409, "for good", 1),
        (503, "for good", 1),
    ] {
        let server = Server::script([reply(status, body)]);
        assert_fails(
            read(RestResource { hooks, ..BOOK }, &server),
            &format!("HTTP {status}"),
        );
        assert_eq!(server.take().len(), attempts, "{status} {body}");
    }
}

#[test]
fn retry_after_is_obeyed() {
    let hooks = Hooks {
        retry: &[],
        abort: &[|error| error.retry_after.is_none()],
        ..Hooks::DEFAULT
    };
    let past = reply(429, "").with_header("retry-after", "Sun, 06 Nov 1994 08:49:37 GMT");
    read(
        RestResource { hooks, ..BOOK },
        &Server::script([past, reply(200, "{}")]),
    )
    .unwrap();
    for delay in [Duration::from_secs(86_400), Duration::MAX] {
        let server = Server::script([
            reply(429, "").with_header("retry-after", &delay.as_secs().to_string())
        ]);
        assert_fails(read(BOOK, &server), "no time is left");
        assert_eq!(server.take().len(), 1);
    }
}

#[test]
fn a_redirect_is_followed_within_the_origin_only() {
    let server = Server::script([
        reply(301, "").with_header("location", "/moved"),
        reply(200, "{}"),
    ]);
    read(BOOK, &server).unwrap();
    assert_eq!(server.take_lines(), ["GET /books/dune", "GET /moved"]);

    let other = Server::script([reply(200, "{}")]);
    let server = Server::script([reply(307, "").with_header("location", &other.url)]);
    assert_fails(read(BOOK, &server), "credentials must not follow");
    assert!(other.take().is_empty());

    assert_fails(
        read(
            BOOK,
            &Server::script([reply(302, "").with_header("location", "/")]),
        ),
        "more than 10 times",
    );
}

#[test]
fn a_reply_that_is_too_large_or_no_object_is_refused() {
    assert_fails(
        read(
            BOOK,
            &Server::script([reply(200, " ".repeat((64 << 20) + 1))]),
        ),
        "limit of 64 MiB",
    );
    let page = reply(200, "<html>").with_header("content-type", "text/html");
    assert_fails(
        read(BOOK, &Server::script([page])),
        "(text/html) is not JSON",
    );
    assert_fails(
        read(BOOK, &Server::script([reply(200, json!([]))])),
        "a list where an object belongs",
    );
}

#[test]
fn queries_are_edited_in_key_order_and_headers_stay_one_line() {
    let mut request = Request::new(Method::Get, "/books?z=1&m=a%2Fb").with_query("a", "x&y=z");
    request.add_query("z", 2);
    assert_eq!(request.url, "/books?a=x%26y%3Dz&m=a%2Fb&z=1&z=2");
    assert_eq!(request.query("m").as_deref(), Some("a/b"));
    for name in ["a", "m", "z"] {
        request.remove_query(name);
    }
    assert_eq!(request.url, "/books");
    let error = request
        .set_header("x-key", "hush\r\nx-more: 1")
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("line break") && !error.contains("hush"),
        "{error}"
    );
}
