//! The metadata of an object, and of one that another holds.

use serde_json::{Value as Json, json};

use super::leaves;
use super::sources::Kind;
use super::structure::Structure;
use crate::definition::{Field, FieldType, Flag, Shape};
use crate::import::earlier::parse;
use crate::import::records::given;
use crate::import::schema;

pub(super) const SHAPE: &str = "Metadata";
const LONGEST_NAME: u64 = 253;

/// What every imported kind has as its `metadata`.
pub(super) fn shape() -> Shape {
    parse(include_str!("metadata.yaml"))
}

pub(super) fn of_object(kind: &Kind, root: &Structure) -> Field {
    let name = name_in(root).unwrap_or_default();
    // Each of the server's own kinds has its own rule for names, and a CRD may narrow the usual one.
    let rule = match leaves::pattern(&name, &mut Vec::new()) {
        Some(pattern) => Some(format!("matches_regex({pattern:?})")),
        None => kind.is_built_in.then(|| "path_segment".to_owned()),
    };
    let arguments = [
        ("namespaced", (!kind.is_namespaced).then_some(json!(false))),
        ("name_rule", rule.map(Json::from)),
        (
            "name_length",
            name.limits
                .max_length
                .filter(|own| *own < LONGEST_NAME)
                .map(Json::from),
        ),
    ];
    let given_ones = arguments
        .into_iter()
        .filter_map(|(name, value)| Some((name.to_owned(), value?)));
    Field {
        name: "metadata".to_owned().into(),
        shape: given(SHAPE),
        arguments: given_ones.collect(),
        ..Field::default()
    }
}

fn name_in<'d>(root: &Structure<'d>) -> Option<schema::Shape<'d>> {
    let metadata = root.shape.properties.get("metadata")?.structure();
    Some(metadata.properties.get("name")?.structure())
}

/// The part of an object's metadata that its holder can give it.
pub(super) fn of_template(is_output: bool) -> Field {
    let members = [
        ("name", FieldType::String, "The object's name."),
        (
            "generateName",
            FieldType::String,
            "A prefix, which gets a random ending to name the object.",
        ),
        (
            "namespace",
            FieldType::String,
            "The namespace that holds the object.",
        ),
        (
            "labels",
            FieldType::KeyValuePairs,
            "Short values by which selectors find the object.",
        ),
        (
            "annotations",
            FieldType::KeyValuePairs,
            "Notes on the object for tools and people.",
        ),
    ];
    let finalizers = Field {
        item_type: Some(Box::new(Field::of(FieldType::String))),
        ..Field::of(FieldType::Array)
    };
    let mut properties =
        Vec::from(members.map(|(name, kind, text)| member(name, Field::of(kind), text, is_output)));
    let text = "Marks that a controller must take away before the object can go.";
    properties.push(member("finalizers", finalizers, text, is_output));
    Field {
        properties,
        ..Field::of(FieldType::NestedObject)
    }
}

/// Adds what an embedded resource has without its schema saying so.
pub(super) fn embed(properties: &mut Vec<Field>, is_output: bool) {
    let metadata = member(
        "metadata",
        of_template(is_output),
        "The object's metadata.",
        is_output,
    );
    properties.insert(0, metadata);
    for (name, text) in [
        ("kind", "The object's kind."),
        ("apiVersion", "The object's group and version."),
    ] {
        if properties.iter().all(|own| own.json_name() != name) {
            properties.insert(
                0,
                Field {
                    required: Flag::when(!is_output),
                    ..member(name, Field::of(FieldType::String), text, is_output)
                },
            );
        }
    }
}

fn member(name: &str, typed: Field, description: &str, is_output: bool) -> Field {
    Field {
        name: name.to_owned().into(),
        description: description.to_owned(),
        output: Flag::when(is_output),
        ..typed
    }
}
