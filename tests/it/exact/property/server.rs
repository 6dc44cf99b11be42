//! A server in this process that keeps one object, in the way that its schema's habits say.

use std::sync::{Arc, Mutex};

use serde_json::{Value as Json, json};
use tfsmith_plugin::Result;
use tfsmith_rest::{Context, Encoding, JsonPath, Method, Platform, Request, Response};

use super::schema::{Field, Habit, Kind, Role, TAG};

/// A key that the schema lacks, and that another client sets.
pub const FOREIGN: &str = "foreign";

#[derive(Clone)]
pub struct Server {
    pub schema: &'static Kind,
    pub held: Arc<Mutex<Held>>,
}

#[derive(Default)]
pub struct Held {
    /// What clients have written. The server fills in and respells as it reads.
    pub written: Json,
    pub ignores_updates: bool,
    writes: u32,
}

impl Server {
    pub fn object(&self) -> Json {
        self.digest(&self.held.lock().unwrap().written)
    }

    /// The object that a request with this whole body leaves.
    pub fn digest(&self, body: &Json) -> Json {
        let mut object = stored(self.schema, Habit::Keeps, body);
        if let Some(foreign) = body.get(FOREIGN) {
            object[FOREIGN] = foreign.clone();
        }
        object
    }
}

impl Platform for Server {
    fn send(&self, _: &Context, request: Request) -> Result<Response> {
        let held = &mut *self.held.lock().unwrap();
        match (request.method, request.encoding) {
            (Method::Get, _) => {}
            (Method::Put | Method::Patch, _) if held.ignores_updates => {}
            (Method::Patch, encoding) => {
                merge(
                    &mut held.written,
                    &request.body,
                    encoding == Encoding::MergePatch,
                );
            }
            _ => held.written = request.body,
        }
        held.writes += u32::from(request.method != Method::Get);
        let mut reply = shown(self.schema, &self.digest(&held.written), held.writes);
        reply["id"] = json!(7);
        Ok(Response {
            status: 200,
            headers: Default::default(),
            body: reply.to_string().into(),
        })
    }

    fn mask_parameter(&self) -> &'static str {
        "mask"
    }
}

fn merge(target: &mut Json, patch: &Json, is_deep: bool) {
    for (key, change) in patch.as_object().unwrap() {
        match change {
            Json::Null => drop(target.as_object_mut().unwrap().remove(key)),
            Json::Object(_) if is_deep => {
                if !target[key].is_object() {
                    target[key] = json!({});
                }
                merge(&mut target[key], change, true);
            }
            _ => target[key] = change.clone(),
        }
    }
}

fn variant<'k>(variants: &'k [Field], object: &Json) -> &'k Kind {
    &variants
        .iter()
        .find(|own| object[TAG] == own.key)
        .unwrap()
        .kind
}

fn stored(kind: &Kind, habit: Habit, sent: &Json) -> Json {
    let respells = habit == Habit::Respells;
    match (kind, sent) {
        (Kind::Text, Json::String(text)) if respells => text.to_lowercase().into(),
        (Kind::List(item) | Kind::Set(item), Json::Array(items)) => {
            let mut items = Vec::from_iter(items.iter().map(|own| stored(item, habit, own)));
            match (kind, &**item) {
                (Kind::Set(_), _) => items.sort_by_key(Json::to_string),
                _ if !respells => {}
                (_, Kind::Object(fields)) => {
                    items.sort_by_key(|own| own.text(fields[0].key).to_owned())
                }
                (_, Kind::Whole | Kind::Number) => {
                    items.sort_by_key(|own| (own.as_f64().unwrap() * 4.0) as i64)
                }
                (_, Kind::Text | Kind::Flag) => items.sort_by_key(Json::to_string),
                _ => {}
            }
            items.into()
        }
        (Kind::Map(entry), Json::Object(entries)) => {
            let mut map: Json = (entries
                .iter()
                .map(|(key, own)| (key, stored(entry, habit, own))))
            .collect();
            if respells {
                map["added"] = filled(entry);
            }
            map
        }
        (Kind::Json, Json::Object(_)) if respells => {
            let mut json = sent.clone();
            json["added"] = json!(true);
            json
        }
        (Kind::Object(fields), _) => {
            let member = |field: &Field| match (&sent[field.key], field.habit) {
                _ if field.role == Role::Output => None,
                (Json::Null, Habit::FillsIn) if field.role != Role::Secret => Some((
                    field.key,
                    stored(&field.kind, Habit::Keeps, &filled(&field.kind)),
                )),
                (Json::Null, _) => None,
                (zero, Habit::LeavesOutZero) if zero.is_empty() && !holds_fields(&field.kind) => {
                    None
                }
                (json, habit) => Some((field.key, stored(&field.kind, habit, json))),
            };
            fields.iter().filter_map(member).collect()
        }
        (Kind::Union(variants), _) => {
            let mut object = stored(variant(variants, sent), habit, sent);
            object[TAG] = sent[TAG].clone();
            object
        }
        _ => sent.clone(),
    }
}

fn holds_fields(kind: &Kind) -> bool {
    matches!(kind, Kind::Object(_) | Kind::Union(_))
}

/// The server's own value, which no configuration has.
fn filled(kind: &Kind) -> Json {
    match kind {
        Kind::Text => json!("filled"),
        Kind::Whole | Kind::Number => json!(50),
        Kind::Flag => json!(false),
        Kind::Json => json!({"filled": 1}),
        Kind::List(item) | Kind::Set(item) => json!([filled(item)]),
        Kind::Map(entry) => json!({"filled": filled(entry)}),
        Kind::Object(fields) => {
            let required = fields.iter().filter(|own| own.role == Role::Required);
            (fields[..1].iter().chain(required))
                .map(|own| (own.key, filled(&own.kind)))
                .collect()
        }
        Kind::Union(variants) => {
            let mut object = filled(&variants[0].kind);
            object[TAG] = variants[0].key.into();
            object
        }
    }
}

/// A reply has outputs, of which the numbers change with each write, and no secrets.
fn shown(kind: &Kind, held: &Json, writes: u32) -> Json {
    let mut reply = held.clone();
    match (kind, &mut reply) {
        (Kind::List(inner) | Kind::Set(inner), Json::Array(items)) => {
            items
                .iter_mut()
                .for_each(|own| *own = shown(inner, own, writes));
        }
        (Kind::Map(inner), Json::Object(entries)) => {
            entries
                .values_mut()
                .for_each(|own| *own = shown(inner, own, writes));
        }
        (Kind::Object(fields), Json::Object(entries)) => {
            for field in fields {
                let value = match (field.role, &field.kind) {
                    (Role::Secret, _) => Json::Null,
                    (Role::Output, Kind::Whole) => writes.into(),
                    (Role::Output, kind) => filled(kind),
                    (_, kind) => shown(kind, &held[field.key], writes),
                };
                entries.remove(field.key);
                entries.extend(
                    (!value.is_null() || field.nullable).then(|| (field.key.to_owned(), value)),
                );
            }
        }
        (Kind::Union(variants), Json::Object(_)) => {
            return shown(variant(variants, held), held, writes);
        }
        _ => {}
    }
    reply
}
