//! The fields of a body.

use super::text;
use crate::definition::{self, FieldType, Format, Version};
use crate::ir::api::{Field, Fields, Type, variant_key};
use crate::model::path;
use crate::resolve::keys;
use crate::resolve::names::snake_case;

/// Whether a version of the API has the field.
pub(super) fn is_in(field: &definition::Field, version: Version) -> bool {
    (field.min_version.as_ref()).is_none_or(|least| least.value <= version)
        && (field.exact_version.as_ref()).is_none_or(|only| only.value == version)
}

fn is_in_body(field: &definition::Field) -> bool {
    !field.url_param_only.is_true() && !field.client_side.is_true()
}

pub(super) fn json_name(field: &definition::Field) -> String {
    text(&field.api_name).unwrap_or_else(|| field.name.to_string())
}

pub(super) fn of<'a>(
    declared: impl IntoIterator<Item = &'a definition::Field>,
    version: Version,
) -> Fields {
    let mut fields = Fields::new();
    for definition in declared {
        if is_in(definition, version) && definition.has_own_fields() {
            add_variant(&mut fields, definition, version);
        } else if is_in(definition, version) && is_in_body(definition) {
            let field = field(definition, version);
            // Two declarations of one JSON field leave open which of them it follows.
            (fields.entry(json_name(definition)))
                .and_modify(|first| {
                    first.opaque = true;
                    first.output &= field.output;
                    first.hidden &= field.hidden;
                    first.immutable &= field.immutable;
                })
                .or_insert(field);
        }
    }
    fields
}

/// A variant's tag and fields are those of the enclosing object.
fn add_variant(fields: &mut Fields, definition: &definition::Field, version: Version) {
    let mut own = of(&definition.properties, version);
    for (key, tag) in &definition.tag {
        let mut field = Field::from(Type::Any);
        (field.required, field.tag) = (true, Some(tag.clone()));
        own.insert(key.clone(), field);
    }
    let mut variant = Field::from(Type::Object(own));
    variant.output = definition.output.is_true();
    variant.is_variant = true;
    fields.insert(variant_key(&json_name(definition)), variant);
}

fn field(definition: &definition::Field, version: Version) -> Field {
    let declared = definition.r#type.as_ref().map(|ty| ty.value);
    let output = definition.output.is_true() || declared == Some(FieldType::Fingerprint);
    let optional = [
        definition.default_from_api,
        definition.flatten_object,
        definition.exclude,
        definition.ignore_write,
    ];
    let hiding = [definition.input_only, definition.write_only_legacy];
    let mut field = Field::from(type_of(definition, version));
    field.required = definition.required.is_true() && !optional.iter().any(|flag| flag.is_true());
    field.output = output;
    field.update_only = definition.update_only.is_true();
    field.sent_in_update = definition.sent_in_update.is_true();
    field.immutable = definition.immutable.is_true() && definition.update_url.is_none();
    field.create_only =
        field.immutable && definition.create_only.is_true() && !field.sent_in_update;
    // One that reads are known to give is not stable, as it may change.
    field.shown_once = definition.shown_once.is_true() && definition.stable.is_true();
    field.hidden = field.shown_once || (!output && hiding.iter().any(|flag| flag.is_true()));
    field.opaque = !definition.custom_expand.is_empty() || !definition.custom_flatten.is_empty();
    field.default = definition
        .server_default
        .as_ref()
        .map(|value| value.value.clone());
    field
}

/// The type of a field, an array's item or a map's value.
fn type_of(definition: &definition::Field, version: Version) -> Type {
    let format = definition.format.map(|own| own.value);
    match keys::type_of(definition) {
        FieldType::String | FieldType::Enum if format.is_some_and(|own| own != Format::Int64) => {
            Type::Any
        }
        FieldType::String | FieldType::Fingerprint | FieldType::ResourceRef => Type::String,
        FieldType::Time => Type::Time,
        FieldType::Integer if format == Some(Format::Int64) => Type::Int64,
        FieldType::Integer => Type::Integer,
        FieldType::Double => Type::Number,
        FieldType::Boolean => Type::Boolean,
        FieldType::Json => Type::Any,
        FieldType::Enum => {
            // A default need not be among the values that a user may write.
            let default = definition
                .default_value
                .iter()
                .filter_map(|value| value.as_str());
            let mut values: Vec<_> = definition
                .enum_values
                .iter()
                .map(|v| v.to_string())
                .collect();
            let unlisted = default.filter(|default| !values.iter().any(|value| value == default));
            values.extend(Vec::from_iter(unlisted.map(str::to_owned)));
            if values.is_empty() {
                Type::String
            } else {
                Type::Enum(values)
            }
        }
        FieldType::NestedObject => Type::Object(of(&definition.properties, version)),
        FieldType::Array => {
            let item = definition.item_type.as_ref();
            Type::Array(
                item.map(|item| type_of(item, version))
                    .unwrap_or_default()
                    .into(),
            )
        }
        FieldType::Map => match definition
            .value_type
            .as_deref()
            .filter(|own| own.r#type.is_some())
        {
            Some(value) => Type::Map(type_of(value, version).into()),
            None => Type::Map(Type::Object(of(definition.children(), version)).into()),
        },
        FieldType::KeyValuePairs | FieldType::KeyValueLabels | FieldType::KeyValueAnnotations => {
            Type::Map(Type::String.into())
        }
    }
}

/// Where a body holds a placeholder such as `name` or `metadata.0.name`.
pub(super) fn json_path(declared: &[&definition::Field], placeholder: &str) -> Option<String> {
    let names = Vec::from_iter(path::names(placeholder));
    let (first, rest) = (snake_case(names.first()?), &*names[1..].join("."));
    declared
        .iter()
        .filter(|field| is_in_body(field))
        .find_map(|field| {
            let inside = |name| {
                let path = json_path(&Vec::from_iter(&field.properties), name)?;
                Some(format!("{}.{path}", json_name(field)))
            };
            match (snake_case(&field.name) == first, rest) {
                _ if field.flatten_object.is_true() => inside(placeholder),
                (true, "") => Some(json_name(field)),
                (true, rest) => inside(rest),
                (false, _) => None,
            }
        })
}

/// What the definition says that an update mask holds, in place of its fields' names.
pub(super) fn mask_paths(declared: &[&definition::Field]) -> Vec<String> {
    let own = |field: &&definition::Field| {
        let inner = mask_paths(&Vec::from_iter(&field.properties));
        let paths = field
            .update_mask_fields
            .iter()
            .flat_map(|paths| paths.split(','));
        Vec::from_iter(paths.map(str::to_owned).chain(inner))
    };
    declared.iter().flat_map(own).collect()
}
