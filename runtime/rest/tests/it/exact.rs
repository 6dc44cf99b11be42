//! Exact typing against servers with habits: how values are cleared, kept and settled.

use std::sync::{Arc, Mutex};

use serde_json::json;
use tfsmith_plugin::{Attribute, Schema, Type, Typing};
use tfsmith_rest::{Changes, Expand, Flatten, Json, Method, RestResource, UpdateField};

use crate::harness::*;
use crate::server::{Answer, Received, Server, reply};

const ATLAS: RestResource = RestResource {
    schema: Schema {
        typing: Typing::Exact,
        attributes: &[
            Attribute::string("name").required().force_new(),
            Attribute::string("print").force_new(),
            Attribute::string("title"),
            Attribute::int("pages"),
            Attribute::bool("lent"),
            Attribute::list("tags", &Type::String),
            Attribute::block(
                "cover",
                &[Attribute::string("cloth"), Attribute::string("colour")],
            ),
        ],
        identity: &[],
        ..BOOK.schema
    },
    expander: &[
        Expand::value("name", "name"),
        Expand::value("print", "print"),
        Expand::value("title", "title"),
        Expand::value("pages", "pages"),
        Expand::value("lent", "lent"),
        Expand::value("tags", "tags"),
        Expand::object(
            "cover",
            "cover",
            &[
                Expand::value("cloth", "cloth"),
                Expand::value("colour", "colour"),
            ],
        ),
    ],
    flattener: &[
        Flatten::value("name", "name"),
        Flatten::value("print", "print"),
        Flatten::value("title", "title"),
        Flatten::value("pages", "pages"),
        Flatten::value("lent", "lent"),
        Flatten::value("tags", "tags"),
        Flatten::object(
            "cover",
            "cover",
            &[
                Flatten::value("cloth", "cloth"),
                Flatten::value("colour", "colour"),
            ],
        ),
    ],
    id: "{{name}}",
    import_forms: &["{{name}}"],
    defaulted: &[],
    deletion_policy: None,
    changes: Changes {
        changed_only: true,
        ..sending(&[
            UpdateField::new("title", &[]),
            UpdateField::new("pages", &[]),
            UpdateField::new("lent", &[]),
            UpdateField::new("tags", &[]),
            UpdateField::new("cover", &[]),
        ])
    },
    ..BOOK
};

/// What a server does with a write: it changes the object that it holds, or refuses with a message.
type Habit = fn(held: &mut Json, body: Json) -> Result<(), String>;

/// A server with one object, and Terraform before it.
struct Library {
    terraform: Terraform,
    server: Server,
    held: Arc<Mutex<Json>>,
}

impl Library {
    fn new(update: Method, habit: Habit) -> Self {
        let held = Arc::new(Mutex::new(Json::Null));
        let shared = Arc::clone(&held);
        let server = Server::start(move |call| answer(&mut shared.lock().unwrap(), call, habit));
        let mut resource = ATLAS;
        resource.update.as_mut().unwrap().method = update;
        resource.changes.changed_only = update != Method::Put;
        Self {
            terraform: Terraform::loose(resource, &server),
            server,
            held,
        }
    }

    /// Applies these attributes, and gives the bodies of the writes. The next plan must be empty.
    #[track_caller]
    fn settle(&mut self, attributes: Json) -> Vec<Json> {
        self.server.take();
        self.terraform.apply(named(&attributes)).unwrap();
        self.terraform.refresh().unwrap();
        assert!(self.terraform.plans_nothing(named(&attributes)));
        let bodies = self.server.take().into_iter().map(|call| call.json());
        bodies.filter(Json::is_object).collect()
    }

    fn held(&self, key: &str) -> Json {
        self.held.lock().unwrap()[key].clone()
    }

    /// Changes the object as another client would, and refreshes.
    fn meddle(&mut self, patch: Json) {
        merges(&mut self.held.lock().unwrap(), patch).unwrap();
        self.terraform.refresh().unwrap();
    }
}

fn answer(held: &mut Json, call: &Received, habit: Habit) -> Answer {
    match call.json() {
        Json::Null if held.is_null() => reply(404, json!({"message": "no such book"})),
        Json::Null => reply(200, held),
        body => match habit(held, body) {
            Ok(()) => reply(200, held),
            Err(message) => reply(422, json!({"message": message})),
        },
    }
}

fn named(attributes: &Json) -> Json {
    let mut config = attributes.clone();
    config["name"] = "atlas".into();
    config
}

