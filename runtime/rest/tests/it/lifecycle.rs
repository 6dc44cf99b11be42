//! The order and the outcome of each operation.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tfsmith_plugin::{Attribute, Schema};
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::{Changes, Escaping, FieldUpdate, Hooks, Lookup, RestResource, UpdateField};

use crate::harness::*;
use crate::server::{Server, reply};

fn renamed() -> Json {
    json!({"name": "dune", "title": "Arrakis"})
}

#[test]
fn creates_updates_and_deletes() {
    let server = Books::server();
    let mut terraform = Terraform::new(BOOK, &server);
    terraform.apply(dune()).unwrap();
    assert_eq!(server.take_lines(), ["POST /books", "GET /books/dune"]);
    assert_eq!(terraform.state("id"), "rooms/hall/books/dune");
    assert_eq!(terraform.state("serial"), 1);
    assert_eq!(terraform.state("deletion_policy"), "DELETE");
    assert!(terraform.plans_nothing(dune()));

    terraform.apply(renamed()).unwrap();
    assert_eq!(
        server.take_lines(),
        ["PATCH /books/dune", "GET /books/dune"]
    );
    assert_eq!(terraform.state("title"), "Arrakis");

    terraform.apply(Json::Null).unwrap();
    assert_eq!(server.take_lines(), ["DELETE /books/dune"]);
}

#[test]
fn a_missing_object_is_gone_on_read_and_deleted_on_delete() {
    let server = Books::server();
    let mut terraform = Terraform::new(BOOK, &server);
    terraform.import("dune").unwrap();
    terraform.refresh().unwrap();
    assert!(terraform.state("").is_null());
    terraform.import("dune").unwrap();
    terraform.apply(Json::Null).unwrap();
    assert_eq!(
        server.take_lines(),
        ["GET /books/dune", "DELETE /books/dune"]
    );
}

#[test]
fn hooks_and_decoders_can_say_that_it_is_gone() {
    let gone = Hooks {
        gone: &[|error| error.status == 403],
        ..Hooks::DEFAULT
    };
    let decoder = Hooks {
        decoder: &[|_, body| {
            *body = Json::Null;
            Ok(())
        }],
        ..Hooks::DEFAULT
    };
    for (hooks, status) in [(gone, 403), (decoder, 200)] {
        let mut terraform = Terraform::new(
            RestResource { hooks, ..BOOK },
            &Server::script([reply(status, "{}")]),
        );
        terraform.import("dune").unwrap();
        terraform.refresh().unwrap();
        assert!(terraform.state("").is_null());
    }
}

#[test]
fn the_deletion_policy_is_changed_and_obeyed_without_a_write() {
    let server = Books::server();
    let mut terraform = Terraform::new(BOOK, &server);
    terraform
        .apply(json!({"name": "dune", "deletion_policy": "PREVENT"}))
        .unwrap();
    server.take();
    assert_fails(
        terraform.apply(Json::Null),
        "deletion_policy is \"PREVENT\"",
    );
    terraform
        .apply(json!({"name": "dune", "deletion_policy": "ABANDON"}))
        .unwrap();
    terraform.apply(Json::Null).unwrap();
    assert_eq!(server.take_lines(), ["GET /books/dune"]);
}

#[test]
fn hooks_run_in_order() {
    static CALLS: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    macro_rules! noting {
        ($($slot:ident)*) => {
            Hooks { $($slot: &[|_, _| { CALLS.lock().unwrap().push(stringify!($slot)); Ok(()) }],)* ..Hooks::DEFAULT }
        };
    }
    let hooks = noting!(encoder decoder pre_create post_create pre_read post_read pre_update post_update pre_delete post_delete);
    let mut terraform = Terraform::new(RestResource { hooks, ..BOOK }, &Books::server());
    for (config, expected) in [
        (
            dune(),
            "encoder pre_create post_create pre_read post_read decoder",
        ),
        (
            renamed(),
            "encoder pre_update post_update pre_read post_read decoder",
        ),
        (Json::Null, "pre_delete post_delete"),
    ] {
        terraform.apply(config).unwrap();
        assert_eq!(CALLS.lock().unwrap().split_off(0).join(" "), expected);
    }
}

