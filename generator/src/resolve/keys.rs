//! What a definition's keys say, with the usual value where one is absent.

use super::names::{is_terraform_name, snake_case};
use crate::definition::{self as def, FieldType, Verb};
use crate::diagnostic::{Diagnostics, Spanned};
use crate::ir::{Method, Presence};
use crate::model::template::placeholder;

/// A field with no `type` is text, unless it has `properties`.
pub(super) fn type_of(field: &def::Field) -> FieldType {
    let implied = if field.properties.is_empty() {
        FieldType::String
    } else {
        FieldType::NestedObject
    };
    field.r#type.map_or(implied, |declared| declared.value)
}

pub(super) fn is_output(field: &def::Field) -> bool {
    field.output.is_true() || type_of(field) == FieldType::Fingerprint
}

/// An array's item, or any other field itself.
pub(super) fn element(field: &def::Field) -> &def::Field {
    field
        .item_type
        .as_deref()
        .filter(|_| type_of(field) == FieldType::Array)
        .unwrap_or(field)
}

pub(super) fn presence(field: &def::Field) -> Presence {
    if field.default_from_api.is_true() {
        Presence::OptionalComputed
    } else if field.required.is_true() {
        Presence::Required
    } else if is_output(field) {
        Presence::Computed
    } else {
        Presence::Optional
    }
}

/// The URL of one object.
pub(super) fn self_link(resource: &def::Resource) -> String {
    text(&resource.self_link).unwrap_or_else(|| {
        let collection = text(&resource.base_url).unwrap_or_default();
        format!("{collection}/{}", placeholder("name"))
    })
}

pub(super) fn method(verb: Option<Spanned<Verb>>, default: Method) -> Method {
    verb.and_then(|verb| verb.method()).unwrap_or(default)
}

/// A name in snake case, checked.
pub(super) fn terraform_name(name: &Spanned<String>, diagnostics: &mut Diagnostics) -> String {
    let snake = snake_case(name);
    if !is_terraform_name(&snake) {
        diagnostics
            .error(name.span, format!("{:?} cannot be a name in Terraform", name.value))
            .help("use ASCII letters, digits and underscores; a field keeps its JSON spelling in `api_name`");
    }
    snake
}

/// A key's text, unless it is absent or empty.
pub(super) fn text(key: &def::Text) -> Option<String> {
    key.as_ref()
        .map(|text| text.value.clone())
        .filter(|text| !text.is_empty())
}

/// Whether the text is a token, as RFC 9110 has it.
pub(super) fn is_header_name(text: &str) -> bool {
    !text.is_empty()
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(c))
}

pub(super) fn texts(texts: &def::Texts) -> Vec<String> {
    texts.iter().map(|text| text.value.clone()).collect()
}