fn entries(body: Json) -> serde_json::Map<String, Json> {
    serde_json::from_value(body).unwrap()
}

fn merges(held: &mut Json, body: Json) -> Result<(), String> {
    for (key, json) in entries(body) {
        match json {
            Json::Object(_) => merges(&mut held[key], json)?,
            _ => held[key] = json,
        }
    }
    Ok(())
}

fn replaces(held: &mut Json, body: Json) -> Result<(), String> {
    *held = body;
    held["name"] = "atlas".into();
    Ok(())
}

fn passes_over_null(held: &mut Json, body: Json) -> Result<(), String> {
    let set = entries(body).into_iter().filter(|(_, own)| !own.is_null());
    merges(held, set.collect())
}

fn refuses_null(held: &mut Json, body: Json) -> Result<(), String> {
    match entries(body.clone()).values().any(Json::is_null) {
        true => Err("null is no value".to_owned()),
        false => merges(held, body),
    }
}

fn tidies(held: &mut Json, body: Json) -> Result<(), String> {
    merges(held, body)?;
    held["title"] = held["title"].as_str().map(str::to_lowercase).into();
    held["print"] = held["print"]
        .as_str()
        .unwrap_or("first")
        .to_lowercase()
        .into();
    held["pages"] = held["pages"].as_i64().unwrap_or(64).into();
    if let Json::Array(tags) = &mut held["tags"] {
        tags.sort_by_key(Json::to_string);
    }
    Ok(())
}

#[test]
fn zero_false_and_empty_are_sent_and_null_is_not() {
    let mut library = Library::new(Method::Patch, merges);
    let zeros = json!({"title": "", "pages": 0, "lent": false, "tags": [], "cover": {}});
    assert_eq!(library.settle(zeros.clone()), [named(&zeros)]);
    assert!(!library.terraform.plans_nothing(named(&json!({}))));

    let nulls = json!({"title": null, "pages": null, "lent": null, "tags": null, "cover": null});
    assert_eq!(library.settle(json!({})), [nulls]);
    assert_eq!(library.terraform.state("pages"), Json::Null);
}

#[test]
fn a_patch_that_merges_deeply_is_told_of_a_removal_inside_an_object() {
    let mut library = Library::new(Method::Patch, merges);
    library.settle(json!({"cover": {"cloth": "linen", "colour": "red"}}));
    assert_eq!(
        library.settle(json!({"cover": {"cloth": "linen"}})),
        [
            json!({"cover": {"cloth": "linen"}}),
            json!({"cover": {"cloth": "linen", "colour": null}}),
        ]
    );
}

#[test]
fn where_null_is_refused_or_passed_over_a_blank_clears() {
    for habit in [refuses_null, passes_over_null] {
        let mut library = Library::new(Method::Patch, habit);
        library.settle(json!({"title": "Seas", "tags": ["blue"]}));
        assert_eq!(
            library.settle(json!({})),
            [
                json!({"title": null, "tags": null}),
                json!({"title": "", "tags": []}),
            ]
        );
    }
}

#[test]
fn a_number_that_cannot_be_cleared_fails_and_does_not_become_zero() {
    let mut library = Library::new(Method::Patch, passes_over_null);
    library.settle(json!({"pages": 90}));
    assert_fails(library.terraform.apply(named(&json!({}))), "pages");
    assert_eq!(library.held("pages"), 90);
    assert_eq!(library.terraform.state("pages"), 90);
}

#[test]
fn an_ignored_change_fails_and_the_rest_of_the_update_is_kept() {
    let mut library = Library::new(Method::Patch, |held, mut body| {
        if !held.is_null() {
            body["title"] = held["title"].clone();
        }
        merges(held, body)
    });
    library.settle(json!({"title": "Seas", "pages": 1}));
    let wanted = named(&json!({"title": "Lakes", "pages": 2}));
    assert_fails(library.terraform.apply(wanted.clone()), "title");
    assert_eq!(library.terraform.state("title"), "Seas");
    assert_eq!(library.terraform.state("pages"), 2);
    assert!(!library.terraform.plans_nothing(wanted));
}

