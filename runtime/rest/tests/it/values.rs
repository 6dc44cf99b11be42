//! Nulls and numbers on their way to the API and back, and secrets that must not come back.

use serde_json::json;
use tfsmith_plugin::{Attribute, Schema, Type};
use tfsmith_rest::{Expand, Flatten, Hooks, Json, Method, Operation, RestResource, UpdateField};

use crate::harness::*;
use crate::server::{Server, reply};

const LEDGER: RestResource = RestResource {
    schema: Schema {
        attributes: &[
            Attribute::string("name").required().force_new(),
            Attribute::int("cap"),
            Attribute::int("count"),
            Attribute::float("rate"),
            Attribute::string("extra"),
            Attribute::string("key").sensitive(),
            Attribute::list("pins", &Type::String).sensitive(),
            Attribute::block("login", &[Attribute::string("password").write_only()]),
        ],
        identity: &[],
        ..BOOK.schema
    },
    expander: &[
        Expand::value("name", "name"),
        Expand::value("cap", "cap").nullable(),
        Expand::value("count", "count"),
        Expand::value("rate", "rate"),
        Expand::json_text("extra", "extra"),
        Expand::value("key", "key"),
        Expand::value("pins", "pins"),
        Expand::object(
            "login",
            "login",
            &[Expand::value("password", "password").write_only()],
        ),
    ],
    flattener: &[
        Flatten::value("name", "name"),
        Flatten::value("cap", "cap"),
        Flatten::value("count", "count"),
        Flatten::value("rate", "rate"),
        Flatten::json_text("extra", "extra"),
    ],
    id: "{{name}}",
    defaulted: &[],
    deletion_policy: None,
    changes: sending(&[UpdateField::new("cap", &[]), UpdateField::new("count", &[])]),
    ..BOOK
};

#[test]
fn a_nullable_field_is_cleared_with_null_and_may_still_be_zero() {
    for (method, next, sent) in [
        (
            Method::Patch,
            json!({"name": "a"}),
            json!({"cap": null, "count": 0}),
        ),
        (Method::Put, json!({"name": "a"}), json!({"cap": null})),
        (
            Method::Patch,
            json!({"name": "a", "cap": 0, "count": 4}),
            json!({"cap": 0, "count": 4}),
        ),
    ] {
        let mut resource = LEDGER;
        resource.update.as_mut().unwrap().method = method;
        let server = Books::server();
        let mut terraform = Terraform::loose(resource, &server);
        terraform
            .apply(json!({"name": "a", "cap": 4, "count": 4}))
            .unwrap();
        server.take();
        terraform.apply(next).unwrap();
        assert_eq!(server.take()[0].json(), sent);
    }
}

#[test]
fn numbers_come_back_as_they_were_written() {
    let extra =
        r#"{"far":0.1000000000000000055511,"many":340282366920938463463374607431768211457}"#;
    for rate in [
        "8.988465674311579e307",
        "51.248178375505404",
        "9007199254740993",
    ] {
        let numbers = format!(r#"{{"name": "a", "count": 18446744073709551615, "rate": {rate}}}"#);
        let mut config: Json = serde_json::from_str(&numbers).unwrap();
        config["extra"] = extra.into();
        let server = Books::server();
        let mut terraform = Terraform::new(LEDGER, &server);
        terraform.apply(config.clone()).unwrap();
        let sent = server.take()[0].json();
        assert_eq!(sent["extra"].to_string(), extra);
        for name in ["count", "rate"] {
            assert_eq!(sent[name], config[name]);
            assert_eq!(terraform.state(name), config[name]);
        }
        assert!(terraform.plans_nothing(config));
    }
}

#[test]
fn an_error_that_echoes_the_request_shows_no_secret() {
    let resource = RestResource {
        hooks: Hooks {
            pre_create: &[|cx, request| {
                request.url = cx.url("books/{{key}}")?;
                request.set_header("authorization", "Bearer carried-token")
            }],
            ..Hooks::DEFAULT
        },
        ..LEDGER
    };
    let server = Server::start(|request| {
        let (line, text, token) = (
            &request.line,
            &request.text,
            &request.headers["authorization"],
        );
        let message = format!(
            "refused\x1b[0m\n{line} {text} {token} {}",
            "z".repeat(9_000)
        );
        reply(400, json!({"message": message}))
    });
    let config = json!({"name": "a", "key": "north/\"wind", "pins": ["4821"], "login": [{"password": "sésame ouvre"}]});
    let error = Terraform::new(resource, &server).apply(config).unwrap_err();
    assert!(error.contains("HTTP 400 Bad Request: refused"), "{error}");
    for secret in [
        "north",
        "wind",
        "\"4821",
        "ouvre",
        "carried-token",
        "\x1b",
        "\n",
    ] {
        assert!(!error.contains(secret), "{secret} in {error}");
    }
    assert!(error.len() < 2_000);
}

#[test]
fn a_secret_in_the_address_stays_out_of_the_id() {
    let resource = RestResource {
        id: "books/{{key}}",
        read: Some(Operation {
            url: "books/{{key}}",
            ..READ
        }),
        ..LEDGER
    };
    let server = Server::script([reply(200, json!({"name": "a"}))]);
    let mut terraform = Terraform::loose(resource, &server);
    terraform
        .apply(json!({"name": "a", "key": "north"}))
        .unwrap();
    assert_eq!(terraform.state("id"), "books/hidden");
    assert_eq!(server.take_lines().last().unwrap(), "GET /books/north");
}

#[test]
fn a_nullable_field_goes_from_null_to_zero_and_back() {
    let server = Books::server();
    let mut terraform = Terraform::loose(LEDGER, &server);
    for cap in [
        json!(null),
        json!(0),
        json!(null),
        json!(4),
        json!(0),
        json!(null),
    ] {
        let config = json!({"name": "a", "cap": cap});
        terraform.apply(config.clone()).unwrap();
        terraform.refresh().unwrap();
        assert_eq!(terraform.state("cap"), cap);
        assert!(terraform.plans_nothing(config));
    }
}

#[test]
fn a_server_that_answers_null_with_zero_or_zero_with_null_leaves_no_difference() {
    for (configured, stored) in [(json!(null), json!(0)), (json!(0), json!(null))] {
        let server = Server::script([reply(200, json!({"name": "a", "cap": stored}))]);
        let mut terraform = Terraform::loose(LEDGER, &server);
        let config = json!({"name": "a", "cap": configured});
        terraform.apply(config.clone()).unwrap();
        terraform.refresh().unwrap();
        assert!(terraform.plans_nothing(config));
    }
}