#[test]
fn the_mask_names_what_changed_and_an_empty_one_sends_nothing() {
    let hooks = Hooks {
        pre_update: &[|_, request| {
            request.remove_mask("title");
            Ok(())
        }],
        ..Hooks::DEFAULT
    };
    let server = Books::server();
    let changes = Changes {
        mask: true,
        ..BOOK.changes
    };
    let mut terraform = Terraform::new(
        RestResource {
            changes,
            hooks,
            ..BOOK
        },
        &server,
    );
    terraform.apply(dune()).unwrap();
    server.take();
    terraform.apply(renamed()).unwrap();
    assert_eq!(server.take_lines(), ["GET /books/dune"]);
    terraform
        .apply(json!({"name": "dune", "title": "Arrakis", "pages": 9}))
        .unwrap();
    let request = &server.take()[0];
    assert_eq!(request.line, "PATCH /books/dune?changed=pageCount");
    assert_eq!(request.json(), json!({"title": "Arrakis", "pageCount": 9}));
}

#[test]
fn a_rename_goes_to_the_old_address_and_state_follows_it() {
    const NAME: &[Attribute] = &[Attribute::string("name").required()];
    const RENAME: Changes = sending(&[UpdateField::new("name", &[])]);
    let resource = RestResource {
        schema: Schema {
            name: TYPE,
            attributes: NAME,
            ..Schema::EMPTY
        },
        expander: &BOOK.expander[..1],
        id: "{{name}}",
        create: CREATE,
        read: Some(READ),
        update: Some(Operation {
            media_type: Some("application/merge-patch+json"),
            ..UPDATE
        }),
        changes: RENAME,
        ..RestResource::DEFAULT
    };
    let server = Server::script([
        reply(200, "{}"),
        reply(200, "{}"),
        reply(200, "{}"),
        reply(403, ""),
    ]);
    let mut terraform = Terraform::new(resource, &server);
    terraform.apply(json!({"name": "dune"})).unwrap();
    assert_fails(
        terraform.apply(json!({"name": "emma"})),
        "/books/emma: HTTP 403",
    );
    let write = &server.take()[2];
    assert_eq!(write.line, "PATCH /books/dune");
    assert_eq!(
        write.headers["content-type"],
        "application/merge-patch+json"
    );
    assert_eq!(
        [terraform.state("id"), terraform.state("name")],
        ["emma", "emma"]
    );
}

#[test]
fn a_changed_group_of_fields_is_sent_with_a_fresh_fingerprint() {
    const TITLE: FieldUpdate = FieldUpdate {
        operation: Operation::new(Method::Put, "books/{{name}}/title"),
        fields: &["title"],
        fingerprint: Some("serial"),
        ..FieldUpdate::DEFAULT
    };
    const PAGES: FieldUpdate = FieldUpdate {
        operation: Operation::new(Method::Put, "books/{{name}}/pages"),
        fields: &["pages"],
        ..FieldUpdate::DEFAULT
    };
    let server = Books::server();
    let mut terraform = Terraform::new(
        RestResource {
            update: None,
            field_updates: &[TITLE, PAGES],
            ..BOOK
        },
        &server,
    );
    terraform.apply(dune()).unwrap();
    server.take();
    terraform.apply(renamed()).unwrap();
    let [_, write, _] = &server.take()[..] else {
        panic!("expected a read, a write and a read")
    };
    assert_eq!(write.line, "PUT /books/dune/title");
    assert_eq!(write.json(), json!({"title": "Arrakis", "serial": 1}));
}

#[test]
fn the_id_comes_from_a_wrapped_reply_or_from_its_location() {
    let book = json!({"book": {"name": "dune", "serial": 7}});
    let resource = RestResource {
        create: Operation {
            request_wrapper: Some("book"),
            response_wrapper: Some("book"),
            ..NUMBERED_BOOK.create
        },
        read: NUMBERED_BOOK.read.map(|read| Operation {
            response_wrapper: Some("book"),
            ..read
        }),
        ..NUMBERED_BOOK
    };
    for created in [
        reply(201, &book),
        reply(201, "").with_header("location", "/books/7"),
    ] {
        let server = Server::script([created, reply(200, &book)]);
        let mut terraform = Terraform::new(resource, &server);
        terraform.apply(json!({"name": "dune"})).unwrap();
        assert_eq!(terraform.state("id"), "7");
        assert_eq!(server.take()[0].json(), json!({"book": {"name": "dune"}}));
    }
    let mut terraform = Terraform::new(resource, &Server::script([reply(201, "")]));
    assert_fails(terraform.apply(dune()), "reply has no serial");
    assert!(terraform.state("").is_null());
}

