//! Secrets that only the reply to a create gives.

use serde_json::json;
use tfsmith_plugin::{Attribute, Schema};
use tfsmith_rest::{Flatten, Json, RestResource};

use crate::harness::*;
use crate::jobs::{TASK, accepted, job};
use crate::server::{Server, reply};

const LOGIN: &[Attribute] = &[
    Attribute::string("user").computed(),
    Attribute::string("password").computed().sensitive(),
];

const LOCKED: RestResource = RestResource {
    schema: Schema {
        name: TYPE,
        attributes: &[
            Attribute::string("name").required().force_new(),
            Attribute::string("title"),
            Attribute::int("pages"),
            Attribute::int("serial").computed(),
            Attribute::string("key").computed().sensitive(),
            Attribute::block("login", LOGIN).computed(),
        ],
        ..Schema::EMPTY
    },
    flattener: &[
        Flatten::value("name", "name"),
        Flatten::value("title", "title"),
        Flatten::value("serial", "serial"),
        Flatten::value("key", "key"),
        Flatten::object(
            "login",
            "login",
            &[
                Flatten::value("user", "user"),
                Flatten::value("password", "password"),
            ],
        ),
    ],
    shown_once: &["key", "login"],
    defaulted: &[],
    deletion_policy: None,
    ..NUMBERED_BOOK
};

#[test]
fn a_secret_outlasts_reads_and_updates_until_another_is_shown() {
    for (later, expected) in [
        (Json::Null, "sesame-1234"),
        (json!(""), "sesame-1234"),
        (json!("****1234"), "sesame-1234"),
        (json!("ses...34"), "sesame-1234"),
        (json!("rotated"), "rotated"),
    ] {
        let answers = [
            book_with("key", json!("sesame-1234")),
            ok(dune_7()),
            book_with("key", later),
        ];
        let (_, mut terraform, _) = create_dune(LOCKED, answers);
        terraform.refresh().unwrap();
        assert_eq!(terraform.state("key"), expected);
        terraform
            .apply(json!({"name": "dune", "title": "New"}))
            .unwrap();
        assert_eq!(terraform.state("key"), expected);
    }
}

#[test]
fn within_an_object_only_the_secret_is_kept() {
    let logins = [
        json!({"user": "ann", "password": "sesame-1234"}),
        json!({"user": "bo"}),
    ];
    let (_, terraform, _) = create_dune(LOCKED, logins.map(|login| book_with("login", login)));
    assert_eq!(
        terraform.state("login.0"),
        json!({"user": "bo", "password": "sesame-1234"})
    );
}

#[test]
fn a_job_may_show_the_secret() {
    let resource = RestResource {
        task: Some(&TASK),
        ..LOCKED
    };
    let done = job("done", json!({"serial": 7, "key": "sesame-1234"}));
    let (_, terraform, _) = create_dune(resource, [accepted(), done, ok(dune_7())]);
    assert_eq!(terraform.state("key"), "sesame-1234");
}

#[test]
fn a_secret_of_the_wrong_kind_does_not_lose_the_object() {
    let (outcome, terraform, _) = create_dune(LOCKED, [book_with("login", json!("ann"))]);
    assert_fails(outcome, "where an object belongs");
    assert_eq!(terraform.state("id"), "7");
}

#[test]
fn a_failed_read_keeps_the_secret_and_does_not_show_it() {
    let refusal = reply(400, json!({"message": "sesame-1234 is not active"}));
    let (outcome, terraform, _) =
        create_dune(LOCKED, [book_with("key", json!("sesame-1234")), refusal]);
    let error = outcome.unwrap_err();
    assert!(
        error.contains("is not active") && !error.contains("sesame"),
        "{error}"
    );
    assert_eq!(terraform.state("key"), "sesame-1234");
}

#[test]
fn a_secret_may_lie_in_an_object_that_the_user_writes() {
    const WRITTEN: RestResource = RestResource {
        schema: Schema {
            attributes: &[
                Attribute::string("name").required().force_new(),
                Attribute::string("title"),
                Attribute::int("pages"),
                Attribute::int("serial").computed(),
                Attribute::string("key").computed(),
                Attribute::block(
                    "login",
                    &[
                        Attribute::string("user"),
                        Attribute::string("password").computed(),
                    ],
                ),
            ],
            ..LOCKED.schema
        },
        shown_once: &["login.0.password"],
        ..LOCKED
    };
    let created = book_with("login", json!({"user": "ann", "password": "sesame"}));
    let read = book_with("login", json!({"user": "ann"}));
    let server = Server::script([created, read]);
    let mut terraform = Terraform::loose(WRITTEN, &server);
    terraform
        .apply(json!({"name": "dune", "login": [{"user": "ann"}]}))
        .unwrap();
    terraform.refresh().unwrap();
    assert_eq!(terraform.state("login.0.password"), "sesame");
}

#[test]
fn an_imported_output_of_another_type_does_not_fail_the_read() {
    let mut book = dune_7();
    (book["key"], book["login"]) = (json!({"a": 1}), json!("none"));
    let resource = RestResource {
        service: &IMPORTED,
        shown_once: &[],
        ..LOCKED
    };
    let (outcome, terraform, _) = create_dune(resource, [ok(book)]);
    outcome.unwrap();
    assert_eq!(terraform.state("key"), r#"{"a":1}"#);
}
