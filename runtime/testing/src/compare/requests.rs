//! Where the requests of two providers differ.

use http::Method;
use serde_json::Value as Json;
use tfsmith_model::Value;
use tfsmith_model::comparison::{Harm, Pair};

use super::judge::Judge;
use crate::Request;

impl Judge {
    /// Writes must agree, in order. Ours may read less than the other, but nothing else.
    pub fn requests(&mut self, harm: Harm, requests: Pair<&[Request]>) {
        let writes = requests.map(|own| {
            let writes = own.iter().filter(|request| request.writes);
            let mut writes =
                Vec::from_iter(writes.map(|write| (write, content(write, self.is_exact))));
            // How often a write is tried again is no difference.
            writes.dedup_by(|(later, again), (first, content)| {
                first.status >= 400 && line(first) == line(later) && again == content
            });
            writes
        });
        let lines = |only_deletes: bool| {
            writes.as_ref().map(|own| {
                let writes = own.iter().map(|(write, _)| *write);
                let writes = writes.filter(|write| !only_deletes || write.method == Method::DELETE);
                format!("[{}]", Vec::from_iter(writes.map(line)).join(", "))
            })
        };
        let (all, deletes) = (lines(false), lines(true));
        if all.ours != all.other {
            let harm = if deletes.ours == deletes.other {
                harm
            } else {
                Harm::Delete
            };
            self.texts(harm, "requests", all);
        } else {
            for ((_, ours), (_, other)) in writes.ours.iter().zip(&writes.other) {
                self.parts(harm, "request", Pair { ours, other });
            }
        }
        self.reads(requests);
    }

    fn reads(&mut self, requests: Pair<&[Request]>) {
        let content = |read| content(read, false);
        for read in requests.ours.iter().filter(|request| !request.writes) {
            let alike = requests.other.iter().filter(|own| line(own) == line(read));
            let (ours, alike) = (content(read), Vec::from_iter(alike.map(content)));
            match alike.first() {
                _ if alike.contains(&ours) => {}
                Some(other) => self.parts(Harm::Read, "read", Pair { ours: &ours, other }),
                None => {
                    let (ours, other) = (line(read), "no such read".to_owned());
                    self.texts(Harm::Read, "read", Pair { ours, other });
                }
            }
        }
    }
}

fn line(request: &Request) -> String {
    format!("{} {}", request.method, request.path)
}

/// What a request means to an API, beside its method and its path.
fn content(request: &Request, is_exact: bool) -> Value {
    let is_mask = |key: &str| key.to_lowercase().ends_with("mask");
    let query = request.query.iter().map(|(key, _)| {
        let values = request.query.iter().filter(|(own, _)| own == key);
        let mut values = Vec::from_iter(values.map(|(_, text)| text.as_str()));
        if is_mask(key) {
            values = values.iter().flat_map(|text| text.split(',')).collect();
            values.sort_unstable();
            values.dedup();
        }
        (key, Value::from(values.join(",")))
    });
    let headers = (request.headers.iter())
        .filter(|(name, _)| name.as_str().starts_with("x-"))
        .map(|(name, text)| (name.as_str(), String::from_utf8_lossy(text.as_bytes())))
        .map(|(name, text)| (name, Value::from(&*text)));
    let is_merged =
        request.method == Method::PATCH && !request.query.iter().any(|(key, _)| is_mask(key));
    let body = match &request.body {
        Json::Null => Value::map::<String>([]),
        json => body(json, is_merged, is_exact),
    };
    Value::map([
        ("query", Value::map(query)),
        ("header", Value::map(headers)),
        ("body", body),
    ])
}

/// Null and `[]` say nothing, except in an object that is merged, where they clear a field.
/// With exact typing they always count.
fn body(json: &Json, is_merged: bool, is_exact: bool) -> Value {
    match json {
        Json::Null if is_merged => "(cleared)".into(),
        Json::Null if is_exact => "(null)".into(),
        Json::Array(items) => {
            Value::List(items.iter().map(|own| body(own, false, is_exact)).collect())
        }
        Json::Object(members) => {
            let members =
                (members.iter()).map(|(name, own)| (name, body(own, is_merged, is_exact)));
            let says_nothing = |own: &Value| own.is_null() || *own == Value::List(Vec::new());
            Value::map(members.filter(|(_, own)| is_merged || is_exact || !says_nothing(own)))
        }
        primitive => primitive.clone().into(),
    }
}