#[test]
fn a_configured_name_that_a_create_never_sends_gives_way_to_the_servers() {
    const ATTRIBUTES: &[Attribute] = &[
        Attribute::string("name").required(),
        Attribute::string("title"),
        Attribute::int("pages"),
        Attribute::int("serial").optional_computed(),
        Attribute::string("room").optional_computed(),
        Attribute::string("deletion_policy").optional_computed(),
    ];
    let schema = Schema {
        attributes: ATTRIBUTES,
        ..BOOK.schema
    };
    let resource = RestResource {
        schema,
        ..NUMBERED_BOOK
    };
    let mut terraform = Terraform::new(resource, &Books::server());
    (terraform.apply(json!({"name": "dune", "serial": 7}))).unwrap();
    assert_eq!(terraform.state("id"), "1");
}

#[test]
fn a_placeholder_that_is_no_attribute_only_matches_in_an_import() {
    let resource = RestResource {
        import_forms: &["{{wing}}/{{name}}"],
        ..BOOK
    };
    let mut terraform = Terraform::new(resource, &Books::server());
    terraform.import("east/dune").unwrap();
    assert_eq!(terraform.state("name"), "dune");
}

#[test]
fn imports_by_each_form_and_by_identity() {
    let mut terraform = Terraform::new(BOOK, &Books::server());
    for (id, room) in [
        ("rooms/attic/books/dune", "attic"),
        ("attic/dune", "attic"),
        ("dune", "hall"),
    ] {
        terraform.import(id).unwrap();
        assert_eq!(terraform.state("id"), format!("rooms/{room}/books/dune"));
        assert_eq!(terraform.state("room"), room);
    }
    assert_fails(
        terraform.import("a/b/c"),
        "none of these forms: rooms/{{room}}/books/{{name}}, ",
    );
    let imported = checked(
        terraform
            .plugin
            .import(TYPE, "", &from_json(&json!({"name": "dune"}))),
    )
    .unwrap();
    assert_eq!(imported.state.at("id").as_str(), "rooms/hall/books/dune");

    let mut terraform = Terraform::new(NUMBERED_BOOK, &Books::server());
    terraform.import("7").unwrap();
    assert_eq!(terraform.state("serial"), 7);
    assert_fails(terraform.import("seven"), "cannot import serial");
}

#[test]
fn an_imported_identity_keeps_the_name_in_the_id_where_the_api_answers_with_a_path() {
    let server = Server::start(|_| reply(200, json!({"name": "rooms/hall/books/dune"})));
    let conventions = Conventions {
        escaping: Escaping::Path,
        ..USUAL
    };
    let mut terraform = Terraform::with(conventions, BOOK, &[], &server);
    terraform.import("dune").unwrap();
    terraform.refresh().unwrap();
    assert_eq!(terraform.state("name"), "rooms/hall/books/dune");
    assert_eq!(terraform.instance.identity.at("name").as_str(), "dune");
}

#[test]
fn missing_hooks_and_missing_defaults_stop_it_before_any_request() {
    let server = Books::server();
    let mut terraform = Terraform::new(
        RestResource {
            missing_hooks: &["bind", "gild"],
            ..BOOK
        },
        &server,
    );
    assert_fails(terraform.apply(dune()), "bind, gild");
    assert_fails(terraform.import("dune"), "bind, gild");
    terraform.instance.state = from_json(&json!({"id": "dune", "name": "dune"}));
    assert_fails(terraform.refresh(), "bind, gild");
    let mut terraform = Terraform::with(
        Conventions {
            room: None,
            ..USUAL
        },
        BOOK,
        &[],
        &server,
    );
    assert_fails(terraform.apply(dune()), "room is not set");
    assert!(server.take().is_empty());
}

