//! Exact typing against servers with habits.

mod clearing;
mod keeping;
mod settling;
mod unions;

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

/// The refusal that has the status 409, and not 422.
const CONFLICT: &str = "a constraint was violated";

/// A server with one object, and Terraform before it.
struct Library {
    terraform: Terraform,
    server: Server,
    held: Arc<Mutex<Json>>,
}

impl Library {
    fn new(update: Method, habit: Habit) -> Self {
        Self::of(ATLAS, update, habit)
    }

    fn of(mut resource: RestResource, update: Method, habit: Habit) -> Self {
        let held = Arc::new(Mutex::new(Json::Null));
        let shared = Arc::clone(&held);
        let server = Server::start(move |call| answer(&mut shared.lock().unwrap(), call, habit));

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

    /// Imports an object that another client made.
    fn adopt(&mut self, attributes: &Json) {
        *self.held.lock().unwrap() = named(attributes);
        self.terraform.import("atlas").unwrap();
        self.terraform.refresh().unwrap();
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
            Err(message) if message == CONFLICT => reply(409, json!({"message": message})),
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

fn takes_only_a_create(held: &mut Json, body: Json) -> Result<(), String> {
    if held.is_null() {
        *held = body;
    }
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

fn cannot_store_null(held: &mut Json, body: Json) -> Result<(), String> {
    refuses_null(held, body).map_err(|_| CONFLICT.to_owned())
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
