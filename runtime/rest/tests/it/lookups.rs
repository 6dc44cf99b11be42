//! Data sources that list objects, or find one in a list.

use serde_json::json;
use tfsmith_plugin::{Attribute, DataSource, Outcome, Schema, Value};
use tfsmith_rest::{
    Client, Expand, Flatten, Json, ListLookup, Listing, Lookup, Method, Operation, Paging,
    from_json,
};

use crate::harness::*;
use crate::server::{Answer, Server, reply};

const BY_NUMBER: Paging = Paging::Number {
    parameter: "page",
    first: 1,
};
const BY_TOKEN: Paging = Paging::Token {
    parameter: "after",
    next: "cursor",
};

const fn listing(method: Method, paging: Paging) -> Listing {
    Listing {
        operation: Operation {
            paging,
            ..Operation::new(method, "books")
        },
        items: "books",
        pages_in_body: matches!(method, Method::Post),
        ..Listing::DEFAULT
    }
}

fn read(
    source: impl DataSource<Client> + 'static,
    config: Json,
    server: &Server,
) -> Outcome<Value> {
    let source: &dyn DataSource<Client> = Box::leak(Box::new(source));
    let plugin = Terraform::with(LOOSE, BOOK, &[source], server).plugin;
    plugin.read_data_source(TYPE, &from_json(&config))
}

fn list(listing: Listing, config: Json, server: &Server) -> Outcome<Value> {
    const ITEM: &[Attribute] = &[Attribute::int("serial").computed()];
    const SCHEMA: Schema = Schema {
        name: TYPE,
        attributes: &[
            Attribute::string("title"),
            Attribute::block_list("items", ITEM).computed(),
        ],
        ..Schema::EMPTY
    };
    const FILTERS: &[Expand] = &[Expand::value("title", "title")];
    const ITEMS: &[Flatten] = &[Flatten::objects(
        "items",
        "items",
        &[Flatten::value("serial", "serial")],
    )];
    let listing = Box::leak(Box::new(listing));
    read(
        ListLookup::new(&NUMBERED_BOOK, listing, SCHEMA, FILTERS, ITEMS),
        config,
        server,
    )
}

fn serials_in(outcome: Outcome<Value>) -> Result<Vec<i64>, String> {
    let state = checked(outcome)?;
    let items = state.at("items").items().iter();
    Ok(items.map(|item| item.at("serial").as_int()).collect())
}

fn serials(paging: Paging, answers: impl IntoIterator<Item = Answer>) -> Result<Vec<i64>, String> {
    serials_in(list(
        listing(Method::Get, paging),
        json!({}),
        &Server::script(answers),
    ))
}

/// A page of these books, beside what else `body` has.
fn page(serials: &[i64], mut body: Json) -> Answer {
    body["books"] = serials
        .iter()
        .map(|serial| json!({"serial": serial}))
        .collect();
    ok(body)
}

fn plain(serials: &[i64]) -> Answer {
    page(serials, json!({}))
}

#[test]
fn a_list_has_every_page_in_each_style() {
    let by_last = Paging::Token {
        parameter: "after",
        next: "books.-1.serial",
    };
    let by_url = Paging::Url {
        next: "@odata.nextLink",
    };
    for (paging, first, target) in [
        (BY_NUMBER, plain(&[1, 2]), "page=1&title=x"),
        (
            Paging::Offset { parameter: "skip" },
            plain(&[1, 2]),
            "skip=2&title=x",
        ),
        (
            BY_TOKEN,
            page(&[1, 2], json!({"cursor": "c"})),
            "after=c&title=x",
        ),
        (by_last, plain(&[1, 2]), "after=2&title=x"),
        (
            by_url,
            page(&[1, 2], json!({"@odata.nextLink": "/books?n"})),
            "n",
        ),
        (
            Paging::None,
            plain(&[1, 2]).with_header("link", "</books?n>; rel=\"next\""),
            "n",
        ),
    ] {
        let server = Server::script([first, plain(&[3]), plain(&[])]);
        let outcome = list(listing(Method::Get, paging), json!({"title": "x"}), &server);
        assert_eq!(serials_in(outcome).unwrap(), [1, 2, 3]);
        assert_eq!(
            server.take_lines()[..2],
            [
                "GET /books?title=x".to_owned(),
                format!("GET /books?{target}")
            ]
        );
    }
}

#[test]
fn filters_and_pages_may_go_in_a_body() {
    for (paging, expected) in [
        (
            Paging::Offset { parameter: "skip" },
            json!({"title": "x", "skip": 1}),
        ),
        (BY_TOKEN, json!({"title": "x", "after": "5"})),
    ] {
        let server = Server::script([page(&[1], json!({"cursor": "5"})), plain(&[2]), plain(&[])]);
        let outcome = list(
            listing(Method::Post, paging),
            json!({"title": "x"}),
            &server,
        );
        assert_eq!(serials_in(outcome).unwrap(), [1, 2]);
        let second = &server.take()[1];
        assert_eq!(
            (second.line.as_str(), second.json()),
            ("POST /books", expected)
        );
    }
}

