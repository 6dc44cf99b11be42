//! Errors, retries, redirects and limits.

use std::io::Write;
use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;

use serde_json::json;
use tfsmith_rest::{Hooks, Json, Method, Operation, Request, RestResource};

use crate::harness::*;
use crate::server::{Server, bytes, reply};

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
        read: Some(Operation {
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
    for (status, body, is_retried) in [
        (400, "", false),
        (503, "", true),
        (409, "", true),
        (409, "for good", false),
        (503, "for good", false),
    ] {
        let server = Server::script([reply(status, body), reply(200, dune())]);
        let outcome = read(RestResource { hooks, ..BOOK }, &server);
        assert_eq!(outcome.is_ok(), is_retried, "{status} {body}");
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
        &Server::script([past, reply(200, dune())]),
    )
    .unwrap();
    for delay in [Duration::from_secs(86_400), Duration::from_secs(1 << 39)] {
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
        reply(200, dune()),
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

#[test]
fn a_write_is_never_sent_to_the_target_of_a_301_or_a_302() {
    for status in [301, 302] {
        let moved = move || reply(status, "").with_header("location", "/rooms?key=hush");
        let server = Server::script([
            reply(201, dune()),
            reply(200, dune()),
            moved(),
            moved(),
            reply(200, dune()),
            moved(),
            reply(404, ""),
        ]);
        let mut terraform = Terraform::new(BOOK, &server);
        terraform.apply(dune()).unwrap();
        let refusal = terraform.apply(json!({"name": "dune"})).unwrap_err();
        assert!(refusal.ends_with("not sent again to /rooms"), "{refusal}");
        // The first delete leaves the book, and the second one removes it.
        assert_fails(terraform.apply(Json::Null), "not sent again");
        terraform.apply(Json::Null).unwrap();
        assert!(
            server
                .take_lines()
                .iter()
                .all(|line| line.contains(" /books"))
        );
    }
}

#[test]
fn a_write_follows_a_307() {
    let moved = reply(307, "").with_header("location", "/volumes");
    let server = Server::script([moved, reply(201, dune()), reply(200, dune())]);
    Terraform::new(BOOK, &server).apply(dune()).unwrap();
    assert_eq!(server.take_lines()[..2], ["POST /books", "POST /volumes"]);
}

#[test]
fn a_reply_may_be_compressed_marked_or_in_another_charset() {
    let text = r#"{"name": "dune", "title": "Dûne"}"#;
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    write!(gzip, "\u{feff}{text}").unwrap();
    let latin: Vec<_> = text.chars().map(|c| c as u8).collect();
    for answer in [
        bytes(200, &gzip.finish().unwrap()).with_header("content-encoding", "gzip"),
        bytes(200, &latin).with_header("content-type", "application/json; charset=ISO-8859-1"),
    ] {
        let mut terraform = Terraform::new(BOOK, &Server::script([answer]));
        terraform.import("dune").unwrap();
        terraform.refresh().unwrap();
        assert_eq!(terraform.state("title"), "Dûne");
    }
}
