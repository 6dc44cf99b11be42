//! The pages of a list, shared by the objects of one refresh.

use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::json;
use tfsmith_plugin::{Instance, Value};
use tfsmith_rest::{Json, NestedQuery, Operation, Paging, RestResource};

use crate::harness::*;
use crate::server::{Server, reply};

const LISTED: RestResource = RestResource {
    read: Some(Operation {
        url: "books",
        paging: Paging::Number {
            parameter: "page",
            first: 1,
        },
        ..READ
    }),
    nested: Some(NestedQuery::DEFAULT),
    ..BOOK
};

/// The books `0` to `29`, in three pages.
struct Library {
    books: Arc<Mutex<Vec<Json>>>,
    server: Server,
    terraform: Terraform,
}

impl Library {
    fn new() -> Self {
        let books = Vec::from_iter((0..30).map(|name| json!({"name": name.to_string()})));
        let books = Arc::new(Mutex::new(books));
        let served = Arc::clone(&books);
        let server = Server::start(move |request| {
            let page =
                (request.line.split_once("page=")).map_or(1, |(_, page)| page.parse().unwrap());
            let books = served.lock().unwrap();
            ok(books.chunks(10).nth(page - 1).unwrap_or_default().into())
        });
        let terraform = Terraform::loose(LISTED, &server);
        Self {
            books,
            server,
            terraform,
        }
    }

    fn refresh(&self, name: u32) -> Instance {
        let plugin = &self.terraform.plugin;
        let known = checked(plugin.import(TYPE, &name.to_string(), &Value::Null)).unwrap();
        checked(plugin.read(TYPE, &known)).unwrap()
    }

    fn has(&self, name: u32) -> bool {
        self.refresh(name).state.at("name").as_str() == name.to_string()
    }
}

#[test]
fn each_page_is_read_once_for_all_objects() {
    let library = Library::new();
    assert!((0..30).all(|name| library.has(name)));
    assert_eq!(library.server.take().len(), 3);
}

#[test]
fn threads_share_the_pages() {
    let library = &Library::new();
    thread::scope(|scope| {
        for first in 0..10 {
            scope.spawn(move || assert!([20, 0, 10].iter().all(|page| library.has(page + first))));
        }
    });
    assert_eq!(library.server.take().len(), 3);
}

#[test]
fn an_object_that_the_pages_lack_is_searched_for_afresh() {
    let library = Library::new();
    assert!(library.has(29));
    library.books.lock().unwrap()[0] = json!({"name": "30"});
    assert!(library.has(30));
    assert!(library.refresh(31).state.is_null());
}

#[test]
fn a_second_refresh_of_an_object_drops_the_pages() {
    let library = Library::new();
    assert!(library.has(0));
    library.books.lock().unwrap().drain(..2);
    assert!(!library.has(0) && !library.has(1));
}

#[test]
fn a_write_drops_the_pages() {
    let mut library = Library::new();
    library.terraform.instance = library.refresh(0);
    library.books.lock().unwrap().drain(..2);
    library.terraform.apply(Json::Null).unwrap();
    assert!(!library.has(1));
}

#[test]
fn a_page_that_failed_is_shared_once_it_comes() {
    let server = Server::script([reply(400, ""), ok(json!([{"name": "b"}, {"name": "c"}]))]);
    let mut terraform = Terraform::loose(LISTED, &server);
    for (name, is_read) in [("a", false), ("b", true), ("c", true)] {
        terraform.import(name).unwrap();
        assert_eq!(terraform.refresh().is_ok(), is_read);
    }
    assert_eq!(server.take().len(), 2);
}

#[test]
fn an_object_beyond_pages_that_cannot_be_turned_is_not_gone() {
    let paging = Paging::Token {
        parameter: "after",
        next: "cursor",
    };
    let resource = RestResource {
        read: Some(Operation {
            url: "books",
            paging,
            ..READ
        }),
        nested: Some(NestedQuery {
            keys: &["books"],
            ..NestedQuery::DEFAULT
        }),
        ..BOOK
    };
    let server = Server::script([ok(json!({"books": [{"name": "emma"}], "has_more": true}))]);
    let mut terraform = Terraform::loose(resource, &server);
    terraform.import("dune").unwrap();
    assert_fails(terraform.refresh(), "says that there are more");
}
