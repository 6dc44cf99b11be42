//! What an observer and the log get to see of requests. Every secret here has `hush` in it, or is short.

#[path = "../../../rest/tests/it/server.rs"]
#[allow(dead_code)]
mod server;
mod shelf;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use server::{bytes, reply, silence};
use tfsmith_plain::Authentication;
use tfsmith_rest::{Encoding, Json, Operation, RestResource, from_json};

use shelf::*;

#[test]
fn credentials_are_masked_in_the_query_and_in_an_echo() {
    let block = json!({"api_key": "hush/key", "headers": {"X-Tenant": "hush-north"}});
    let echo = json!({"id": 7, "self": "/safes/7?k=hush%2Fkey", "tenant": "hush-north"});
    let seen = Shelf::signed_in(
        Authentication::ApiKeyQuery("k"),
        block,
        SAFE,
        [reply(200, echo)],
    )
    .import();
    assert_eq!(lines(&seen), ["GET safes/7?k=* 200"]);
    assert_eq!(
        parsed(&seen[0].received),
        json!({"id": 7, "self": "/safes/7?k=*", "tenant": "*"})
    );
}

#[test]
fn a_token_exchange_is_a_request_with_no_secret() {
    let scheme = Authentication::OAuth2 {
        token_url: "/token",
        scopes: &["read"],
    };
    let block = json!({"client_id": "hush-id", "client_secret": "hush-secret"});
    let token =
        json!({"access_token": "hush-1", "refresh_token": "hush-2", "token_type": "bearer"});
    let seen = Shelf::signed_in(
        scheme,
        block,
        SAFE,
        [reply(401, ""), reply(200, token), safe()],
    )
    .import();
    assert_eq!(
        lines(&seen),
        ["POST token 401", "POST token 200", "GET safes/7 200"]
    );
    assert_eq!(
        starred(&seen[1].sent),
        "client_id=*&client_secret=*&grant_type=client_credentials&scope=read"
    );
    assert_eq!(
        parsed(&seen[1].received),
        json!({"access_token": "*", "refresh_token": "*", "token_type": "bearer"})
    );
}