#[test]
fn the_servers_form_is_no_drift_and_a_change_from_it_is() {
    let config = json!({"title": "Seas", "tags": ["z", "a"]});
    for (patch, path, drifted) in [
        (json!({"title": "lakes"}), "title", json!("lakes")),
        (json!({"pages": 65}), "pages", json!(65)),
        (json!({"tags": ["a"]}), "tags", json!(["a"])),
    ] {
        let mut library = Library::new(Method::Patch, tidies);
        library.settle(config.clone());
        assert_eq!(library.terraform.warnings, [""; 0]);
        assert_eq!(library.terraform.state("title"), "Seas");
        assert_eq!(library.terraform.state("pages"), Json::Null);

        library.meddle(patch);
        assert_eq!(library.terraform.state(path), drifted);
        assert_eq!(library.settle(config.clone()).len(), 1);
        assert_eq!(library.held("title"), "seas");
        assert_eq!(library.held("pages"), 64);
        assert_eq!(library.held("tags"), json!(["a", "z"]));
    }
}

#[test]
fn a_new_order_is_drift_unless_it_changes_from_read_to_read() {
    let config = json!({"name": "atlas", "tags": ["a", "b", "c"]});
    let with = |tags: &str| {
        reply(
            200,
            json!({"name": "atlas", "tags": Vec::from_iter(tags.chars())}),
        )
    };
    for (later_reads, is_drift) in [(&["bca"][..], true), (&["bca", "bca", "cab", "cba"], false)] {
        let written = [reply(404, ""), with("abc"), with("abc")];
        let server = Server::script(
            written
                .into_iter()
                .chain(later_reads.iter().map(|own| with(own))),
        );
        let mut terraform = Terraform::loose(ATLAS, &server);
        terraform.apply(config.clone()).unwrap();
        assert_eq!(server.take().len(), 3);
        for _ in 0..2 {
            terraform.refresh().unwrap();
            assert_eq!(terraform.plans_nothing(config.clone()), !is_drift);
        }
    }
}

#[test]
fn private_state_holds_none_of_the_servers_values() {
    let mut library = Library::new(Method::Patch, tidies);
    library.settle(json!({"title": "Seas"}));
    let private = String::from_utf8_lossy(&library.terraform.instance.private);
    assert!(private.contains("title"), "{private}");
    assert!(!private.to_lowercase().contains("seas"), "{private}");
}

#[test]
fn what_an_import_finds_replaces_nothing_that_is_left_out_or_spelled_otherwise() {
    let mut library = Library::new(Method::Patch, tidies);
    library.settle(json!({"print": "Second"}));
    library.terraform.import("atlas").unwrap();
    library.terraform.refresh().unwrap();
    assert_eq!(library.terraform.state("print"), "second");

    let replaces = |print: Json| library.terraform.replaces(named(&json!({"print": print})));
    assert!(!replaces(Json::Null));
    assert!(!replaces("Second".into()));
    assert!(replaces("third".into()));
}

#[test]
fn a_put_keeps_what_others_set_and_drops_what_left_the_configuration() {
    let mut library = Library::new(Method::Put, replaces);
    library.settle(json!({"title": "Seas", "pages": 9, "cover": {"cloth": "linen"}}));
    library.meddle(json!({"shelf": "B2", "cover": {"stamp": 7}}));
    assert_eq!(
        library.settle(json!({"title": "Lakes", "cover": {"cloth": "silk"}})),
        [json!({"title": "Lakes", "shelf": "B2", "cover": {"cloth": "silk", "stamp": 7}})]
    );
}

#[test]
fn a_put_leaves_out_only_the_kept_fields_that_the_api_names_in_a_refusal() {
    let mut library = Library::new(Method::Put, |held, body| match body.get("loans") {
        Some(_) => Err("`loans` is read-only".to_owned()),
        None => replaces(held, body),
    });
    library.settle(json!({"title": "Seas"}));
    library.meddle(json!({"shelf": "B2", "loans": 3}));
    assert_eq!(library.settle(json!({"title": "Lakes"})).len(), 2);
    assert_eq!(library.held("shelf"), "B2");
    assert_eq!(library.terraform.warnings, [""; 0]);
}

#[test]
fn a_put_that_must_leave_out_all_kept_fields_says_so() {
    let mut library = Library::new(Method::Put, |held, body| match body.get("loans") {
        Some(_) => Err("the body is not valid".to_owned()),
        None => replaces(held, body),
    });
    library.settle(json!({"title": "Seas"}));
    library.meddle(json!({"shelf": "B2", "loans": 3}));
    library.settle(json!({"title": "Lakes"}));
    let warnings = library.terraform.warnings.concat();
    assert!(warnings.contains("only without loans, shelf"), "{warnings}");
}
