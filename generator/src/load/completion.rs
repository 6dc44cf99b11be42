//! The shipped definitions of types that Magic Modules writes by hand, which join its products.

use super::Inputs;
use super::folder::Folder;
use super::overrides::Repairs;
use super::specs::{self, Definition, Override};
use crate::definition::{Era, Product};
use crate::diagnostic::{Diagnostics, Sources};
use crate::read::{Entry, Node, Value};

/// The release whose types they stand for. An older one has other schemas and state versions.
pub(crate) const ERA: Era = Era::V7;

/// The definitions that complete `upstream`, if any do. `override_file` is named in advice.
pub(super) fn load(
    name: &str,
    upstream: &Product,
    inputs: &Inputs,
    override_file: &str,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) -> Option<Definition> {
    if upstream.completes_upstream.is_true() {
        return None;
    }
    let folder = (inputs.completions.iter())
        .map(|tree| Folder::open(tree, name, sources, diagnostics))
        .find(|folder| completes(folder, upstream))?;
    let mut definition = specs::load(&folder, ERA, override_file, diagnostics)?;
    if let Some(built_in) = &inputs.fallback_hooks {
        let folder = Folder::open(built_in, name, sources, diagnostics);
        definition.apply_override(&folder, Some(Repairs::Additions), diagnostics);
    }
    Some(definition)
}

fn completes(folder: &Folder, upstream: &Product) -> bool {
    // The mistakes of a file that counts are reported when it is loaded.
    let unheard = &mut Diagnostics::default();
    let product =
        (folder.find_yaml("product", unheard)).and_then(|name| folder.yaml(name, unheard));
    product.is_some_and(|product| {
        product.get("completes_upstream").and_then(Node::as_bool) == Some(true)
            && product.get("name").and_then(Node::as_str) == Some(upstream.name.as_str())
    })
}

/// Takes out of a user's override what is about the completion, and applies it there.
pub(super) fn take_override(
    whole: &mut Override,
    upstream: &Definition,
    completion: &mut Definition,
    diagnostics: &mut Diagnostics,
) {
    let mut file = Node::new(Value::Mapping(Vec::new()), whole.file.span);
    let mut take = |section, part: &dyn Fn(&mut Entry) -> Option<Entry>| {
        let Some(Node {
            value: Value::Mapping(entries),
            span,
            ..
        }) = whole.file.get_mut(section)
        else {
            return;
        };
        let mut taken = Vec::new();
        entries.retain_mut(|entry| {
            let own = part(entry);
            let stays = own.is_none() || !entry.value.entries().is_empty();
            taken.extend(own);
            stays
        });
        file.insert(section, Node::new(Value::Mapping(taken), *span));
    };
    take("shapes", &|entry| {
        (completion.shapes.has(&entry.key) && !upstream.shapes.has(&entry.key))
            .then(|| emptied(entry))
    });
    take("resources", &|entry| {
        resource_keys(entry, &upstream.merged, &completion.merged)
    });
    let own = Override {
        file,
        mappings: whole.mappings,
    };
    completion.apply(own, Some(Repairs::Additions), diagnostics);
}

/// Upstream may have a namesake that it generates only the IAM types of, or nothing.
fn resource_keys(entry: &mut Entry, upstream: &Product, completion: &Product) -> Option<Entry> {
    let is_it = |own: &&crate::definition::Resource| own.name == entry.key;
    completion.resources.iter().find(is_it)?;
    let Some(namesake) = upstream.resources.iter().find(is_it) else {
        return Some(emptied(entry));
    };
    let is_revived = ["exclude", "exclude_resource"]
        .iter()
        .any(|key| entry.value.get(key).and_then(Node::as_bool) == Some(false));
    if is_revived || !(namesake.exclude.is_true() || namesake.exclude_resource.is_true()) {
        return None;
    }
    let mut own = emptied(entry);
    if let Some(policy) = namesake
        .iam_policy
        .as_ref()
        .and_then(|_| own.value.remove("iam_policy"))
    {
        entry.value.value = Value::Mapping(vec![policy]);
    }
    Some(own)
}

/// A copy of the entry, which itself is left with no value.
fn emptied(entry: &mut Entry) -> Entry {
    let copy = entry.clone();
    entry.value.value = Value::Null;
    copy
}
