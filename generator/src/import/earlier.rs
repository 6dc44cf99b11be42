//! What the last import wrote and users rely on: each name stays with what it named, and what was
//! hidden stays hidden.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::names::{identifier, snake_case, type_name};
use super::records::{Role, type_of};
use super::template::{blanked, places, unversioned};
use crate::definition::vocabulary::{Decode, Decoder};
use crate::definition::{self, Field, Platform, Product};
use crate::diagnostic::{Diagnostics, Sources};
use crate::model::Typing;
use crate::model::template::placeholders;
use crate::read;

#[derive(Default)]
pub(super) struct Earlier {
    /// By name.
    resources: BTreeMap<String, Resource>,
    /// The sources of resources and data sources, whatever the placeholders were called.
    sources: HashSet<String>,
    /// Their names, by their sources as they were written.
    by_source: HashMap<String, String>,
    /// The attributes that only their URLs hold.
    parameters: HashSet<String>,
    /// The names of the actions and ephemeral resources, by their sources in that form.
    stateless: HashMap<(Role, String), String>,
    /// The role and the type name of each definition that no import wrote, by its name.
    handwritten: BTreeMap<String, (Option<Role>, String)>,
    pub base_url: Option<String>,
    /// `None` for a new product.
    pub typing: Option<Typing>,
    pub provider: Option<String>,
    pub platform: Option<Platform>,
}

pub(super) struct Resource {
    /// The operation that creates it.
    source: String,
    is_managed: bool,
    role: Option<Role>,
    /// What its type is named after, in upper camel case.
    pub type_name: String,
    /// The attributes that only URLs hold, by their place there.
    pub parameters: BTreeMap<String, String>,
    /// The attribute that its object's URL ends in.
    pub id: Option<String>,
    /// The name of the data source that lists its objects.
    pub plural: Option<String>,
    pub block: Block,
    /// The fields behind `parameters`.
    parameter_block: Block,
}

pub(super) struct Block {
    /// Each attribute and what lies below it, by the API's name.
    fields: BTreeMap<String, (String, Block)>,
    /// The API's name for each attribute.
    by_attribute: BTreeMap<String, String>,
    /// For a map of objects, the attribute that holds the key.
    pub key: Option<String>,
    is_sensitive: bool,
    /// Whether state has the value that the API fills in, so that users may refer to it.
    pub is_from_api: bool,
    pub is_variant: bool,
    /// Whether a read gave it.
    pub is_read: bool,
}

impl Earlier {
    pub fn set_product(&mut self, text: &str) {
        let product = parse::<Product>(text);
        self.typing = Some(product.typing());
        self.platform = Some(product.platform());
        self.provider = product.provider.map(|provider| provider.name.value);
        let version = product.versions.into_iter().next();
        self.base_url = version.map(|version| version.base_url.value);
    }

    pub fn add_resource(&mut self, name: &str, source: &str, text: &str) {
        let definition = parse::<definition::Resource>(text);
        // The product's file may be lost. Only with the SDK's typing does an import write this key.
        if definition.id_format.is_some() {
            self.typing.get_or_insert(Typing::Sdk);
        }
        let in_urls: Vec<_> = definition.parameters.iter().map(attribute_name).collect();
        let urls = [
            &definition.base_url,
            &definition.create_url,
            &definition.self_link,
            &definition.update_url,
            &definition.delete_url,
        ];
        let urls = (urls.into_iter()).chain(definition.list.as_ref().map(|list| &list.url));
        let resource = Resource {
            source: source.to_owned(),
            is_managed: !definition.data_source_only.is_true(),
            role: Role::of(&definition),
            type_name: type_name(&type_of(&definition)),
            parameters: (urls.flatten().flat_map(|url| places(url)))
                .filter(|(_, name)| in_urls.contains(name))
                .collect(),
            id: (definition
                .self_link
                .iter()
                .flat_map(|url| placeholders(url))
                .last())
            .map(str::to_owned),
            plural: (definition.list_data_source.as_ref())
                .and_then(|list| Some(list.plural.as_ref()?.to_string())),
            block: Block::of(&definition.properties),
            parameter_block: Block::of(&definition.parameters),
        };
        match resource.role {
            Some(role) => drop(self.stateless.insert((role, blanked(source)), name.into())),
            None => {
                self.sources.insert(blanked(source));
                self.by_source.entry(source.into()).or_insert(name.into());
                self.parameters
                    .extend(resource.parameters.values().cloned());
            }
        }
        self.resources.insert(name.to_owned(), resource);
    }

    pub fn add_handwritten(&mut self, name: &str, text: &str) {
        let definition = parse::<definition::Resource>(text);
        let own = (Role::of(&definition), type_name(&type_of(&definition)));
        self.handwritten.insert(name.to_owned(), own);
    }

    pub fn handwritten_names(&self) -> impl Iterator<Item = &str> {
        self.handwritten.keys().map(String::as_str)
    }

    pub fn handwritten_types(&self, role: Role) -> Vec<String> {
        let of_role = self.handwritten.values().filter(|own| own.0 == Some(role));
        of_role.map(|(_, name)| name.clone()).collect()
    }

    /// Whether this very operation was an action, or opened an ephemeral resource.
    pub fn had(&self, role: Role, source: &str) -> bool {
        self.stateless.contains_key(&(role, blanked(source)))
    }