#[test]
fn a_data_source_reads_the_object_or_fails() {
    const SCHEMA: Schema = Schema {
        name: TYPE,
        attributes: &[
            Attribute::string("name").required(),
            Attribute::string("title").computed(),
            Attribute::string("room"),
        ],
        ..Schema::EMPTY
    };
    static LOOKUP: Lookup = Lookup::new(&BOOK, SCHEMA, BOOK.flattener);
    let mut terraform = Terraform::with(USUAL, BOOK, &[&LOOKUP], &Books::server());
    let read = |terraform: &Terraform| {
        checked(
            terraform
                .plugin
                .read_data_source(TYPE, &from_json(&json!({"name": "dune"}))),
        )
    };
    assert_fails(
        read(&terraform),
        "found no object \"rooms/hall/books/dune\"",
    );
    terraform.apply(dune()).unwrap();
    assert_eq!(read(&terraform).unwrap().at("title").as_str(), "Dune");
}

#[test]
fn a_data_source_runs_its_hooks_and_has_an_id_of_its_own() {
    const SCHEMA: Schema = Schema {
        name: TYPE,
        attributes: &[
            Attribute::string("query").required(),
            Attribute::string("name").computed(),
            Attribute::string("title").computed(),
            Attribute::int("pages").computed(),
        ],
        ..Schema::EMPTY
    };
    const USUAL_READ: Lookup = Lookup::new(&BOOK, SCHEMA, BOOK.flattener)
        .id("books/{{title}}")
        .unread(&["pages"])
        .before_read(&[|cx| cx.set("name", cx.text("query").to_lowercase())])
        .after_read(&[|cx| cx.set("title", cx.text("title").to_uppercase())]);
    static SOURCES: [Lookup; 3] = [
        USUAL_READ.null_when_missing(),
        USUAL_READ.custom_read(&[|cx| cx.flatten_body(&json!({"title": "Emma"}))]),
        USUAL_READ.custom_read(&[|cx| {
            cx.set_id("chosen");
            cx.standard_look_up()
        }]),
    ];
    let read = |source: usize, query: &str| {
        let mut terraform = Terraform::with(USUAL, BOOK, &[&SOURCES[source]], &Books::server());
        terraform.apply(dune()).unwrap();
        let config = from_json(&json!({"query": query}));
        checked(terraform.plugin.read_data_source(TYPE, &config))
    };
    let id = |source, query| read(source, query).unwrap().at("id").to_text();
    assert_eq!(
        [id(0, "Dune"), id(0, "Emma"), id(1, "Emma"), id(2, "Dune")],
        ["books/DUNE", "", "books/EMMA", "chosen"]
    );
    assert!(read(0, "Dune").unwrap().at("pages").is_null());
    assert_fails(read(2, "Emma"), "found no object \"chosen\"");
}

#[test]
fn a_lock_keeps_writes_apart_and_may_be_taken_again() {
    static BUSY: AtomicBool = AtomicBool::new(false);
    let hooks = Hooks {
        pre_create: &[|context, _| {
            drop(context.lock("room hall")?);
            ensure!(!BUSY.swap(true, Ordering::SeqCst), "two creates overlap");
            context.sleep(Duration::from_millis(20))
        }],
        post_create: &[|_, _| {
            BUSY.store(false, Ordering::SeqCst);
            Ok(())
        }],
        ..Hooks::DEFAULT
    };
    let Terraform {
        plugin, instance, ..
    } = Terraform::new(
        RestResource {
            lock: Some("room {{room}}"),
            hooks,
            ..BOOK
        },
        &Books::server(),
    );
    std::thread::scope(|scope| {
        for name in ["a", "b", "c", "d"] {
            let (plugin, instance) = (&plugin, &instance);
            scope.spawn(move || {
                let config = from_json(&json!({"name": name}));
                let planned = checked(plugin.plan(TYPE, instance, &config)).unwrap();
                checked(plugin.apply(TYPE, instance, &planned.instance, &config)).unwrap();
            });
        }
    });
}
