//! The JSON Schema of every file that `load` reads, from the declarations that it reads them by.

use serde_json::{Map, Value as Json, json};

use super::product::{Product, Shape};
use super::resource::Resource;
use super::upstream::Upstream;
use super::vocabulary::{Decode, Form, Vocabulary};

/// What a project calls its copy, which lies in its folder of products.
pub(crate) const SCHEMA_FILE: &str = "definitions.schema.json";
/// Tells a copy, of whichever release, from another file of that name.
pub(crate) const SCHEMA_TITLE: &str =
    "A tfsmith product, resource, terraform.yaml or upstream.yaml";

pub(crate) fn json_schema() -> String {
    let mut definitions: Map<_, _> = (vocabularies().into_iter())
        .map(|vocabulary| (slug(vocabulary), record(vocabulary)))
        .collect();

    let by_name = |description, target| json!({"description": description, "additionalProperties": reference(target)});
    let add = json!({
        "description": "The definitions lack it, and these keys define it.",
        "type": ["boolean", "null"],
    });
    let remove = json!({
        "description": "Keys to take out before the others apply, as dotted paths such as `validation.max`.",
        "type": ["array", "null"],
        "items": {"type": "string"},
    });
    let fields = by_name("Keys to lay over fields, by dotted path.", "field-override");
    let [add, remove, fields] = [("add", &add), ("remove", &remove), ("fields", &fields)];
    for (name, base, more) in [
        ("product-override", "product", &[remove][..]),
        ("resource-override", "resource", &[add, remove, fields]),
        ("shape-override", "field", &[remove, fields]),
        ("field-override", "field", &[add, remove]),
    ] {
        let keys = definitions[base]["properties"]
            .as_object()
            .into_iter()
            .flat_map(Map::keys);
        let same = |key: &String| (key.clone(), reference(&format!("{base}/properties/{key}")));
        let more = (more.iter()).map(|&(key, schema)| (key.to_owned(), schema.clone()));
        let properties: Map<_, _> = keys.map(same).chain(more).collect();
        definitions.insert(name.into(), closed(properties));
    }
    let terraform = closed(json!({
        "product": reference("product-override"),
        "resources": by_name("Keys to lay over resources, by name.", "resource-override"),
        "shapes": by_name("Keys to lay over every use of a shape, by name.", "shape-override"),
    }));

    let root = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": SCHEMA_TITLE,
        "if": {"required": ["name"]},
        "then": {
            "if": {"required": ["versions"]},
            "then": schema(Product::FORM),
            "else": schema(Resource::FORM),
        },
        "else": {"anyOf": [terraform, schema(Upstream::FORM), schema(Shape::FORM)]},
        "definitions": definitions,
    });
    format!("{root:#}\n")
}

/// Every kind of mapping, each before those that it holds.
pub(super) fn vocabularies() -> Vec<&'static Vocabulary> {
    fn visit(form: Form, found: &mut Vec<&'static Vocabulary>) {
        match form {
            Form::Switch(inner) | Form::List(inner) | Form::Map(inner) => visit(*inner, found),
            Form::Record(get) if !found.iter().any(|known| std::ptr::eq(*known, get())) => {
                found.push(get());
                get().keys.iter().for_each(|key| visit(key.form, found));
            }
            _ => {}
        }
    }
    let mut found = Vec::new();
    for root in [Product::FORM, Resource::FORM, Upstream::FORM] {
        visit(root, &mut found);
    }
    found
}

/// Also the anchor of the vocabulary's heading in the reference.
pub(super) fn slug(vocabulary: &Vocabulary) -> String {
    vocabulary
        .name
        .to_lowercase()
        .replace(' ', "-")
        .replace('.', "")
}

// No key is required, since an override gives only those that it changes.
fn record(vocabulary: &Vocabulary) -> Json {
    let keys = vocabulary.keys.iter().map(|key| {
        let mut schema = schema(key.form);
        schema["description"] = key.description.trim().into();
        (key.name().to_owned(), schema)
    });
    let no_effect = vocabulary.no_effect.iter();
    let no_effect = no_effect.map(|key| ((*key).to_owned(), json!({"description": "No effect."})));
    closed(keys.chain(no_effect).collect::<Map<_, _>>())
}

// A key with no value is an absent key, so null is allowed throughout.
fn schema(form: Form) -> Json {
    match form {
        Form::Any => json!({}),
        Form::Boolean => json!({"type": ["boolean", "null"]}),
        Form::Integer => json!({"type": ["integer", "null"], "minimum": 0}),
        Form::Number => json!({"type": ["number", "null"]}),
        Form::Text => json!({"type": ["string", "number", "boolean", "null"]}),
        Form::Hooks => json!({"type": ["string", "array", "null"], "items": {"type": "string"}}),
        Form::Choice(words) => {
            json!({"enum": words.iter().map(Some).chain([None]).collect::<Vec<_>>()})
        }
        Form::Switch(options) => json!({"anyOf": [{"type": "boolean"}, schema(*options)]}),
        Form::List(item) => json!({"type": ["array", "null"], "items": schema(*item)}),
        Form::Map(value) => {
            json!({"type": ["object", "null"], "additionalProperties": schema(*value)})
        }
        Form::Record(get) => reference(&slug(get())),
    }
}

fn closed(properties: impl Into<Json>) -> Json {
    json!({"type": ["object", "null"], "additionalProperties": false, "properties": properties.into()})
}

fn reference(name: &str) -> Json {
    json!({"$ref": format!("#/definitions/{name}")})
}
