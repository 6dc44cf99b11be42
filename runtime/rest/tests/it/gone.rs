//! Only the API can say that an object is gone, and only the object overwrites state.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::json;
use tfsmith_rest::{
    Hooks, Json, Method, NestedQuery, NotFoundBody, Operation, Paging, Patience, RestResource,
};

use crate::harness::*;
use crate::server::{Answer, Server, reply};

const PAGE: &str = "<!DOCTYPE html><title>No route</title>";

fn book() -> Json {
    json!({"serial": 7, "name": "dune", "title": "Dune"})
}

/// A book that was just made, on a server that then gives these answers.
fn created(
    conventions: Conventions,
    resource: RestResource,
    answers: impl IntoIterator<Item = Answer>,
) -> Terraform {
    let first = [reply(201, book()), reply(200, book())];
    let server = Server::script(first.into_iter().chain(answers));
    let mut terraform = Terraform::with(conventions, resource, &[], &server);
    terraform.apply(dune()).unwrap();
    terraform
}

fn reading(change: impl Fn(&mut Operation)) -> RestResource {
    let mut resource = NUMBERED_BOOK;
    change(resource.read.as_mut().unwrap());
    resource
}

#[test]
fn a_404_counts_only_with_the_body_that_the_api_gives() {
    for (not_found_body, body, is_gone) in [
        (NotFoundBody::NoPage, "", true),
        (NotFoundBody::NoPage, "no such book", true),
        (NotFoundBody::NoPage, PAGE, false),
        (NotFoundBody::Json, r#"{"message": "no such book"}"#, true),
        (NotFoundBody::Json, "no route", false),
        (NotFoundBody::Json, "", false),
        (NotFoundBody::Any, PAGE, true),
    ] {
        let resource = RestResource {
            not_found_body,
            ..NUMBERED_BOOK
        };
        let mut terraform = created(LOOSE, resource, [reply(404, body)]);
        assert_eq!(terraform.refresh().is_ok(), is_gone, "refresh: {body}");
        assert_eq!(terraform.state("").is_null(), is_gone, "{body}");
        let mut terraform = created(LOOSE, resource, [reply(404, body)]);
        assert_eq!(
            terraform.apply(Json::Null).is_ok(),
            is_gone,
            "delete: {body}"
        );
    }
}

#[test]
fn a_410_and_a_documented_null_mean_gone() {
    let documented = RestResource {
        null_when_gone: true,
        ..NUMBERED_BOOK
    };
    for (resource, answer) in [
        (NUMBERED_BOOK, reply(410, "")),
        (documented, reply(200, "null")),
    ] {
        let mut terraform = created(LOOSE, resource, [answer]);
        terraform.refresh().unwrap();
        assert!(terraform.state("").is_null());
    }
    created(LOOSE, NUMBERED_BOOK, [reply(410, "")])
        .apply(Json::Null)
        .unwrap();
}

#[test]
fn a_reply_that_is_not_the_object_is_asked_for_again_and_never_stored() {
    let strangers = [
        "",
        "null",
        "{}",
        "[]",
        "7",
        r#"{"error": "busy"}"#,
        r#"{"other": 1}"#,
        PAGE,
    ];
    let for_loose = [
        r#"{"title": "Service busy"}"#,
        r#"{"name": "Busy", "status": 503}"#,
        r#"{"serial": 7, "error": "busy"}"#,
        r#"{"serial": 8, "name": "emma"}"#,
    ];
    let cases = (strangers
        .iter()
        .flat_map(|body| [(USUAL, body), (LOOSE, body)]))
    .chain(for_loose.iter().map(|body| (LOOSE, body)));
    for (conventions, body) in cases {
        let mut terraform = created(conventions, NUMBERED_BOOK, [reply(200, body)]);
        assert!(terraform.refresh().is_err(), "{body}");
        let answers = [reply(200, body), reply(200, book())];
        let mut terraform = created(conventions, NUMBERED_BOOK, answers);
        terraform.refresh().unwrap();
        assert_eq!(terraform.state("title"), "Dune", "{body}");
    }
}

#[test]
fn a_404_for_what_a_decoder_asks_is_not_about_the_object() {
    let hooks = Hooks {
        decoder: &[|cx, _| cx.call(Method::Get, "cover", Json::Null).map(drop)],
        ..Hooks::DEFAULT
    };
    let server = Server::script([reply(200, book()), reply(404, "")]);
    let mut terraform = Terraform::new(RestResource { hooks, ..BOOK }, &server);
    terraform.import("dune").unwrap();
    assert_fails(terraform.refresh(), "/cover: HTTP 404");
}

#[test]
fn a_young_object_that_one_replica_lacks_is_not_gone() {
    let replicated = Conventions {
        patience: Patience {
            replication: Duration::from_secs(600),
            ..LOOSE.patience
        },
        ..LOOSE
    };
    let behind = || reply(404, "");
    let answers = [
        behind(),
        behind(),
        reply(200, book()),
        behind(),
        reply(400, "reached"),
    ];
    let mut terraform = created(replicated, NUMBERED_BOOK, answers);
    terraform.refresh().unwrap();
    assert_eq!(terraform.state("serial"), 7);
    assert_fails(terraform.apply(Json::Null), "reached");
}

fn listed(paging: Paging) -> RestResource {
    RestResource {
        nested: Some(NestedQuery {
            keys: &["books"],
            identity: &["serial"],
            ..NestedQuery::DEFAULT
        }),
        ..reading(|read| (read.url, read.paging) = ("books", paging))
    }
}

fn finds(resource: RestResource, server: &Server) -> Result<bool, String> {
    let mut terraform = Terraform::loose(resource, server);
    terraform.import("7")?;
    terraform.refresh()?;
    Ok(!terraform.state("").is_null())
}

/// Two books to a page. Each time that the first page is read, the next of `removals` goes.
fn shifting(serials: &[u32], removals: &[u32]) -> Server {
    let shelf = Arc::new(Mutex::new((serials.to_vec(), removals.to_vec())));
    Server::start(move |request| {
        let (serials, removals) = &mut *shelf.lock().unwrap();
        let skip = request
            .line
            .split_once("skip=")
            .map_or(0, |(_, skip)| skip.parse().unwrap());
        let page = serials.iter().skip(skip).take(2);
        let books = Vec::from_iter(page.map(|serial| json!({"serial": serial})));
        if skip == 0 && !removals.is_empty() {
            let removed = removals.remove(0);
            serials.retain(|serial| *serial != removed);
        }
        reply(200, json!({"books": books}))
    })
}

#[test]
fn an_object_that_slips_between_pages_is_not_gone() {
    let resource = listed(Paging::Offset { parameter: "skip" });
    assert_eq!(finds(resource, &shifting(&[1, 2, 7], &[1])), Ok(true));
    assert_eq!(
        finds(resource, &shifting(&[1, 2, 3, 4], &[1, 2])),
        Ok(false)
    );
    let busy = shifting(&[1, 2, 3, 4, 5, 6, 8], &[1, 2, 3, 4, 5]);
    assert_fails(finds(resource, &busy), "kept changing");
}

#[test]
fn a_page_that_is_missing_or_a_complaint_is_no_empty_list() {
    let resource = listed(Paging::Token {
        parameter: "after",
        next: "next",
    });
    let expiring = Server::start(|request| match request.line.contains("after") {
        true => reply(404, "the cursor has expired"),
        false => reply(200, json!({"books": [{"serial": 1}], "next": "a"})),
    });
    assert_fails(finds(resource, &expiring), "kept changing");
    for body in [
        "",
        r#"{"detail": "busy"}"#,
        r#"{"books": [], "errors": ["busy"]}"#,
        "[]",
    ] {
        assert!(
            finds(resource, &Server::script([reply(200, body)])).is_err(),
            "{body}"
        );
    }
    let hiccup = [reply(200, "{}"), reply(200, json!({"books": [book()]}))];
    assert_eq!(finds(resource, &Server::script(hiccup)), Ok(true));
}

#[test]
fn a_token_that_is_a_url_is_followed() {
    let resource = listed(Paging::Token {
        parameter: "after",
        next: "next",
    });
    let server = Server::script([
        reply(200, json!({"books": [], "next": "/books?after=b"})),
        reply(200, json!({"books": [book()]})),
    ]);
    assert_eq!(finds(resource, &server), Ok(true));
    assert_eq!(server.take_lines()[1], "GET /books?after=b");
}

#[test]
fn a_list_that_goes_on_in_an_unknown_way_proves_nothing() {
    let page =
        |more| Server::script([reply(200, json!({"books": [], "meta": {"has_more": more}}))]);
    assert_fails(finds(listed(Paging::None), &page(true)), "there are more");
    assert_eq!(finds(listed(Paging::None), &page(false)), Ok(false));
}

#[test]
fn the_next_token_may_be_under_a_key_with_dots_or_in_the_last_item() {
    for (next, token) in [("@page.next", "b"), ("books.-1.serial", "2")] {
        let server = Server::script([
            reply(
                200,
                json!({"books": [{"serial": 1}, {"serial": 2}], "@page.next": "b"}),
            ),
            reply(200, json!({"books": [book()]})),
        ]);
        let parameter = "after";
        assert_eq!(
            finds(listed(Paging::Token { parameter, next }), &server),
            Ok(true)
        );
        assert_eq!(server.take_lines()[1], format!("GET /books?after={token}"));
    }
}

#[test]
fn no_page_is_skipped_where_the_api_counts_from_zero_unannounced() {
    let server = Server::start(|request| {
        let books = match request.line.split_once("page=") {
            None => vec![json!({"serial": 1})],
            Some((_, "1")) => vec![book()],
            Some(_) => Vec::new(),
        };
        reply(200, json!({"books": books}))
    });
    let paging = Paging::Number {
        parameter: "page",
        first: 1,
    };
    assert_eq!(finds(listed(paging), &server), Ok(true));
}

#[test]
fn a_null_beside_errors_is_not_gone() {
    let resource = RestResource {
        null_when_gone: true,
        ..reading(|read| read.response_wrapper = Some("data"))
    };
    let failed = reply(200, json!({"data": null, "errors": ["too slow"]}));
    assert_fails(created(LOOSE, resource, [failed]).refresh(), "too slow");
}

#[test]
fn an_object_of_another_name_is_not_stored() {
    let answers = [
        reply(404, ""),
        reply(201, dune()),
        reply(200, dune()),
        reply(200, json!({"name": "emma"})),
    ];
    let mut terraform = Terraform::loose(BOOK, &Server::script(answers));
    terraform.apply(dune()).unwrap();
    assert_fails(terraform.refresh(), "another name");
}

#[test]
fn a_search_ends_where_the_last_page_repeats_with_other_details() {
    let mut count = 0;
    let server = Server::start(move |_| {
        count += 1;
        reply(200, json!({"books": [{"serial": 1}], "request": count}))
    });
    assert_eq!(
        finds(listed(Paging::Offset { parameter: "skip" }), &server),
        Ok(false)
    );
}

#[test]
fn a_read_that_is_written_back_believes_only_an_object() {
    let hooks = Hooks {
        custom_delete: &[|cx| {
            let shelf = cx.send_for_object(&cx.request(Method::Get, "shelf")?)?;
            cx.call(Method::Put, "shelf", shelf).map(drop)
        }],
        ..Hooks::DEFAULT
    };
    for body in ["", "null", "[]", r#"{"error": "busy"}"#] {
        let server = Server::script([reply(200, body), reply(200, json!({"etag": "a"}))]);
        let mut terraform = Terraform::new(RestResource { hooks, ..BOOK }, &server);
        terraform.import("dune").unwrap();
        terraform.apply(Json::Null).unwrap();
        assert_eq!(server.take()[2].json(), json!({"etag": "a"}), "{body}");
    }
}
