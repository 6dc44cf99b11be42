//! Makes a generated configuration keep the rules between its attributes.

use crate::path::{Path, Step};
use crate::typing::Rules;
use crate::{Attribute, Value};

/// Unsets all but one of the attributes that exclude each other, and then those that lack a companion.
pub(crate) fn keep_one(typing: &dyn Rules, root: &[Attribute], config: &mut Value) {
    let mut ruled = Vec::new();
    collect_ruled(root, config, &mut Path::default(), &mut ruled);
    ruled.sort_by_cached_key(|(path, _)| path.to_string());

    let set_at = |path: &str, config: &Value| {
        let target = Path::resolve(root, path)?;
        let is_set = |own: &&Attribute| typing.is_set(own, target.path.read(config));
        Some((target.attribute.filter(is_set)?, target.path))
    };
    let unset = |path: &Path, attribute: &Attribute, config: &mut Value| {
        if let Some(value) = path.get_mut(config) {
            *value = typing.absent(attribute);
        }
    };
    for (path, attribute) in &ruled {
        for other in [attribute.conflicts_with, attribute.exactly_one_of].concat() {
            let Some((rival, rival_path)) = set_at(other, config) else {
                continue;
            };
            if rival_path == *path || !typing.is_set(attribute, path.get(config)) {
                continue;
            }
            // State may hold a zero for a rival that was never set, so one with a value wins, and then the first.
            let rank = |path: &Path| (path.get(config).is_empty(), path.to_string());
            if rank(path) < rank(&rival_path) {
                unset(&rival_path, rival, config);
            } else {
                unset(path, attribute, config);
            }
        }
    }
    for (path, attribute) in &ruled {
        let mut needed = attribute.required_with.iter();
        if needed.any(|other| set_at(other, config).is_none()) {
            unset(path, attribute, config);
        }
    }
}

/// Collects the attributes that have rules about others.
fn collect_ruled<'a>(
    block: &'a [Attribute],
    object: &Value,
    path: &mut Path,
    ruled: &mut Vec<(Path, &'a Attribute)>,
) {
    for attribute in block {
        path.0.push(Step::Attribute(attribute.name));
        if let Some(nested) = attribute.ty.block() {
            for (index, item) in object.field(attribute.name).items().iter().enumerate() {
                path.0.push(Step::Index(index));
                collect_ruled(nested, item, path, ruled);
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
