//! The media types of bodies, and which of those that a document offers is used.

use crate::definition::FormLists;
use crate::import::document::Item;
use crate::import::schema::{Kind, Schema, Shape};
use crate::model::Encoding;

#[derive(Clone)]
pub(super) enum Body<'d> {
    None,
    /// JSON, or a form.
    Data {
        shape: Box<Shape<'d>>,
        media_type: &'d str,
        /// How a form has its lists, if its keys do not repeat.
        lists: Option<FormLists>,
    },
    /// Steps, which say nothing of the fields that they may change.
    JsonPatch,
    /// Such as a file.
    Other,
}

/// OpenAPI 3's `requestBody`. JSON comes before a form.
pub(super) fn body(body: Item<'_>) -> Body<'_> {
    let data = |media_type, schema, lists| Body::Data {
        shape: Box::new(Schema::Written(schema).shape()),
        media_type,
        lists,
    };
    if let Some((media_type, schema)) = json_content(body) {
        return data(media_type, schema, None);
    }
    let mut forms = body.entries("content").filter(|(name, _)| is_form(name));
    let form = forms.find_map(|(name, content)| {
        let schema = content.get("schema")?;
        let shape = Schema::Written(schema).shape();
        let lists = content.entries("encoding").find_map(|(key, encoding)| {
            let is_joined = encoding.get("explode").and_then(Item::scalar) == Some(false.into());
            match (shape.property(key)?.kind, encoding.text("style")) {
                (Kind::Object, _) => None,
                (_, Some("deepObject")) => Some(FormLists::Indexed),
                (Kind::Array, None | Some("form")) if is_joined => Some(FormLists::Joined),
                _ => None,
            }
        });
        Some(data(name, schema, lists))
    });
    form.unwrap_or_else(|| other(body.entries("content").map(|(name, _)| name)))
}

fn other<'d>(mut media_types: impl Iterator<Item = &'d str>) -> Body<'d> {
    match media_types.any(|own| Encoding::essence(own) == Encoding::JsonPatch.media_type()) {
        true => Body::JsonPatch,
        false => Body::Other,
    }
}

/// Swagger 2 has a body as one parameter, and a form as one for each field.
pub(super) fn swagger_body<'d>(parameters: &[Item<'d>], consumes: &[&'d str]) -> Body<'d> {
    let within =
        |place| (parameters.iter().copied()).filter(move |own| own.text("in") == Some(place));
    let is_joined = |field: Item| {
        field.text("type") == Some("array")
            && field
                .text("collectionFormat")
                .is_none_or(|own| own == "csv")
    };
    let data = |shape, media_type: Option<&'d str>| match media_type {
        Some(media_type) => Body::Data {
            shape: Box::new(shape),
            media_type,
            lists: within("formData")
                .any(is_joined)
                .then_some(FormLists::Joined),
        },
        None => other(consumes.iter().copied()),
    };
    if let Some(schema) = within("body").find_map(|body| body.get("schema")) {
        return data(
            Schema::Written(schema).shape(),
            consumes.iter().copied().find(|own| is_json(own)),
        );
    }
    let mut form = Shape {
        kind: Kind::Object,
        ..Shape::default()
    };
    for (name, field) in within("formData").filter_map(|own| Some((own.text("name")?, own))) {
        form.properties.insert(name, Schema::Written(field));
        form.required.extend(field.flag("required").then_some(name));
    }
    let is_multipart = consumes.iter().all(|own| own.starts_with("multipart/"))
        || within("formData").any(|own| own.text("type") == Some("file"));
    match form.properties.is_empty() {
        true => Body::None,
        false => data(form, (!is_multipart).then_some(Encoding::Form.media_type())),
    }
}

/// The media type and the schema of a body or a reply that is JSON.
pub(super) fn json_content(item: Item<'_>) -> Option<(&str, Item<'_>)> {
    let json = item
        .entries("content")
        .filter(|(media_type, _)| is_json(media_type));
    let with_schema =
        json.filter_map(|(media_type, content)| Some((media_type, content.get("schema")?)));
    with_schema.min_by_key(|(media_type, _)| !media_type.starts_with("application/json"))
}

pub(super) fn is_json(media_type: &str) -> bool {
    let essence = Encoding::essence(media_type);
    essence == "*/*" || essence.ends_with("json") && essence != Encoding::JsonPatch.media_type()
}

pub(super) fn is_form(media_type: &str) -> bool {
    Encoding::essence(media_type) == Encoding::Form.media_type()
}

/// Whether requests must name it, as plain JSON would not do.
pub(super) fn is_special(media_type: &str) -> bool {
    let has_version = media_type
        .split(';')
        .skip(1)
        .any(|own| !own.trim().starts_with("charset"));
    media_type.starts_with("application/")
        && !media_type.contains(|c: char| c == '*' || c.is_control())
        && (is_form(media_type)
            || Encoding::essence(media_type).ends_with("+json")
            || (Encoding::essence(media_type) == "application/json" && has_version))
}