    /// What it was then.
    pub fn stateless(&self, role: Role, source: &str) -> &Resource {
        let name = self.stateless.get(&(role, blanked(source)));
        name.map_or(Resource::none(), |name| self.resource(name))
    }

    /// The names of the definitions of actions and ephemeral resources, which no new resource may take.
    pub fn stateless_names(&self) -> impl Iterator<Item = &str> {
        self.stateless.values().map(String::as_str)
    }

    /// The definitions with this role. Those with none are of resources and data sources.
    fn in_role(&self, role: Option<Role>) -> impl DoubleEndedIterator<Item = (&String, &Resource)> {
        (self.resources.iter()).filter(move |(_, own)| own.role == role)
    }

    pub fn resource(&self, name: &str) -> &Resource {
        self.resources.get(name).unwrap_or(Resource::none())
    }

    /// The operation that creates each resource, and its fields. With no resource, the reads of the data sources.
    pub fn objects(&self) -> impl Iterator<Item = (&str, &Block)> {
        let has_resources = self.in_role(None).any(|(_, own)| own.is_managed);
        let telling = (self.in_role(None)).filter(move |(_, own)| own.is_managed || !has_resources);
        telling.map(|(_, resource)| (resource.source.as_str(), &resource.block))
    }

    /// Whether this very operation created a resource.
    pub fn has(&self, create: &str) -> bool {
        self.sources.contains(&blanked(create))
    }

    /// The name of the resource that has this very source.
    pub fn name_of(&self, source: &str) -> Option<&str> {
        self.by_source.get(source).map(String::as_str)
    }

    /// Whether users of any resource give a parameter of this name.
    pub fn has_parameter(&self, name: &str) -> bool {
        self.parameters.contains(name)
    }

    /// The name of the resource that each operation created, whatever its placeholders and its version were then.
    pub fn names(&self, creates: &[&str]) -> Vec<Option<&str>> {
        self.names_in(None, creates)
    }

    /// The same, among the definitions with this role.
    pub fn names_in(&self, role: Option<Role>, creates: &[&str]) -> Vec<Option<&str>> {
        let mut names = vec![None; creates.len()];
        for spelling in [str::to_owned, blanked, unversioned] {
            let claimed = HashSet::<_>::from_iter(names.iter().flatten().copied());
            let mut unclaimed: HashMap<_, Vec<_>> = HashMap::new();
            for (name, old) in
                (self.in_role(role).rev()).filter(|(name, _)| !claimed.contains(name.as_str()))
            {
                unclaimed
                    .entry(spelling(&old.source))
                    .or_default()
                    .push(name.as_str());
            }
            for (create, name) in
                (creates.iter().zip(&mut names)).filter(|(_, name)| name.is_none())
            {
                *name = unclaimed.get_mut(&spelling(create)).and_then(Vec::pop);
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
            is_managed: true,
            role: None,
            type_name: String::new(),
            parameters: BTreeMap::new(),
            id: None,
            plural: None,
            block: Block::EMPTY,
            parameter_block: Block::EMPTY,
        };
        &NONE
    }

    /// Marks each attribute that was sensitive, whatever the document now says of it.
    pub fn keep_secrets(&self, resource: &mut definition::Resource) {
        for block in [&self.block, &self.parameter_block] {
            block.keep_secrets(&mut resource.parameters);
            block.keep_secrets(&mut resource.properties);
        }
    }
}

impl Block {
    const EMPTY: Self = Block {
        fields: BTreeMap::new(),
        by_attribute: BTreeMap::new(),
        key: None,
        is_sensitive: false,
        is_from_api: false,
        is_variant: false,
        is_read: false,
    };

    fn of(fields: &[Field]) -> Self {
        let entry = |field: &Field| {
            let below = Block {
                key: field.key_name.as_ref().map(|key| identifier(key)),
                is_sensitive: field.sensitive.is_true(),
                is_from_api: field.default_from_api.is_true(),
                is_variant: field.has_own_fields(),
                is_read: !field.is_unread(),
                ..Block::of(field.children())
            };
            (field.json_name().to_owned(), (attribute_name(field), below))
        };
        let fields = BTreeMap::from_iter(fields.iter().map(entry));
        // Of two fields behind one attribute, the first counts.
        let names =
            (fields.iter().rev()).map(|(json_name, (name, _))| (name.clone(), json_name.clone()));
        Block {
            by_attribute: names.collect(),
            fields,
            ..Block::EMPTY
        }
    }

    fn keep_secrets(&self, fields: &mut [Field]) {
        for field in fields {
            // Without exact typing, a variant's fields stood in the object around it.
            if field.has_own_fields() {
                self.keep_secrets(field.children_mut());
            }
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
        self.by_attribute.get(attribute).map(String::as_str)
    }

    pub fn below(&self, json_name: &str) -> &Block {
        (self.fields.get(json_name)).map_or(&Resource::none().block, |(_, block)| block)
    }
}

/// As much as can be read. A file with a mistake was edited, which the import reports before it replaces anything.
pub(super) fn parse<Record: Decode + Default>(text: &str) -> Record {
    let (source, diagnostics) = (
        Sources::default().add("", text),
        &mut Diagnostics::default(),
    );
    let node = read::parse(&source, diagnostics).unwrap_or_default();
    let mut record = Record::default();
    record.merge(
        &node,
        &mut Decoder {
            diagnostics,
            strict: false,
        },
    );
    record
}

fn attribute_name(field: &Field) -> String {
    identifier(&snake_case(&field.name))
}
