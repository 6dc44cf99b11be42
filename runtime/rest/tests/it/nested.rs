//! Objects that are items of a list.

use serde_json::json;
use tfsmith_rest::{Hooks, Json, Method, NestedQuery, Operation, Paging, RestResource};

use crate::harness::*;
use crate::server::{Answer, Server, reply};

const SHELVED: NestedQuery = NestedQuery {
    keys: &["shelf", "books"],
    modify_by_patch: true,
    mask: true,
    ..NestedQuery::DEFAULT
};

const IN_PARENT: RestResource = RestResource {
    create: Operation {
        method: Method::Patch,
        url: "room",
        ..CREATE
    },
    read: Some(Operation {
        url: "room",
        ..READ
    }),
    update: Some(Operation {
        url: "room",
        ..UPDATE
    }),
    delete: Some(Operation {
        method: Method::Patch,
        url: "room",
        ..DELETE
    }),
    nested: Some(SHELVED),
    ..BOOK
};

fn room(books: Json) -> Server {
    let mut room = json!({"shelf": {"books": books}});
    Server::start(move |request| {
        if request.line.starts_with("PATCH") {
            room = request.json();
        }
        reply(200, &room)
    })
}

#[test]
fn each_write_sends_the_whole_list_and_keeps_what_is_not_ours() {
    let emma = json!({"name": "emma"});
    let server =
        room(json!([emma, {"name": "odyssey", "title": "Old", "pageCount": 3, "owner": "them"}]));
    let mut terraform = Terraform::new(IN_PARENT, &server);
    assert_fails(
        terraform.apply(json!({"name": "odyssey"})),
        "already exists",
    );
    terraform
        .import("odyssey")
        .and_then(|()| terraform.refresh())
        .unwrap();

    let odyssey = json!({"name": "odyssey", "title": "New", "owner": "them"});
    for (config, query, books) in [
        (
            json!({"name": "odyssey", "title": "New"}),
            "",
            json!([emma, odyssey]),
        ),
        (Json::Null, "?changed=shelf.books", json!([emma])),
        (
            json!({"name": "dune"}),
            "?changed=shelf.books",
            json!([emma, {"name": "dune"}]),
        ),
    ] {
        server.take();
        terraform.apply(config).unwrap();
        let write = &server.take()[1];
        assert_eq!(write.line, format!("PATCH /room{query}"));
        assert_eq!(write.json(), json!({"shelf": {"books": books}}));
    }
}

#[test]
fn an_update_finds_the_item_by_what_it_held() {
    let server = room(json!([{"name": "emma", "title": "Emma"}]));
    let nested = Some(NestedQuery {
        identity: &["title"],
        ..SHELVED
    });
    let mut terraform = Terraform::new(
        RestResource {
            nested,
            ..IN_PARENT
        },
        &server,
    );
    terraform
        .apply(json!({"name": "dune", "title": "Old"}))
        .unwrap();
    server.take();
    terraform
        .apply(json!({"name": "dune", "title": "New"}))
        .unwrap();
    assert_eq!(
        server.take()[1].json()["shelf"]["books"],
        json!([{"name": "emma", "title": "Emma"}, {"name": "dune", "title": "New"}])
    );
    assert_eq!(terraform.state("title"), "New");
}

#[test]
fn a_hook_before_an_update_gets_the_item_or_the_parent() {
    const STAMPED: Hooks = Hooks {
        pre_update: &[|_, request| {
            request.body["stamp"] = true.into();
            Ok(())
        }],
        ..Hooks::DEFAULT
    };
    for (hooks_see_parent, place) in [(false, "/shelf/books/0/stamp"), (true, "/stamp")] {
        let server = room(json!([]));
        let nested = Some(NestedQuery {
            hooks_see_parent,
            ..SHELVED
        });
        let resource = RestResource {
            nested,
            hooks: STAMPED,
            ..IN_PARENT
        };
        let mut terraform = Terraform::new(resource, &server);
        terraform.apply(json!({"name": "dune"})).unwrap();
        server.take();
        terraform
            .apply(json!({"name": "dune", "title": "New"}))
            .unwrap();
        assert_eq!(server.take()[1].json().pointer(place), Some(&json!(true)));
    }
}

