//! The media types of bodies, and which of those that a document offers is used.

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
        /// Whether a form has its lists as `tags[0]`.
        is_indexed: bool,
    },
    /// A file or a JSON Patch.
    Other,
}

/// OpenAPI 3's `requestBody`. JSON comes before a form.
pub(super) fn body(body: Item<'_>) -> Body<'_> {
    let data = |media_type, schema, is_indexed| Body::Data {
        shape: Box::new(Schema::Written(schema).shape()),
        media_type,
        is_indexed,
    };
    if let Some((media_type, schema)) = json_content(body) {
        return data(media_type, schema, false);
    }
    let mut forms = body.entries("content").filter(|(name, _)| is_form(name));
    let form = forms.find_map(|(name, content)| {
        let schema = content.get("schema")?;
        let shape = Schema::Written(schema).shape();
        let is_indexed = content.entries("encoding").any(|(key, encoding)| {
            encoding.text("style") == Some("deepObject")
                && shape
                    .property(key)
                    .is_some_and(|own| own.kind != Kind::Object)
        });
        Some(data(name, schema, is_indexed))
    });
    form.unwrap_or(Body::Other)
}

/// Swagger 2 has a body as one parameter, and a form as one for each field.
pub(super) fn swagger_body<'d>(parameters: &[Item<'d>], consumes: &[&'d str]) -> Body<'d> {
    let within =
        |place| (parameters.iter().copied()).filter(move |own| own.text("in") == Some(place));
    let data = |shape, media_type: Option<&'d str>| {
        media_type.map_or(Body::Other, |media_type| Body::Data {
            shape: Box::new(shape),
            media_type,
            is_indexed: false,
        })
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
    let essence = essence(media_type);
    essence == "*/*" || essence.ends_with("json") && essence != "application/json-patch+json"
}

fn is_form(media_type: &str) -> bool {
    essence(media_type) == Encoding::Form.media_type()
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
            || essence(media_type).ends_with("+json")
            || (essence(media_type) == "application/json" && has_version))
}

fn essence(media_type: &str) -> &str {
    media_type.split(';').next().unwrap_or_default().trim()
}
