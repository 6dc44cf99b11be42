//! The configuration that `terraform plan -generate-config-out` writes for an imported object.

use crate::path::{Path, Step};
use crate::{Attribute, Presence, Value};

pub(super) fn configuration(block: &[Attribute], values: &mut Value) {
    values.put("id", Value::Null);
    let mut ruled = Vec::new();
    keep_configurable(block, values, &mut Path::default(), &mut ruled);
    ruled.sort_by_cached_key(|(path, _)| path.to_string());
    keep_one_of_rivals(block, &ruled, values);
    for (path, attribute) in &ruled {
        let mut needed = attribute.required_with.iter();
        if needed.any(|other| set_at(block, other, values).is_none()) {
            unset(path, attribute, values);
        }
    }
}

/// Also collects the attributes that have rules about others.
fn keep_configurable<'a>(
    block: &'a [Attribute],
    object: &mut Value,
    path: &mut Path,
    ruled: &mut Vec<(Path, &'a Attribute)>,
) {
    let Value::Map(entries) = object else { return };
    for attribute in block {
        let Some(value) = entries.get_mut(attribute.name) else {
            continue;
        };
        let is_noise = attribute.deprecated.is_some() || *value == Value::from("");
        path.0.push(Step::Attribute(attribute.name));
        if attribute.presence == Presence::Computed
            || (is_noise && attribute.presence != Presence::Required)
        {
            *value = attribute.absent();
        } else if let (Some(nested), Value::List(items)) = (attribute.ty.block(), value) {
            for (index, item) in items.iter_mut().enumerate() {
                path.0.push(Step::Index(index));
                keep_configurable(nested, item, path, ruled);
                path.0.pop();
            }
        }
        let rules = [
            attribute.conflicts_with,
            attribute.exactly_one_of,
            attribute.required_with,
        ];
        if rules.iter().any(|paths| !paths.is_empty()) {
            ruled.push((path.clone(), attribute));
        }
        path.0.pop();
    }
}

/// State holds a zero for a rival that was never set, so one with a value wins, and then the first.
fn keep_one_of_rivals(root: &[Attribute], ruled: &[(Path, &Attribute)], config: &mut Value) {
    for (path, attribute) in ruled {
        for other in [attribute.conflicts_with, attribute.exactly_one_of].concat() {
            let Some((rival_path, rival)) = set_at(root, other, config) else {
                continue;
            };
            if rival_path == *path || !attribute.is_set(path.get(config)) {
                continue;
            }
            let rank = |path: &Path| (path.get(config).is_empty(), path.to_string());
            if rank(path) < rank(&rival_path) {
                unset(&rival_path, rival, config);
            } else {
                unset(path, attribute, config);
            }
        }
    }
}

fn set_at<'a>(root: &'a [Attribute], path: &str, config: &Value) -> Option<(Path, &'a Attribute)> {
    let target = Path::resolve(root, path)?;
    let attribute = target
        .attribute
        .filter(|attribute| attribute.is_set(target.path.read(config)))?;
    Some((target.path, attribute))
}

fn unset(path: &Path, attribute: &Attribute, config: &mut Value) {
    if let Some(value) = path.get_mut(config) {
        *value = attribute.absent();
    }
}
