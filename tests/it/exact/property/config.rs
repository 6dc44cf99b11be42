//! Random configurations, and the JSON that each stands for.

use fastrand::Rng;
use serde_json::{Value as Json, json};

use super::schema::{Field, Kind, Role, TAG};

/// An object as a user would write it, with each attribute there.
pub fn object(rng: &mut Rng, fields: &[Field]) -> Json {
    let attribute = |field: &Field| {
        let is_set =
            field.role == Role::Required || (field.role != Role::Output && rng.u8(..3) > 0);
        (
            field.name,
            if is_set {
                value(rng, &field.kind)
            } else {
                Json::Null
            },
        )
    };
    fields.iter().map(attribute).collect()
}

fn value(rng: &mut Rng, kind: &Kind) -> Json {
    let count = rng.usize(..4);
    let choices = match kind {
        Kind::Text => json!(["", "Alpha", "beta", "Gamma"]),
        Kind::Whole => json!([0, 1, 2, -3]),
        Kind::Number => json!([0, 0.5, 2, -1.25]),
        Kind::Flag => json!([true, false, true, false]),
        Kind::Json => json!([
            "{}",
            r#"{"a":1}"#,
            r#"{"a":{"b":[2,1]},"c":false}"#,
            r#"{"c":"X"}"#
        ]),
        Kind::List(item) => return (0..count).map(|_| value(rng, item)).collect(),
        Kind::Set(member) => {
            let mut members = Vec::from_iter((0..count).map(|_| value(rng, member)));
            members.sort_by_key(Json::to_string);
            members.dedup();
            return members.into();
        }
        Kind::Map(entry) => {
            let keys = ["a.b", "0", "C"].into_iter().take(count);
            return keys.map(|key| (key, value(rng, entry))).collect();
        }
        Kind::Object(fields) => return object(rng, fields),
        Kind::Union(variants) => {
            let chosen = rng.usize(..variants.len());
            let variant = |(index, own): (usize, &Field)| {
                (
                    own.name,
                    if index == chosen {
                        value(rng, &own.kind)
                    } else {
                        Json::Null
                    },
                )
            };
            return variants.iter().enumerate().map(variant).collect();
        }
    };
    choices[count].clone()
}

/// A configuration in which some attributes are as they were, and others are drawn anew.
pub fn changed(rng: &mut Rng, fields: &[Field], config: &Json) -> Json {
    let mut next = object(rng, fields);
    for field in fields {
        let old = &config[field.name];
        next[field.name] = match (&field.kind, old, rng.u8(..3)) {
            (.., 0) => continue,
            (Kind::Object(inner), Json::Object(_), 1) => changed(rng, inner, old),
            (Kind::List(item), Json::Array(items), 1) => {
                let mut items = items.clone();
                items.insert(rng.usize(..=items.len()), value(rng, item));
                items.into()
            }
            _ => old.clone(),
        };
    }
    next
}

/// What a configured value is in a request.
pub fn encoded(kind: &Kind, value: &Json) -> Json {
    match (kind, value) {
        (Kind::Json, Json::String(text)) => serde_json::from_str(text).unwrap(),
        (Kind::List(item) | Kind::Set(item), Json::Array(items)) => {
            items.iter().map(|own| encoded(item, own)).collect()
        }
        (Kind::Map(entry), Json::Object(entries)) => {
            (entries.iter().map(|(key, own)| (key, encoded(entry, own)))).collect()
        }
        (Kind::Object(fields), Json::Object(_)) => {
            let set = fields.iter().filter(|own| !value[own.name].is_null());
            set.map(|own| (own.key, encoded(&own.kind, &value[own.name])))
                .collect()
        }
        (Kind::Union(variants), Json::Object(_)) => {
            let variant = variants
                .iter()
                .find(|own| !value[own.name].is_null())
                .unwrap();
            let mut object = encoded(&variant.kind, &value[variant.name]);
            object[TAG] = variant.key.into();
            object
        }
        _ => value.clone(),
    }
}

/// The pointer to each configured value that an update sends and a read returns, with a value for
/// it that no configuration has.
pub fn other_values(kind: &Kind, value: &Json, pointer: &str) -> Vec<(String, Json)> {
    let below = |kind, step: &str, own| other_values(kind, own, &format!("{pointer}/{step}"));
    let other = match (kind, value) {
        (_, Json::Null) => return Vec::new(),
        (Kind::List(item) | Kind::Set(item), Json::Array(items)) => {
            let items = items.iter().enumerate();
            return items
                .flat_map(|(index, own)| below(item, &index.to_string(), own))
                .collect();
        }
        (Kind::Map(entry), Json::Object(entries)) => {
            return entries
                .iter()
                .flat_map(|(key, own)| below(entry, key, own))
                .collect();
        }
        (Kind::Object(fields) | Kind::Union(fields), _) => {
            let open = fields
                .iter()
                .filter(|own| matches!(own.role, Role::Optional | Role::Required));
            return open
                .flat_map(|own| below(&own.kind, own.name, &value[own.name]))
                .collect();
        }
        (Kind::Flag, _) => json!(value == false),
        (Kind::Json, _) => json!(r#"{"a":"other","c":"other"}"#),
        (Kind::Text, _) => json!("other"),
        _ => json!(99),
    };
    vec![(pointer.to_owned(), other)]
}
