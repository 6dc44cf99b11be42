//! What to write in the override, for a mistake in a file that `import` wrote.

use std::sync::OnceLock;

use super::folder::Folder;
use super::shapes::{ELEMENTS, FIELD_LISTS};
use super::{Inputs, imported};
use crate::diagnostic::{Adviser, Diagnostics, Source, Span};
use crate::read::{self, Entry, Node};

/// The path of a product's override as advice shows it, whether or not the file exists.
pub(super) fn override_file(inputs: &Inputs, folder: &Folder) -> String {
    let path = match inputs.overrides_are_built_in() {
        true => format!("overrides/{}/terraform.yaml", folder.path),
        false => {
            let existing = folder.yaml_files().find(|(stem, _)| *stem == "terraform");
            folder.display(existing.map_or("terraform.yaml", |(_, name)| name))
        }
    };
    match inputs.apply_overrides {
        true => path,
        false => format!("{path}, and pass --overrides"),
    }
}

/// If `import` wrote the file, has each diagnostic in it point to the override.
pub(super) fn attach(source: &Source, override_file: &str) {
    if imported::is_imported(&source.text) {
        source.advise(Advice {
            override_file: override_file.to_owned(),
            tree: OnceLock::new(),
        });
    }
}

#[derive(Debug)]
struct Advice {
    override_file: String,
    /// Read again only once there is a mistake. `None` if the file is not as `import` left it.
    tree: OnceLock<Option<Node>>,
}

impl Adviser for Advice {
    fn advice(&self, source: &Source, span: Span) -> String {
        let (own, file) = (&source.name, &self.override_file);
        let tree = self.tree.get_or_init(|| {
            let is_unedited = imported::is_unedited(&source.text)?;
            is_unedited.then(|| read::parse(source, &mut Diagnostics::default()))?
        });
        match tree {
            Some(tree) => format!(
                "{own} is imported, so make any change in {file}:\n{}",
                Place::find(tree, span.range().start).example()
            ),
            None => format!(
                "{own} was edited after its import: restore it with `tfsmith import --force`, and make any change in {file}"
            ),
        }
    }
}

/// A place in a definition, as an override names it.
struct Place<'a> {
    /// `None` in the product's file.
    resource: Option<&'a str>,
    fields: Vec<&'a str>,
    /// The key, after those that it lies in. None where the resource or the field itself is meant.
    keys: Vec<&'a str>,
}

impl<'a> Place<'a> {
    fn find(tree: &'a Node, offset: usize) -> Self {
        let name = |node: &'a Node| node.get("name")?.as_str();
        let mut place = Place {
            resource: name(tree).filter(|_| tree.get("versions").is_none()),
            fields: Vec::new(),
            keys: Vec::new(),
        };
        let is_reached = |span: Span| span.range().start <= offset;
        let mut node = tree;
        while let Some(Entry { key, value }) =
            node.entries().iter().rfind(|own| is_reached(own.key.span))
        {
            let holds_fields = FIELD_LISTS.contains(&key.as_str())
                && place.keys.iter().all(|own| ELEMENTS.contains(own));
            let field = (value.items().iter()).rfind(|own| holds_fields && is_reached(own.span));
            match field {
                Some(field) => {
                    place.keys.clear();
                    place.fields.extend(name(field));
                }
                None => place.keys.push(key),
            }
            node = field.unwrap_or(value);
        }
        // Most mistakes stand at a name for want of a better place.
        if place.keys == ["name"] {
            place.keys.clear();
        }
        place
    }

    fn example(&self) -> String {
        let change = match &self.keys[..] {
            [] => "{KEY: VALUE}  # or {remove: [KEY]}".to_owned(),
            keys => {
                let within = |inner, key: &&str| format!("{{{key}: {inner}}}");
                let set = keys.iter().rfold("VALUE".to_owned(), within);
                format!("{set}  # or {{remove: [{}]}}", keys.join("."))
            }
        };
        match (self.resource, self.fields.join(".")) {
            (None, _) => format!("product: {change}"),
            (Some(resource), path) if path.is_empty() => {
                format!("resources:\n  {resource}: {change}")
            }
            (Some(resource), path) => {
                format!("resources:\n  {resource}:\n    fields:\n      {path}: {change}")
            }
        }
    }
}
