//! What the last import wrote and users rely on: each name stays with what it named, and what was
//! hidden stays hidden.

use std::collections::BTreeMap;

use super::model::{self, Field};
use super::names::{identifier, snake_case};
use super::template::{blanked, places, unversioned};
use crate::diagnostic::{Diagnostics, Sources};
use crate::read::{self, Node};

#[derive(Default)]
pub(super) struct Earlier {
    /// By name.
    resources: BTreeMap<String, Resource>,
    pub base_url: Option<String>,
}

pub(super) struct Resource {
    /// The operation that creates it.
    source: String,
    /// The attributes that only URLs hold, by their place there.
    pub parameters: BTreeMap<String, String>,
    pub block: Block,
    /// The fields behind `parameters`.
    parameter_block: Block,
}

pub(super) struct Block {
    /// Each attribute and what lies below it, by the API's name.
    fields: BTreeMap<String, (String, Block)>,
    /// For a map of objects, the attribute that holds the key.
    pub key: Option<String>,
    is_sensitive: bool,
}

impl Earlier {
    pub fn set_product(&mut self, text: &str) {
        let product = parse(text);
        let base_url = list(&product, "versions").find_map(|version| text_of(version, "base_url"));
        self.base_url = base_url.map(str::to_owned);
    }

    pub fn add_resource(&mut self, name: &str, source: &str, text: &str) {
        let definition = parse(text);
        let in_urls: Vec<_> = (list(&definition, "parameters"))
            .filter_map(attribute_name)
            .collect();
        let urls = [
            "base_url",
            "create_url",
            "self_link",
            "update_url",
            "delete_url",
        ]
        .into_iter()
        .filter_map(|key| text_of(&definition, key))
        .chain(definition.get("list").and_then(|list| text_of(list, "url")));
        let resource = Resource {
            source: source.to_owned(),
            parameters: (urls.flat_map(places))
                .filter(|(_, name)| in_urls.contains(name))
                .collect(),
            block: Block::of(&definition, "properties"),
            parameter_block: Block::of(&definition, "parameters"),
        };
        self.resources.insert(name.to_owned(), resource);
    }

    pub fn resource(&self, name: &str) -> &Resource {
        self.resources.get(name).unwrap_or(Resource::none())
    }

    /// The operation that creates each resource, and its fields.
    pub fn objects(&self) -> impl Iterator<Item = (&str, &Block)> {
        (self.resources.values()).map(|resource| (resource.source.as_str(), &resource.block))
    }

    /// Whether this very operation created a resource.
    pub fn has(&self, create: &str) -> bool {
        (self.objects()).any(|(source, _)| blanked(source) == blanked(create))
    }

    /// The name of the resource that each operation created, whatever its placeholders and its version were then.
    pub fn names(&self, creates: &[&str]) -> Vec<Option<&str>> {
        let mut unclaimed: Vec<_> = self.resources.iter().collect();
        let mut names = vec![None; creates.len()];
        for spelling in [str::to_owned, blanked, unversioned] {
            for (create, name) in creates
                .iter()
                .zip(&mut names)
                .filter(|(_, name)| name.is_none())
            {
                let create = spelling(create);
                let index = (unclaimed.iter()).position(|(_, old)| spelling(&old.source) == create);
                *name = index.map(|index| unclaimed.remove(index).0.as_str());
            }
        }
        names
    }
}

impl Resource {
    /// What a new resource has to keep.
    pub fn none() -> &'static Self {
        static NONE: Resource = Resource {
            source: String::new(),
            parameters: BTreeMap::new(),
            block: Block::EMPTY,
            parameter_block: Block::EMPTY,
        };
        &NONE
    }

    /// Marks each attribute that was sensitive, whatever the document now says of it.
    pub fn keep_secrets(&self, resource: &mut model::Resource) {
        for block in [&self.block, &self.parameter_block] {
            block.keep_secrets(&mut resource.parameters);
            block.keep_secrets(&mut resource.properties);
        }
    }
}

impl Block {
    const EMPTY: Self = Block {
        fields: BTreeMap::new(),
        key: None,
        is_sensitive: false,
    };

    fn of(field: &Node, key: &str) -> Self {
        let object = (field.get("item_type").or(field.get("value_type"))).unwrap_or(field);
        let entry = |child: &Node| {
            let json_name = text_of(child, "api_name").or(text_of(child, "name"))?;
            Some((
                json_name.to_owned(),
                (attribute_name(child)?, Block::of(child, "properties")),
            ))
        };
        Block {
            fields: list(object, key).filter_map(entry).collect(),
            key: text_of(field, "key_name").map(identifier),
            is_sensitive: field.get("sensitive").and_then(Node::as_bool) == Some(true),
        }
    }

    fn keep_secrets(&self, fields: &mut [Field]) {
        for field in fields {
            let Some(json_name) = self.json_name(&snake_case(&field.name)) else {
                continue;
            };
            let was = self.below(json_name);
            if was.is_sensitive || field.children().is_empty() && was.holds_secret() {
                field.hide();
            } else {
                was.keep_secrets(field.children_mut());
            }
        }
    }

    fn holds_secret(&self) -> bool {
        self.is_sensitive || self.fields.values().any(|(_, below)| below.holds_secret())
    }

    pub fn json_names(&self) -> impl Iterator<Item = &str> {
        self.fields.keys().map(String::as_str)
    }

    /// The attribute for a field of the API.
    pub fn attribute(&self, json_name: &str) -> Option<&str> {
        self.fields.get(json_name).map(|(name, _)| name.as_str())
    }

    /// The API's field behind an attribute.
    pub fn json_name(&self, attribute: &str) -> Option<&str> {
        let found = self.fields.iter().find(|(_, (name, _))| name == attribute);
        found.map(|(json_name, _)| json_name.as_str())
    }

    pub fn below(&self, json_name: &str) -> &Block {
        (self.fields.get(json_name)).map_or(&Resource::none().block, |(_, block)| block)
    }
}

/// A file that no longer parses was edited, which the import reports before it replaces anything.
fn parse(text: &str) -> Node {
    let source = Sources::default().add("", text);
    read::parse(&source, &mut Diagnostics::default()).unwrap_or_default()
}

fn attribute_name(field: &Node) -> Option<String> {
    text_of(field, "name").map(|name| identifier(&snake_case(name)))
}

fn text_of<'n>(node: &'n Node, key: &str) -> Option<&'n str> {
    node.get(key)?.as_str()
}

fn list<'n>(node: &'n Node, key: &str) -> impl Iterator<Item = &'n Node> + use<'n> {
    node.get(key).into_iter().flat_map(Node::items)
}
