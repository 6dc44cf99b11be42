//! Objects that have one of several sets of fields.

use std::borrow::Cow;

use serde_json::{Map, Value as Json};
use tfsmith_model::api::Fields;

use super::call::{Answer, Refusal};

type Object = Map<String, Json>;

fn variants(fields: &Fields) -> impl DoubleEndedIterator<Item = &Fields> {
    let own = fields.values().filter(|field| field.is_variant);
    own.filter_map(|field| field.ty.fields())
}

fn shared(fields: &Fields) -> Fields {
    let mut shared = fields.clone();
    shared.retain(|_, field| !field.is_variant);
    shared
}

/// The variant whose tags an object has, and that knows the most of its keys.
fn chosen<'f>(fields: &'f Fields, object: &Object) -> Option<&'f Fields> {
    let given = |key: &String| object.get(key).filter(|json| !json.is_null());
    let agrees = |variant: &&Fields| {
        let mut tags = (variant.iter()).filter_map(|(key, own)| Some((key, own.tag.as_ref()?)));
        tags.all(|(key, tag)| given(key).is_none_or(|own| own == tag))
    };
    let fit = |variant: &&Fields| {
        let is_whole = (variant.iter()).all(|(key, own)| !own.required || given(key).is_some());
        (is_whole, variant.keys().filter_map(given).count())
    };
    variants(fields).rev().filter(agrees).max_by_key(fit)
}

/// The fields that an object has: those of its variant, beside those of every variant.
pub(super) fn fields_of<'f>(fields: &'f Fields, object: Option<&Object>) -> Cow<'f, Fields> {
    if variants(fields).next().is_none() {
        return Cow::Borrowed(fields);
    }
    let mut own = shared(fields);
    if let Some(variant) = object.and_then(|object| chosen(fields, object)) {
        own.extend(fields_of(variant, object).into_owned());
    }
    Cow::Owned(own)
}

/// The fields that any variant has.
pub(super) fn all_fields(fields: &Fields) -> Fields {
    let mut all = shared(fields);
    all.extend(variants(fields).flat_map(all_fields));
    all
}

/// Refuses an object that is of no variant, or that has the fields of two.
pub(super) fn check(fields: &Fields, body: &Json, path: &str) -> Answer<()> {
    let (Some(object), Some(_)) = (body.as_object(), variants(fields).next()) else {
        return Ok(());
    };
    let (own, all) = (fields_of(fields, Some(object)), all_fields(fields));
    match object
        .keys()
        .find(|key| all.contains_key(*key) && !own.contains_key(*key))
    {
        Some(key) => Err(Refusal::invalid(format!(
            "`{}` does not fit the variant",
            tfsmith_model::path::join(path, key)
        ))),
        None => Ok(()),
    }
}
