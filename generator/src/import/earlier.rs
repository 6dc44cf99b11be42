//! The names that the last import gave. Users' configurations and state hold them, so each one
//! stays with what it named.

use std::collections::BTreeMap;

use super::names::{identifier, snake_case};
use super::template::{blanked, places};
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
}

pub(super) struct Block {
    /// Each attribute and what lies below it, by the API's name.
    fields: BTreeMap<String, (String, Block)>,
    /// For a map of objects, the attribute that holds the key.
    pub key: Option<String>,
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
            block: Block::of(&definition),
        };
        self.resources.insert(name.to_owned(), resource);
    }

    pub fn resource(&self, name: &str) -> &Resource {
        self.resources.get(name).unwrap_or(Resource::none())
    }

    /// The operation that creates each resource.
    pub fn sources(&self) -> impl Iterator<Item = &str> {
        self.resources
            .values()
            .map(|resource| resource.source.as_str())
    }

    /// The name of the resource that each operation created, whatever its placeholders were called then.
    pub fn names(&self, creates: &[&str]) -> Vec<Option<&str>> {
        let mut unclaimed: Vec<_> = self.resources.iter().collect();
        let mut names = vec![None; creates.len()];
        for spelling in [str::to_owned, blanked] {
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
            block: Block {
                fields: BTreeMap::new(),
                key: None,
            },
        };
        &NONE
    }
}

impl Block {
    fn of(field: &Node) -> Self {
        let object = (field.get("item_type").or(field.get("value_type"))).unwrap_or(field);
        let entry = |child: &Node| {
            let json_name = text_of(child, "api_name").or(text_of(child, "name"))?;
            Some((
                json_name.to_owned(),
                (attribute_name(child)?, Block::of(child)),
            ))
        };
        Block {
            fields: list(object, "properties").filter_map(entry).collect(),
            key: text_of(field, "key_name").map(identifier),
        }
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
