//! The fields that an object keeps although its schema does not declare them.
//!
//! The tables have them as one field of JSON text, named [`OTHER_FIELDS`].

use serde_json::Map;
use tfsmith_plugin::{Result, bail, ensure};
use tfsmith_rest::{Json, JsonShape, OTHER_FIELDS};

/// Puts them beside the declared fields, as the API has them.
pub(crate) fn spread(json: &mut Json, shape: JsonShape) -> Result<()> {
    parts(json, shape).try_for_each(|(part, shape)| spread(part, shape))?;
    let (Json::Object(fields), Some(holder)) = (json, shape.field(OTHER_FIELDS)) else {
        return Ok(());
    };
    let name = holder.attribute.map_or(OTHER_FIELDS, |own| own.name);
    let others = match fields.remove(OTHER_FIELDS) {
        Some(Json::Object(others)) => others,
        None | Some(Json::Null) => return Ok(()),
        Some(_) => bail!("{name} must hold a JSON object"),
    };
    for (key, json) in others {
        ensure!(
            shape.field(&key).is_none(),
            "{name} cannot hold {key:?}, which has an attribute of its own"
        );
        fields.insert(key, json);
    }
    Ok(())
}

/// Undoes [`spread`].
pub(crate) fn gather(json: &mut Json, shape: JsonShape) {
    parts(json, shape).for_each(|(part, shape)| gather(part, shape));
    if let (Json::Object(fields), Some(_)) = (json, shape.field(OTHER_FIELDS)) {
        let (declared, others): (Map<_, _>, Map<_, _>) = (std::mem::take(fields).into_iter())
            .partition(|(key, _)| key != OTHER_FIELDS && shape.field(key).is_some());
        *fields = declared;
        if !others.is_empty() {
            fields.insert(OTHER_FIELDS.to_owned(), others.into());
        }
    }
}

fn parts(json: &mut Json, shape: JsonShape) -> impl Iterator<Item = (&mut Json, JsonShape)> {
    let parts = match json {
        Json::Object(fields) => {
            Vec::from_iter(fields.iter_mut().map(|(key, own)| (own, shape.below(key))))
        }
        Json::Array(items) => items.iter_mut().map(|own| (own, shape.item())).collect(),
        _ => Vec::new(),
    };
    parts.into_iter()
}