#[test]
fn items_may_be_bare_ids_or_one_lone_object() {
    let server = room(json!(["emma"]));
    let resource = RestResource {
        nested: Some(NestedQuery {
            list_of_ids: true,
            ..SHELVED
        }),
        ..IN_PARENT
    };
    Terraform::new(resource, &server)
        .apply(json!({"name": "dune"}))
        .unwrap();
    assert_eq!(
        server.take()[1].json()["shelf"]["books"],
        json!(["emma", "dune"])
    );

    let mut terraform = Terraform::new(IN_PARENT, &room(json!({"name": "dune", "title": "Dune"})));
    terraform
        .import("dune")
        .and_then(|()| terraform.refresh())
        .unwrap();
    assert_eq!(terraform.state("title"), "Dune");
    terraform
        .import("emma")
        .and_then(|()| terraform.refresh())
        .unwrap();
    assert!(terraform.state("").is_null());
}

/// Whether a read finds `dune` in these pages, and the requests that it takes.
fn search(
    paging: Paging,
    pages: impl IntoIterator<Item = Answer>,
) -> Result<(bool, Vec<String>), String> {
    let server = Server::script(pages);
    let read = Some(Operation {
        url: "books",
        paging,
        ..READ
    });
    let nested = Some(NestedQuery {
        keys: &["items"],
        ..NestedQuery::DEFAULT
    });
    let mut terraform = Terraform::new(
        RestResource {
            read,
            nested,
            ..BOOK
        },
        &server,
    );
    terraform
        .import("dune")
        .and_then(|()| terraform.refresh())?;
    Ok((!terraform.state("").is_null(), server.take_lines()))
}

fn page(name: &str) -> Answer {
    reply(
        200,
        json!({"items": [{"name": "emma"}, {"name": name}], "more": {"token": "t/2", "url": "/books?from=b"}}),
    )
}

#[test]
fn an_item_is_found_on_a_later_page() {
    let link = r#"</books?page=9>; rel="last", </books?a=1,2>; title=x; rel="next""#;
    for (paging, first, second) in [
        (Paging::None, page("a").with_header("link", link), "a=1,2"),
        (
            Paging::Number {
                parameter: "page",
                first: 1,
            },
            page("a"),
            "page=2",
        ),
        (
            Paging::Number {
                parameter: "page",
                first: 0,
            },
            page("a"),
            "page=1",
        ),
        (Paging::Offset { parameter: "skip" }, page("a"), "skip=2"),
        (
            Paging::Token {
                parameter: "after",
                next: "more.token",
            },
            page("a"),
            "after=t%2F2",
        ),
        (Paging::Url { next: "more.url" }, page("a"), "from=b"),
    ] {
        let requests = vec!["GET /books".to_owned(), format!("GET /books?{second}")];
        assert_eq!(search(paging, [first, page("dune")]), Ok((true, requests)));
    }
}

#[test]
fn a_search_ends_at_an_empty_or_repeated_page_and_stays_at_its_origin() {
    let numbered = Paging::Number {
        parameter: "page",
        first: 1,
    };
    for last in [|| reply(200, json!({"items": []})), || page("a")] {
        // The second pass also asks for the first page by its number.
        let passes = [page("a"), last(), page("a"), page("a"), last()];
        let (found, requests) = search(numbered, passes).unwrap();
        assert_eq!((found, requests.len()), (false, 5));
    }
    let other = Server::script([page("dune")]);
    let away = page("a").with_header("link", &format!("<{}>; rel=next", other.url));
    assert_fails(search(Paging::None, [away]), "credentials must not follow");
    assert!(other.take().is_empty());
}
