//! A whole plan: before hooks adjust it, and after.

use super::Sdk;
use super::diff::{Differ, Objects};
use super::fingerprint::equivalent;
use super::order::order_all;
use super::propose::propose;
use super::spell::spell;
use crate::path::{Path, Step};
use crate::schema::Shape;
use crate::typing::Draft;
use crate::{Attribute, Value};

pub(super) fn draft(
    typing: &Sdk,
    block: &[Attribute],
    mut prior: Value,
    mut config: Value,
) -> Draft {
    order_all(block, &mut prior);
    order_all(block, &mut config);
    let proposed = propose(typing, block, &prior, &config);
    let objects = Objects {
        typing,
        attributes: block,
        prior: &prior,
        config: &config,
        proposed: &proposed,
    };
    let mut differ = Differ::new(Some(objects), Path::default());
    let mut planned = differ.object(block, &prior, &proposed);
    let (replace, undecided) = (differ.replace, differ.undecided);
    order_all(block, &mut planned);
    if prior.is_null() {
        mark_unknown(block, &mut planned);
    }
    Draft {
        prior,
        config,
        planned,
        replace,
        verbatim: Vec::new(),
        undecided,
        respelled: Vec::new(),
    }
}

pub(super) fn finish(
    typing: &Sdk,
    block: &[Attribute],
    draft: Draft,
) -> Option<(Value, Vec<Path>)> {
    let (prior, mut planned, mut replace) = (draft.prior, draft.planned, draft.replace);
    let verbatim = draft.verbatim.iter();
    let verbatim = Vec::from_iter(verbatim.map(|path| (path, path.get(&planned).clone())));
    let insists = verbatim
        .iter()
        .any(|(path, value)| path.get(&prior) != value);
    if !prior.is_null() && !insists && equivalent(Shape::Object(block), &prior, &planned) {
        return None;
    }
    if typing.respells_plans {
        spell(block, &prior, &draft.config, &mut planned);
        for (path, value) in verbatim {
            if let Some(place) = path.get_mut(&mut planned) {
                *place = value;
            }
        }
    }
    if prior.is_null() {
        mark_unknown(block, &mut planned);
        return Some((planned, Vec::new()));
    }
    if planned.field("id").is_unknown() {
        replace.insert(Path(vec![Step::Attribute("id")]));
    }
    replace.retain(|path| path.get(&prior) != path.get(&planned));
    for path in &draft.undecided {
        if let Some(value @ Value::Null) = path.get_mut(&mut planned) {
            *value = Value::Unknown;
        }
    }
    Some((planned, Vec::from_iter(replace)))
}

/// On create, every computed attribute that has no value is unknown.
fn mark_unknown(block: &[Attribute], object: &mut Value) {
    let Value::Map(entries) = object else { return };
    for attribute in block {
        match (entries.get_mut(attribute.name), attribute.ty.block()) {
            (Some(value @ Value::Null), _) if attribute.is_computed() => *value = Value::Unknown,
            (Some(Value::List(items)), Some(nested)) => {
                items.iter_mut().for_each(|item| mark_unknown(nested, item));
            }
            _ => {}
        }
    }
}
