//! What a server respells, fills in or never returns replaces nothing, and loses no object.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;
use tfsmith_plugin::{Attribute, Schema, Value};
use tfsmith_rest::{Expand, Flatten, Json, RestResource, Service, UpdateField};

use crate::harness::*;
use crate::server::{Server, reply};

/// Only a create takes `binding` and `proof`, and the definition knows that no read gives `proof`.
const BOUND_BOOK: RestResource = RestResource {
    schema: Schema {
        attributes: &[
            Attribute::string("name").required().force_new(),
            Attribute::string("title"),
            Attribute::string("binding").force_new(),
            Attribute::string("proof").force_new(),
        ],
        identity: &[],
        ..BOOK.schema
    },
    expander: &[
        Expand::value("name", "name"),
        Expand::value("title", "title"),
        Expand::value("binding", "binding"),
        Expand::value("proof", "proof"),
    ],
    flattener: &[
        Flatten::value("name", "name"),
        Flatten::value("title", "title"),
        Flatten::value("binding", "binding"),
        Flatten::unread("proof"),
    ],
    id: "{{name}}",
    import_forms: &["{{name}}"],
    defaulted: &[],
    deletion_policy: None,
    changes: sending(&[UpdateField::new("title", &[])]),
    ..BOOK
};

/// A shelf that changes each new book so.
fn changing(change: fn(&mut Json)) -> Server {
    let mut books = Books::default();
    Server::start(move |request| {
        let mut request = request.clone();
        request.line = percent_encoding::percent_decode_str(&request.line)
            .decode_utf8_lossy()
            .into();
        if request.line.starts_with("POST") {
            let mut body = request.json();
            change(&mut body);
            request.text = body.to_string();
        }
        books.answer(&request)
    })
}

#[test]
fn an_object_is_addressed_as_the_server_names_it() {
    let server = changing(|book| book["name"] = "dune-2".into());
    let mut terraform = Terraform::loose(BOUND_BOOK, &server);
    terraform.apply(json!({"name": "Dune"})).unwrap();
    terraform.refresh().unwrap();
    assert!(terraform.plans_nothing(json!({"name": "Dune"})));

    let retitled = json!({"name": "Dune", "title": "B"});
    assert!(!terraform.replaces(retitled.clone()));
    terraform.apply(retitled.clone()).unwrap();
    assert!(terraform.plans_nothing(retitled));
    assert!(terraform.replaces(json!({"name": "Emma"})));
    terraform.apply(Json::Null).unwrap();
    assert_eq!(server.take_lines().last().unwrap(), "DELETE /books/dune-2");
}

#[test]
fn a_reply_that_names_something_else_does_not_move_the_object() {
    let is_made = AtomicBool::new(false);
    let server = Server::start(move |request| match request.line.as_str() {
        "POST /books" => {
            is_made.store(true, Ordering::SeqCst);
            reply(202, json!({"name": "job-1"}))
        }
        "GET /books/dune" if is_made.load(Ordering::SeqCst) => reply(200, dune()),
        _ => reply(404, ""),
    });
    let mut terraform = Terraform::loose(BOUND_BOOK, &server);
    terraform.apply(dune()).unwrap();
    assert_eq!(terraform.state("id"), "dune");
}

#[test]
fn an_address_outlasts_the_normalizing_of_text_in_state() {
    let server = changing(|book| book["name"] = "cafe\u{301}".into());
    let mut terraform = Terraform::loose(BOUND_BOOK, &server);
    let config = json!({"name": "caf\u{e9}"});
    terraform.apply(config.clone()).unwrap();
    let normalize = |terraform: &mut Terraform| {
        let Value::Map(state) = &mut terraform.instance.state else {
            panic!("the book is gone");
        };
        state.insert("name".into(), "caf\u{e9}".into());
    };
    normalize(&mut terraform);
    terraform.refresh().unwrap();
    normalize(&mut terraform);
    assert!(terraform.plans_nothing(config));
    terraform.apply(Json::Null).unwrap();
    assert_eq!(
        server.take_lines().last().unwrap(),
        "DELETE /books/cafe%CC%81"
    );
}

#[test]
fn an_id_of_any_size_keeps_its_digits() {
    let book = r#"{"serial": 36893488147419103233, "name": "dune"}"#;
    let server = Server::script([reply(200, book)]);
    let mut terraform = Terraform::loose(NUMBERED_BOOK, &server);
    terraform.apply(json!({"name": "dune"})).unwrap();
    terraform.apply(Json::Null).unwrap();
    assert_eq!(
        server.take_lines().last().unwrap(),
        "DELETE /books/36893488147419103233"
    );
}

#[test]
fn what_the_server_fills_in_replaces_nothing() {
    let server = changing(|book| book["binding"] = "paper".into());
    let mut made = Terraform::loose(BOUND_BOOK, &server);
    made.apply(dune()).unwrap();
    let mut imported = Terraform::loose(BOUND_BOOK, &server);
    imported.import("dune").unwrap();
    for terraform in [&mut made, &mut imported] {
        terraform.refresh().unwrap();
        assert!(terraform.plans_nothing(dune()));
        assert!(!terraform.replaces(json!({"name": "dune", "title": "B"})));
        assert!(terraform.replaces(json!({"name": "dune", "binding": "cloth"})));
    }
}

