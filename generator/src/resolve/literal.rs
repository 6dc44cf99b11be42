//! Default values and messages.

use serde_json::{Map, Value as Json, json};

use super::context::Context;
use super::keys::{presence, text};
use crate::definition as def;
use crate::diagnostic::Span;
use crate::ir::{Field, Kind, Layer, Leaf, Literal, Presence};
use crate::model::api::OTHER_FIELDS;

pub(super) fn default_value(
    cx: &mut Context,
    definition: &def::Field,
    kind: &Kind,
) -> Option<Literal> {
    let default = definition.default_value.as_ref()?;
    let name = &definition.name;
    let (literal, wanted) = match (kind, &default.value) {
        (Kind::Value { ty: Leaf::Bool }, value) => {
            (value.as_bool().map(Literal::Bool), "`true` or `false`")
        }
        (Kind::Value { ty: Leaf::Int }, value) => {
            (value.as_i64().map(Literal::Int), "a whole number")
        }
        (Kind::Value { ty: Leaf::Float }, value) => (
            value
                .as_f64()
                .map(|number| Literal::Float(fraction(cx, number, default.span))),
            "a number",
        ),
        (
            Kind::Value {
                ty: Leaf::String | Leaf::Json | Leaf::Enum(_),
            },
            value,
        ) => (
            value
                .as_str()
                .map(|text| Literal::String(unescaped(cx, text))),
            "text, in quotes",
        ),
        (_, value) if cx.conventions.is_exact() => (
            attribute_value(kind, value).map(Literal::Json),
            "what the API would take for the field",
        ),
        _ => {
            cx.diagnostics
                .error(default.span, format!("`{name}` cannot have a default"))
                .help("only text, numbers and booleans can; for what the API fills in, use `default_from_api`");
            return None;
        }
    };
    if literal.is_none() {
        cx.diagnostics
            .error(
                default.span,
                format!("the default of `{name}` is of the wrong type"),
            )
            .help(format!("it must be {wanted}"));
    }
    if let (
        Kind::Value {
            ty: Leaf::Enum(values),
        },
        Json::String(value),
    ) = (kind, &default.value)
        && !value.is_empty()
        && !values.contains(value)
    {
        cx.diagnostics
            .error(
                default.span,
                format!("the default `{value}` is not a value of `{name}`"),
            )
            .suggest(value, values)
            .help(format!("its values are {}", values.join(", ")));
    }
    literal
}

/// What a plan shows for a field that an apply leaves to the server.
pub(super) fn planned_server_default(
    cx: &Context,
    definition: &def::Field,
    kind: &Kind,
) -> Option<Literal> {
    let default = &definition.server_default.as_ref()?.value;
    let is_left_open = matches!(
        presence(definition),
        Presence::Optional | Presence::OptionalComputed
    ) && definition.default_value.is_none()
        && definition.variant.is_none();
    let is_any_value = *default == true && !matches!(kind, Kind::Value { ty: Leaf::Bool });
    if !cx.conventions.applies || !is_left_open || is_any_value {
        return None;
    }
    Some(match (attribute_value(kind, default)?, kind) {
        (Json::String(text), _) => Literal::String(text),
        (Json::Bool(flag), _) => Literal::Bool(flag),
        (Json::Number(number), Kind::Value { ty: Leaf::Int }) => Literal::Int(number.as_i64()?),
        (Json::Number(number), _) => Literal::Float(number.as_f64()?),
        (collection, _) => Literal::Json(collection),
    })
}

/// The API's JSON for a field as the value of its attribute, unless it does not fit.
fn attribute_value(kind: &Kind, json: &Json) -> Option<Json> {
    match kind {
        Kind::Value { ty } => leaf_value(ty, json),
        Kind::List { item, .. } => within(&[Layer::List], json, &|own| leaf_value(item, own)),
        Kind::Object { fields } => Some(json!([members(fields, json)?])),
        Kind::Objects { fields, .. } => within(&[Layer::List], json, &|own| members(fields, own)),
        Kind::Keyed { fields, .. } => {
            let (key, fields) = fields.split_first()?;
            let mut entries = Vec::from_iter(json.as_object()?);
            entries.sort_by_key(|(name, _)| *name);
            let block = |(name, own): (&String, _)| {
                let mut block = members(fields, own)?;
                block[&key.name] = json!(name);
                Some(block)
            };
            entries.into_iter().map(block).collect()
        }
        Kind::Nested {
            layers,
            leaf,
            fields,
            ..
        } => within(layers, json, &|own| match leaf {
            Some(leaf) => leaf_value(leaf, own),
            None => members(fields, own),
        }),
        Kind::Inline { .. } => None,
    }
}

fn within(layers: &[Layer], json: &Json, core: &dyn Fn(&Json) -> Option<Json>) -> Option<Json> {
    match (layers, json) {
        ([], _) => core(json),
        ([Layer::Map, rest @ ..], Json::Object(entries)) => (entries
            .iter()
            .map(|(key, own)| Some((key, within(rest, own, core)?))))
        .collect(),
        ([Layer::List | Layer::Set, rest @ ..], Json::Array(items)) => {
            items.iter().map(|own| within(rest, own, core)).collect()
        }
        _ => None,
    }
}

fn members(fields: &[Field], json: &Json) -> Option<Json> {
    let mut others = json.as_object()?.clone();
    others.retain(|key, _| fields.iter().all(|own| own.json_name != *key));
    let others = Some(others).filter(|own| !Map::is_empty(own));
    let member = |field: &Field| {
        let given = match field.json_name.as_str() {
            OTHER_FIELDS => &others.clone().into(),
            key => &json[key],
        };
        let value = match given {
            Json::Null => Json::Null,
            given => attribute_value(&field.kind, given)?,
        };
        Some((field.name.clone(), value))
    };
    fields.iter().map(member).collect()
}

fn leaf_value(leaf: &Leaf, json: &Json) -> Option<Json> {
    let fits = match (leaf, json) {
        (Leaf::Json, _) | (Leaf::String | Leaf::Enum(_), Json::Number(_)) => {
            return Some(json.to_string().into());
        }
        (Leaf::String | Leaf::Enum(_), _) => json.is_string(),
        (Leaf::Int, _) => json.is_i64(),
        (Leaf::Float, _) => json.is_number(),
        (Leaf::Bool, _) => json.is_boolean(),
        (Leaf::Map, _) => json.as_object()?.values().all(Json::is_string),
    };
    fits.then(|| json.clone())
}

pub(super) fn message(cx: &Context, key: &def::Text) -> Option<String> {
    text(key).map(|message| unescaped(cx, message.trim()))
}

/// Magic Modules pastes such text between Go's quotes, whose usual escapes are JSON's.
fn unescaped(cx: &Context, text: &str) -> String {
    let quoted = if text.starts_with('"') {
        text.to_owned()
    } else {
        format!("\"{text}\"")
    };
    let unescaped = cx
        .conventions
        .go_escapes
        .then(|| serde_json::from_str(&quoted).ok());
    unescaped.flatten().unwrap_or_else(|| text.to_owned())
}

fn fraction(cx: &mut Context, number: f64, span: Span) -> f64 {
    let rounded = format!("{number:.1}").parse().unwrap_or(number);
    if !cx.conventions.rounded_defaults || rounded == number {
        return number;
    }
    cx.diagnostics.warning(
        span,
        format!("this default becomes {rounded:?}, as it does in the official provider"),
    );
    rounded
}
