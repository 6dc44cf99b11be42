//! An import id as a user would write it.

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::{hcl, values};
use crate::ir::{self, Part, Template};
use crate::model::path;

/// In the shortest form that names the whole object.
pub(super) fn of(resource: &ir::Resource) -> Option<ir::ImportId> {
    let forms = &resource.lifecycle.import_forms;
    let longest = forms.first()?;
    let is_whole = |form: &&Template| longest.names().all(|name| form.has(name));
    let form = forms.iter().rfind(is_whole)?;
    let mut parts = IndexMap::<_, String>::new();
    for name in form.names() {
        // Equal parts would hide which is which.
        let is_new = |value: &String| parts.values().all(|own| own != value);
        let value = texts(resource, name).find(|own| stays_one_part(own, form) && is_new(own));
        (parts.entry(name)).or_insert(value.unwrap_or_else(|| "example".to_owned()));
    }
    let text = form.fill(|name| parts.get(name).cloned());
    Some(ir::ImportId {
        literal: hcl::quoted(&text),
        text,
        parts: parts.into_keys().map(path::without_indexes).collect(),
    })
}

fn texts(resource: &ir::Resource, name: &str) -> impl Iterator<Item = String> {
    let noun = values::noun(&resource.type_name);
    let field = ir::attribute_at(&resource.fields, name);
    let valid = field.into_iter().flat_map(|field| values::of(field, noun));
    let texts = valid.map(|value| match value {
        Json::String(text) => text,
        other => other.to_string(),
    });
    texts.chain([values::text_for(name, noun)])
}

/// Whether the provider would find the value again, and the command take it for no flag.
fn stays_one_part(value: &str, form: &Template) -> bool {
    let separates = |part: &Part| matches!(part, Part::Text(text) if value.contains(text));
    !value.starts_with('-')
        && !value.contains(|c: char| c == '/' || c.is_control())
        && !form.parts.iter().any(separates)
}
