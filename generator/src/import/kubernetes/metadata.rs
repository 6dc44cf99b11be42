//! The metadata of an object, and of one that another holds.

use serde_json::json;

use super::leaves;
use super::sources::Kind;
use super::structure::Structure;
use crate::definition::{Field, FieldType, Flag, Shape};
use crate::import::earlier::parse;
use crate::import::records::{given, hook};

pub(super) const SHAPE: &str = "Metadata";

/// What every imported kind has as its `metadata`.
pub(super) fn shape() -> Shape {
    parse(include_str!("metadata.yaml"))
}

pub(super) fn of_object(kind: &Kind, root: &Structure) -> Field {
    let mut field = Field {
        name: "metadata".to_owned().into(),
        shape: given(SHAPE),
        ..Field::default()
    };
    if !kind.is_namespaced {
        field
            .arguments
            .insert("namespaced".to_owned(), false.into());
    }
    if let Some(checks) = name_checks(kind, root) {
        field.arguments.insert("name_checks".to_owned(), checks);
    }
    field
}

/// Each of the server's own kinds has a rule of its own for names, and a CRD may add to the usual one.
fn name_checks(kind: &Kind, root: &Structure) -> Option<serde_json::Value> {
    if kind.is_built_in {
        return Some(json!({ "function": "path_segment" }));
    }
    let metadata = Structure::of(root.shape.properties.get("metadata")?);
    let name = Structure::of(metadata.shape.properties.get("name")?);
    let mut checks = leaves::of_argument(&name, &mut Vec::new())?.validation?;
    if checks.regex.is_none() {
        checks.function = hook(Some("dns_subdomain"));
    }
    serde_json::to_value(checks).ok()
}

/// The part of an object's metadata that its holder can give it.
pub(super) fn of_template(is_output: bool) -> Field {
    let members = [
        ("name", FieldType::String, "The object's name."),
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
    Field {
        properties: members
            .map(|(name, kind, text)| member(name, Field::of(kind), text, is_output))
            .into(),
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