#[test]
fn an_object_that_comes_twice_is_listed_once() {
    let seen_at = |time: u32| ok(json!({"books": [{"serial": 1, "seen": time}]}));
    assert_eq!(
        serials(
            BY_NUMBER,
            [seen_at(1), seen_at(2), plain(&[2]), no_such_book()]
        )
        .unwrap(),
        [1, 2]
    );
    assert_eq!(
        serials(
            BY_NUMBER,
            [plain(&[1, 2]), plain(&[1, 2]), plain(&[2, 3]), plain(&[])]
        )
        .unwrap(),
        [1, 2, 3]
    );
}

#[test]
fn a_list_that_says_it_goes_on_and_cannot_is_an_error() {
    let more = |serial, cursor| page(&[serial], json!({"has_more": true, "cursor": cursor}));
    for (paging, answers) in [
        (Paging::None, vec![more(1, "")]),
        (BY_NUMBER, vec![more(1, "")]),
        (BY_NUMBER, vec![more(1, ""), no_such_book()]),
        (BY_TOKEN, vec![more(1, "")]),
        (BY_TOKEN, vec![more(1, "a"), more(2, "b")]),
    ] {
        assert_fails(serials(paging, answers), "`has_more` says");
    }
}

#[test]
fn a_list_that_is_shorter_than_its_count_is_warned_of() {
    for (answer, warnings) in [
        (page(&[1], json!({"meta": {"totalCount": 9}})), 1),
        (plain(&[1]).with_header("x-total-count", "9"), 1),
        (page(&[1], json!({"total": 1})), 0),
    ] {
        let outcome = list(
            listing(Method::Get, Paging::None),
            json!({}),
            &Server::script([answer]),
        );
        assert_eq!(outcome.diagnostics.len(), warnings);
        assert_eq!(serials_in(outcome).unwrap(), [1]);
    }
}

#[test]
fn a_refused_page_ends_only_a_list_that_is_whole() {
    let after = |total: usize| {
        let first = || page(&[1, 2], json!({"total": total}));
        serials(BY_NUMBER, [first(), first(), reply(400, "Invalid page")])
    };
    assert_eq!(after(2).unwrap(), [1, 2]);
    assert!(after(3).unwrap_err().to_string().contains("Invalid page"));
}

#[test]
fn only_an_empty_list_passes_for_one() {
    for answer in [
        reply(204, ""),
        ok(Json::Null),
        ok(json!({"links": [{"rel": "self"}]})),
    ] {
        assert!(serials(Paging::None, [answer]).unwrap().is_empty());
    }
    for (answer, error) in [
        (reply(200, ""), "an empty reply"),
        (ok(json!({"novels": [dune_7()]})), "as `novels`"),
        (page(&[], json!({"errors": ["down"]})), "down"),
        (ok(json!({"message": "log in"})), "log in"),
        (ok(json!({"books": 3})), "no list"),
        (no_such_book(), "HTTP 404"),
    ] {
        assert_fails(serials(Paging::None, [answer]), error);
    }
}

fn find_dune(answers: impl IntoIterator<Item = Answer>) -> (Result<Value, String>, Vec<String>) {
    const SCHEMA: Schema = Schema {
        name: TYPE,
        attributes: &[
            Attribute::string("name").optional_computed(),
            Attribute::int("serial").optional_computed(),
            Attribute::string("title").computed(),
            Attribute::string("room"),
        ],
        ..Schema::EMPTY
    };
    static ALL: Listing = listing(Method::Get, BY_TOKEN);
    let lookup =
        Lookup::new(&NUMBERED_BOOK, SCHEMA, BOOK.flattener).by(&ALL, &[("name", Some("q"))]);
    let server = Server::script(answers);
    (
        checked(read(lookup, json!({"name": "dune"}), &server)),
        server.take_lines(),
    )
}

#[test]
fn a_name_is_sought_in_the_whole_list_if_its_filter_misses() {
    let like_it = json!({"serial": 8, "name": "dune 2"});
    let (found, lines) = find_dune([
        ok(json!({"books": [like_it]})),
        ok(json!({"books": [like_it, {"serial": 7, "name": "dune"}]})),
        ok(dune_7()),
    ]);
    assert_eq!(found.unwrap().at("title").as_str(), "Dune");
    assert_eq!(lines, ["GET /books?q=dune", "GET /books", "GET /books/7"]);
}

#[test]
fn a_name_must_be_that_of_one_object() {
    assert_fails(find_dune([plain(&[1])]).0, "found no object whose name is");
    let twins = [
        ok(json!({"books": [dune_7()], "cursor": "c"})),
        ok(json!({"books": [{"serial": 8, "name": "dune"}]})),
    ];
    assert_fails(find_dune(twins).0, "found 2 objects");
}