#[test]
fn attributes_are_masked_in_each_kind_of_request() {
    let sent = |create| {
        let seen = Shelf::new(RestResource { create, ..SAFE }, [safe()]).create(secrets());
        (starred(&seen[0].url), starred(&seen[0].sent))
    };
    assert_eq!(
        sent(CREATE).1,
        r#"{"aside":"*","dial":"*","magicWords":"*","title":"Iron 42x"}"#
    );
    let form = Operation {
        encoding: Encoding::Form,
        ..CREATE
    };
    assert_eq!(sent(form).1, "aside=*&dial=*&magicWords=*&title=Iron+42x");
    let body = Some(r#"{"n": ["{{dial}}"], "p": "{{phrase}}", "t": "{{title}}"}"#);
    assert_eq!(
        sent(Operation { body, ..CREATE }).1,
        r#"{"n":"*","p":"*","t":"Iron 42x"}"#
    );
    let url = "safes/{{phrase}}/{{dial}}?d={{dial}}&t={{title}}";
    assert_eq!(
        sent(Operation { url, ..CREATE }).0,
        "safes/*/*?d=*&t=Iron%2042x"
    );
    let patch = sent(Operation {
        encoding: Encoding::JsonPatch,
        ..CREATE
    })
    .1;
    let values = parsed(&patch)
        .as_array()
        .unwrap()
        .iter()
        .map(|step| step["value"].clone())
        .collect::<Json>();
    assert_eq!(values, json!(["*", "*", "*", "Iron 42x"]), "{patch}");
}

#[test]
fn an_error_that_quotes_the_request_is_masked() {
    let encoded = BASE64_STANDARD.encode(format!("u:{}", secrets()["phrase"].as_str().unwrap()));
    let refusal = json!({"message": r#"bad "hush \"é\"/a&b", zq or 42"#, "got": 42, "raw": encoded, "code": 422});
    let seen = Shelf::new(SAFE, [reply(422, refusal)]).create(secrets());
    assert_eq!(
        parsed(&seen[0].received),
        json!({"message": "bad \"*\", * or *", "got": "*", "raw": "*", "code": 422})
    );
}

#[test]
fn secrets_that_were_never_seen_are_masked_by_the_definition() {
    let object = |word: &str, copy: String, data: Json| {
        json!({
            "id": 7,
            "title": "Iron",
            "counterfoil": word,
            "note": format!("use {word} once"),
            "data": data,
            "latch": {"title": word.replace('1', "2"), "make": "Acme"},
            "guard": {"watchWord": word.replace('1', "3")},
            "copy": copy,
        })
    };
    let copy = |data: Json, plain: &str| json!({"data": data, "plain": plain}).to_string();
    let data = json!({"a": BASE64_STANDARD.encode("hush-4")});
    let real = object("hush-1", copy(data.clone(), "hush-4"), data);
    // The outer `title` shares its name with a secret, so only its place tells that it is none.
    let masked = object("*", copy("*".into(), "*"), "*".into());

    let shelf = Shelf::new(SAFE, [reply(200, &real)]);
    for seen in [
        shelf.create(json!({})),
        shelf.import(),
        shelf.look_up(TYPE, json!({"serial": 7})),
    ] {
        assert_eq!(parsed(&seen[0].received), masked);
    }
    let list =
        Shelf::new(SAFE, [reply(200, json!({"safes": [real]}))]).look_up("shelf_safes", json!({}));
    assert_eq!(parsed(&list[0].received), json!({"safes": [masked]}));
    let job = json!({"id": 7, "job": {"state": "done", "result": real}});
    assert_eq!(
        parsed(&shown(reply(200, job)))["job"],
        json!({"state": "done", "result": masked})
    );
}

#[test]
fn a_secret_in_an_envelope_or_alone_is_masked() {
    let create = Operation {
        reply: Some(r#"{"id": "{{serial}}", "x": "{{stub}}"}"#),
        ..CREATE
    };
    let answers = [reply(201, json!({"id": 7, "x": "hush"})), safe()];
    let seen = Shelf::new(RestResource { create, ..SAFE }, answers).create(json!({}));
    assert_eq!(parsed(&seen[0].received), json!({"id": 7, "x": "*"}));
    assert_eq!(shown(reply(200, "hush")), "*");
    assert_eq!(shown(reply(200, json!(["hush"]))), r#"["*"]"#);
}

#[test]
fn fields_that_no_definition_has_are_masked_by_usual_names_and_forms() {
    for (field, masked) in [
        (
            json!({"dbPassword": "hush", "pin": 1234}),
            json!({"dbPassword": "*", "pin": "*"}),
        ),
        (
            json!({"secret": {"name": "db", "text": "hush"}}),
            json!({"secret": {"name": "db", "text": "*"}}),
        ),
        (
            json!({"name": "API_KEY", "value": "hush"}),
            json!({"name": "API_KEY", "value": "*"}),
        ),
        (
            json!({"key": "hush0123456789abcdefghij"}),
            json!({"key": "*"}),
        ),
        (
            json!("postgres://ann:hush@db/main"),
            json!("postgres://*@db/main"),
        ),
        (
            json!("https://b/o?X-Sig=hush&Expires=60"),
            json!("https://b/o?X-Sig=*&Expires=60"),
        ),
        (
            json!("a -----BEGIN EC PRIVATE KEY-----\nhush\n-----END EC PRIVATE KEY----- b"),
            json!("a * b"),
        ),
        (
            json!("got Bearer hush123 and eyJhushhushhush.e30.c2ln"),
            json!("got Bearer * and *"),
        ),
        (
            json!("a: 1\npassword: hush hush\nb: 2"),
            json!("a: 1\npassword: *\nb: 2"),
        ),
    ] {
        assert_eq!(
            parsed(&shown(reply(200, json!({"id": 7, "x": field}))))["x"],
            masked
        );
    }
}

#[test]
fn ordinary_values_stay_readable() {
    let ordinary = json!({
        "id": 7,
        "uid": "0b5e2c1a-52a4-4a0e-9d55-0c1f1d7a9e11",
        "commit": "9f2c1e7a40b3d5968f2c1e7a40b3d5968f2c1e7a",
        "created": "2024-05-01T10:00:00Z",
        "nextPageToken": "CiAKGjBpNDd2Nmp2Zml2cXRwYjBpOXA",
        "next": "https://api/safes?cursor=CiAKGjBpNDd2Nmp2Zml2cXRwYjBpOXA&limit=5",
        "labels": [{"key": "team", "value": "red"}],
        "secretName": "db",
        "token_type": "bearer",
        "has_password": true,
        "password": null,
        "message": "Basic plans need a token, see https://docs/x#tokens",
    });
    assert_eq!(parsed(&shown(reply(200, &ordinary))), ordinary);
}

#[test]
fn a_reply_that_is_no_json_is_masked_as_text() {
    for (text, masked) in [
        (
            r#"no {"counterfoil": "hu\"hush", "id": 7}"#,
            r#"no {"counterfoil": "*", "id": 7}"#,
        ),
        (r#"no "{\"token\":\"hush\"}""#, r#"no "{\"token\":\"*\"}""#),
        (
            r#"{"id": 7, "data": {"a": "hush", "b"#,
            r#"{"id": 7, "data": *"#,
        ),
        (
            "<e><Password>hush</Password></e>",
            "<e><Password>*</Password></e>",
        ),
        ("access_token=hush&scope=all", "access_token=*&scope=all"),
    ] {
        assert_eq!(shown(reply(400, text)), masked);
    }
    assert_eq!(shown(bytes(400, b"\0hush")), "(5 bytes that are no text)");
}

#[test]
fn each_redirect_and_each_retry_is_an_exchange() {
    let signed = "/moved/7?expires=60&signature=hush&x=hush0123456789abcdefghij";
    let answers = [
        silence(false),
        reply(503, ""),
        reply(302, "").with_header("location", signed),
        safe(),
    ];
    let seen = Shelf::new(SAFE, answers).import();
    let moved = "GET moved/7?expires=60&signature=*&x=* 200";
    assert_eq!(
        lines(&seen),
        ["GET safes/7 0", "GET safes/7 503", "GET safes/7 302", moved]
    );
    assert!(seen[0].received.contains("connection closed"), "{seen:?}");
}

#[test]
fn a_request_that_times_out_says_so() {
    let block = json!({"request_timeout": "300ms"});
    let seen =
        Shelf::signed_in(Authentication::None, block, SAFE, [silence(true), safe()]).import();
    assert!(
        seen[0].received.contains("no reply came within 300ms"),
        "{seen:?}"
    );
    assert!(seen[0].time.as_millis() >= 250);
}

#[test]
fn no_text_breaks_a_line_or_steers_a_terminal() {
    let text = "a\n[ERROR] b\r\x1b[2J\u{9b}\u{202e}##[error]";
    assert_eq!(
        shown(reply(400, text)),
        r"a\n[ERROR] b\u000d\u001b[2J\u009b\u202e##\u005berror]"
    );
    let json = shown(reply(400, json!({"message": text})));
    assert!(
        json.bytes().all(|byte| matches!(byte, b' '..=b'~')),
        "{json}"
    );
    assert_eq!(parsed(&json)["message"], text);
}

#[test]
fn an_observer_gets_all_of_a_long_list() {
    let item = |id| json!({"id": id, "counterfoil": format!("hush-{id:030}"), "title": "Iron"});
    let safes = json!({"safes": Vec::from_iter((0..5000).map(item))});
    let seen = Shelf::new(SAFE, [reply(200, safes)]).look_up("shelf_safes", json!({}));
    assert_eq!(
        parsed(&seen[0].received)["safes"][4999],
        json!({"id": 4999, "counterfoil": "*", "title": "Iron"})
    );
}

#[test]
fn an_error_hides_a_secret_that_only_its_reply_has_and_keeps_a_complaint() {
    let body =
        json!({"taken_by": {"counterfoil": "hush-1"}, "password": ["required", "at least 8"]});
    let Shelf { plugin, .. } = Shelf::new(SAFE, [reply(409, body)]);
    let outcome = plugin.read_data_source(TYPE, &from_json(&json!({"serial": 7})));
    let error = starred(&outcome.into_result().unwrap_err().to_string());
    let shown = r#"{"password":["required","at least 8"],"taken_by":{"counterfoil":"*"}}"#;
    assert!(error.contains(shown), "{error}");
}