#[test]
fn what_is_never_returned_replaces_nothing_until_it_is_changed() {
    let server = changing(|book| book["binding"] = Json::Null);
    let config = json!({"name": "dune", "binding": "cloth", "proof": "first"});
    let mut made = Terraform::loose(BOUND_BOOK, &server);
    made.apply(config.clone()).unwrap();

    let mut imported = Terraform::loose(BOUND_BOOK, &server);
    imported.import("dune").unwrap();
    imported.refresh().unwrap();
    assert!(!imported.replaces(config.clone()));
    imported.apply(config.clone()).unwrap();
    assert!(
        imported.warnings[0].contains("binding, proof"),
        "{:?}",
        imported.warnings
    );

    for terraform in [&mut made, &mut imported] {
        terraform.refresh().unwrap();
        assert!(terraform.plans_nothing(config.clone()));
        for name in ["binding", "proof"] {
            let mut changed = config.clone();
            changed[name] = "other".into();
            assert!(terraform.replaces(changed), "{name}");
        }
    }
}

#[test]
fn a_value_that_is_added_or_that_drifts_away_still_replaces() {
    let bound = json!({"name": "dune", "binding": "cloth"});
    let answers = [
        reply(404, ""),
        reply(201, &bound),
        reply(200, &bound),
        reply(200, json!({"name": "dune"})),
    ];
    let mut terraform = Terraform::loose(BOUND_BOOK, &Server::script(answers));
    terraform.apply(bound.clone()).unwrap();
    assert!(terraform.replaces(json!({"name": "dune", "binding": "cloth", "proof": "late"})));
    terraform.refresh().unwrap();
    assert!(terraform.replaces(bound));
}

#[test]
fn what_the_server_respells_replaces_nothing_until_it_is_changed() {
    let server = changing(|book| book["binding"] = "****".into());
    let config = json!({"name": "dune", "binding": "cloth"});
    let mut terraform = Terraform::loose(BOUND_BOOK, &server);
    terraform.apply(config.clone()).unwrap();
    assert!(terraform.warnings[0].contains("another value for binding"));
    terraform.refresh().unwrap();
    assert!(terraform.plans_nothing(config));
    assert!(terraform.replaces(json!({"name": "dune", "binding": "paper"})));
}

#[test]
fn so_it_is_inside_a_block() {
    const COVER: RestResource = RestResource {
        schema: Schema {
            attributes: &[
                Attribute::string("name").required().force_new(),
                Attribute::block(
                    "cover",
                    &[
                        Attribute::string("colour").force_new(),
                        Attribute::string("finish").force_new(),
                        Attribute::string("code").force_new(),
                    ],
                ),
            ],
            ..BOUND_BOOK.schema
        },
        expander: &[Expand::value("name", "name")],
        flattener: &[
            Flatten::value("name", "name"),
            Flatten::object(
                "cover",
                "cover",
                &[
                    Flatten::value("colour", "colour"),
                    Flatten::value("finish", "finish"),
                    Flatten::value("code", "code"),
                ],
            ),
        ],
        ..BOUND_BOOK
    };
    let server = changing(|book| book["cover"] = json!({"colour": "red", "finish": "matt"}));
    let config = |colour| json!({"name": "dune", "cover": [{"colour": colour, "code": "7"}]});
    let mut terraform = Terraform::loose(COVER, &server);
    terraform.apply(config("RED")).unwrap();
    terraform.refresh().unwrap();
    assert!(terraform.plans_nothing(config("RED")));
    assert!(terraform.replaces(config("blue")));
    assert!(terraform.replaces(json!({"name": "dune"})));
}

#[test]
fn the_servers_name_may_come_in_a_location_or_with_an_import() {
    let server = Server::start(|request| match request.line.as_str() {
        "POST /books" => reply(201, "").with_header("location", "/books/dune"),
        "GET /books/dune" | "GET /books/DUNE" => reply(200, json!({"name": "dune"})),
        _ => reply(404, ""),
    });
    let mut made = Terraform::loose(BOUND_BOOK, &server);
    made.apply(json!({"name": "Dune"})).unwrap();
    assert_eq!(made.state("id"), "dune");
    assert!(made.plans_nothing(json!({"name": "Dune"})));

    let mut imported = Terraform::loose(BOUND_BOOK, &server);
    imported.import("DUNE").unwrap();
    imported.refresh().unwrap();
    assert!(imported.plans_nothing(json!({"name": "DUNE"})));
}

#[test]
fn on_a_platform_with_exact_definitions_only_an_imported_product_learns() {
    const IMPORTED: Service = Service {
        imported: true,
        ..Service::DEFAULT
    };
    for (service, replaces) in [(&Service::DEFAULT, true), (&IMPORTED, false)] {
        let server = changing(|book| book["binding"] = "paper".into());
        let mut terraform = Terraform::new(
            RestResource {
                service,
                ..BOUND_BOOK
            },
            &server,
        );
        terraform.apply(dune()).unwrap();
        assert_eq!(terraform.replaces(dune()), replaces);
    }
}
