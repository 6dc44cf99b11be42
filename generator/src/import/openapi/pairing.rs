//! Finds the operations that read, update and delete what an operation creates.

use super::creates::{
    gives_back, is_created_elsewhere, object_below, object_elsewhere, read_by_verb, upserts_by_key,
    writes_in_place,
};
use super::envelope::{id_names, is_list, listed, object_in};
use super::operation::{Operation, Parameter};
use super::paths::{Paths, Route};
use super::words::{self, DELETES, UPDATES};
use crate::import::choices::NamedOperations;
use crate::import::names;
use crate::import::schema::{Kind, Shape};

/// How the operations of a type are laid out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// A create makes an object.
    Collection,
    /// The client chooses the object's path, and a write there makes it or overwrites it.
    Upsert,
    /// The object is always there. Its create is its update.
    Singleton,
    /// It ties something to a parent, and is found in that parent.
    Link,
    /// Nothing creates it. What stands for its create is the read of its collection, or else its own.
    ReadOnly,
}

/// The operations of one type.
#[derive(Clone, Copy)]
pub(super) struct Pairing<'o, 'd> {
    pub paths: &'o Paths<'o, 'd>,
    pub layout: Layout,
    pub create: Route<'o, 'd>,
    /// Gives the object, or a list that holds it.
    pub read: Route<'o, 'd>,
    pub update: Option<Route<'o, 'd>>,
    pub delete: Option<Route<'o, 'd>>,
    /// The operation whose path addresses one object.
    pub object: Route<'o, 'd>,
    /// The user's word on which property is the id.
    pub id: Option<&'o str>,
}

impl<'o, 'd> Pairing<'o, 'd> {
    /// The resource that an operation creates, or why there is none. `None` if it does not look like a create.
    pub fn around(paths: &'o Paths<'o, 'd>, create: Route<'o, 'd>) -> Option<Result<Self, String>> {
        let on_collection = create.method == "POST" && !create.path.is_item();
        let object = match object_below(paths, create) {
            Some(object) if on_collection || upserts_by_key(paths, create, object) => Ok(object),
            Some(_) if !create.path.is_item() && create.method == "PUT" => return None,
            _ if writes_in_place(paths, create) => Ok(create),
            _ if on_collection => (read_by_verb(paths, create).ok_or(()))
                .or_else(|()| object_elsewhere(paths, create)),
            _ => return None,
        };
        if create.deprecated {
            return Some(Err("it is deprecated".to_owned()));
        }
        Some(object.and_then(|object| Self::complete(paths, create, object, None)))
    }

    /// A `PUT` that says that it can make the object, for a collection whose own create is of no use.
    pub fn in_place(
        paths: &'o Paths<'o, 'd>,
        write: Route<'o, 'd>,
    ) -> Option<Result<Self, String>> {
        let may_create = write.method == "PUT" && (write.upserts() || write.may_answer("201"));
        let has = |method| paths.at(method, &write.path.key()).is_some();
        (may_create && write.path.is_item() && !write.deprecated && has("GET") && has("DELETE"))
            .then(|| Self::complete(paths, write, write, None))
    }

    /// The settings that a write changes, where a read on its path gives them back and nothing creates them.
    pub fn singleton(paths: &'o Paths<'o, 'd>, write: Route<'o, 'd>) -> Option<Self> {
        let key = write.path.key();
        let read = paths.at("GET", &key)?;
        let is_collection = !write.path.is_item()
            && paths.has_items(&key)
            && write.word().is_some_and(words::is_plural);
        if write.deprecated
            || write.tag.is_some()
            || is_collection
            || is_created_elsewhere(paths, write)
            || write.other_key(paths).is_some()
            || !gives_back(read, write)
        {
            return None;
        }
        let writes = ["PATCH", "PUT", "POST"]
            .into_iter()
            .filter_map(|method| paths.at(method, &key));
        let write = widest(writes.filter(|own| gives_back(read, *own)), None)?;
        Some(Pairing {
            paths,
            layout: Layout::Singleton,
            create: write,
            read,
            update: Some(write),
            // To delete an item that something else made would be more than to reset it.
            delete: paths
                .at("DELETE", &key)
                .filter(|own| !own.path.is_item() && !own.takes_object()),
            object: write,
            id: None,
        })
    }

    /// The ways to make data sources of a read, the best first.
    pub fn read_only(paths: &'o Paths<'o, 'd>, read: Route<'o, 'd>) -> impl Iterator<Item = Self> {
        let list = (read.path.collection_key()).and_then(|key| paths.lists_of(&key).next());
        list.into_iter().chain([read]).map(move |create| Pairing {
            paths,
            layout: Layout::ReadOnly,
            create,
            read,
            update: None,
            delete: None,
            object: read,
            id: None,
        })
    }

    pub fn named(paths: &'o Paths<'o, 'd>, named: &'o NamedOperations) -> Result<Self, String> {
        let find = |name: &Option<String>| name.as_deref().map(|name| paths.find(name)).transpose();
        let (create, read, update, delete) = (
            paths.find(&named.create)?,
            find(&named.read)?,
            find(&named.update)?,
            find(&named.delete)?,
        );
        let object = match [read, delete, update]
            .into_iter()
            .flatten()
            .find(|route| route.path.is_item())
        {
            Some(object) => object,
            None if create.method != "POST" || create.path.is_item() => create,
            None => object_below(paths, create)
                .or(read)
                .map_or_else(|| object_elsewhere(paths, create), Ok)?,
        };
        let found = Self::complete(paths, create, object, read)?;
        Ok(Pairing {
            update: update.or(found.update),
            delete: delete.or(found.delete),
            id: named.id.as_deref(),
            ..found
        })
    }

    fn complete(
        paths: &'o Paths<'o, 'd>,
        create: Route<'o, 'd>,
        object: Route<'o, 'd>,
        read: Option<Route<'o, 'd>>,
    ) -> Result<Self, String> {
        let key = object.path.key();
        let list = || paths.at("GET", &object.path.collection_key()?);
        let read = (read.or_else(|| paths.at("GET", &key)).or_else(list))
            .ok_or("nothing reads the objects that it creates")?;
        let mut pairing = Pairing {
            paths,
            layout: Layout::Collection,
            create,
            read,
            update: None,
            delete: None,
            object,
            id: None,
        };
        pairing.update = widest(pairing.updates(), create.takes());
        pairing.delete = pairing.find_delete();
        if create.path.key() == key
            && pairing
                .delete
                .is_none_or(|delete| pairing.id_parameter(delete).is_none())
        {
            if create.path.is_item() {
                pairing.layout = Layout::Upsert;
            } else if pairing.update.is_some_and(|update| update.is(create)) {
                pairing.layout = Layout::Singleton;
            }
        }
        Ok(pairing)
    }

    /// Each operation that could update the whole object, the likeliest first.
    pub fn updates(&self) -> impl Iterator<Item = Route<'o, 'd>> {
        const METHODS: [&str; 3] = ["PATCH", "PUT", "POST"];
        let Self { paths, create, .. } = *self;
        let (key, collection) = (self.object.path.key(), create.collection_key());
        let on_object = METHODS
            .into_iter()
            .filter_map(|method| paths.at(method, &key));
        let on_object = Vec::from_iter(on_object.chain(paths.with_verbs(&METHODS, &key, UPDATES)));
        // Some APIs update by sending the object, with its id, to the collection.
        let on_collection = (["PATCH", "PUT"]
            .into_iter()
            .filter_map(|method| paths.at(method, &collection)))
        .chain(paths.with_verbs(&METHODS, &collection, UPDATES))
        .filter(|update| {
            self.is_addressed(*update)
                || update
                    .takes()
                    .zip(create.takes())
                    .is_some_and(|(ours, its)| ours.is(its))
        });
        let on_collection =
            Vec::from_iter(on_collection.chain(self.is_keyed_upsert().then_some(create)));
        let repeats = self.repeats_create() || self.is_keyed_upsert();
        (on_object.into_iter().chain(on_collection)).filter(move |update| {
            (update.takes_object()
                || update.takes_json_patch()
                || (update.is(create) && update.takes().is_some()))
                && (update.method != "POST" || !update.is(create) || repeats)
        })
    }

    /// Whether a write to the collection makes or overwrites the object that its body names.
    pub fn is_keyed_upsert(&self) -> bool {
        upserts_by_key(self.paths, self.create, self.object)
    }

    /// Whether a `POST` that makes the object also changes it.
    fn repeats_create(&self) -> bool {
        let create = self.create;
        let is_own_path = create.path.is_item()
            || gives_back(self.read, create)
                && self
                    .paths
                    .at("DELETE", &create.path.key())
                    .is_none_or(|delete| self.id_parameter(delete).is_none());
        let title = create.title();
        is_own_path && !words::only_creates(&title) && (create.path.is_item() || !title.is_empty())
    }

    fn find_delete(&self) -> Option<Route<'o, 'd>> {
        let (paths, key, collection) = (
            self.paths,
            self.object.path.key(),
            self.create.collection_key(),
        );
        let needs_no_body = |own: &Route| own.takes().is_none_or(|body| body.required.is_empty());
        let by_verb = paths
            .with_verbs(&["POST", "DELETE"], &key, DELETES)
            .into_iter();
        let on_collection = (paths.at("DELETE", &collection).into_iter()).chain(paths.with_verbs(
            &["POST", "DELETE"],
            &collection,
            DELETES,
        ));
        (paths.at("DELETE", &key))
            .or_else(|| {
                by_verb
                    .filter(|_| self.object.path.is_item())
                    .find(needs_no_body)
            })
            .or_else(|| {
                on_collection
                    .into_iter()
                    .find(|delete| self.is_addressed(*delete))
            })
    }

    /// Whether a write to the collection can say which object it is about.
    fn is_addressed(&self, write: Route<'o, 'd>) -> bool {
        self.id_parameter(write).is_some() || self.id_in_body(write).is_some() || takes_ids(write)
    }

    /// The key under which a body takes the object's id, or a list of ids.
    pub fn id_in_body(&self, write: Route<'o, 'd>) -> Option<&'d str> {
        let noun = self.create.noun();
        let last = self
            .object
            .path
            .placeholders()
            .pop()
            .filter(|_| self.object.path.is_item());
        let known = Vec::from_iter(
            id_names(&noun)
                .into_iter()
                .chain(last.map(|own| names::identifier(own.name))),
        );
        let body = write.takes()?;
        let body = object_in(body.clone(), &noun);
        let is_id = |key: &&str| {
            let may_be_many = write.method == "DELETE" || write.ends_in(DELETES);
            known.contains(&names::identifier(key))
                || (may_be_many && known.contains(&names::singular(key)))
        };
        body.properties.keys().copied().find(is_id)
    }

    pub fn operations(&self) -> impl Iterator<Item = &'o Operation<'d>> + use<'o, 'd> {
        self.routes().map(|route| route.operation)
    }

    /// Each once. The first identifies the type from one import to the next.
    pub fn routes(&self) -> impl Iterator<Item = Route<'o, 'd>> + use<'o, 'd> {
        let create = Some(self.create).filter(|_| self.layout != Layout::ReadOnly);
        let update = self.update.filter(|update| !update.is(self.create));
        [create, Some(self.read), update, self.delete]
            .into_iter()
            .flatten()
    }

    /// Whether the object has no read of its own, and is found in its collection.
    pub fn is_listed(&self) -> bool {
        let gives_list = || (self.read.reply()).is_some_and(|reply| is_list(reply, &self.noun()));
        match self.id_parameter(self.read) {
            _ if self.layout == Layout::Link => true,
            _ if self.read.path.is_item() || self.layout == Layout::Singleton => false,
            _ if self.layout == Layout::ReadOnly => lists_objects(self.read),
            None if self.object.path.is_item() => true,
            // The id may be one filter of many, on a list whose items go by another key.
            Some(id) if self.object.path.is_item() && !id.required => self
                .read
                .reply()
                .is_none_or(|reply| !reply.properties.contains_key(id.name)),

            None => self.delete.is_some_and(|delete| self.is_addressed(delete)) && gives_list(),
            Some(_) => gives_list(),
        }
    }

    /// The query parameter in which one of the operations takes the object's id.
    pub fn id_parameter(&self, route: Route<'o, 'd>) -> Option<Parameter<'d>> {
        route.id_parameter(&self.create.noun())
    }

    /// What one object is called: the singular of its collection, or the word that this abbreviates.
    pub fn noun(&self) -> String {
        let named_by =
            if self.create.word().is_some_and(words::is_verb) && self.object.path.is_item() {
                self.object
            } else {
                self.create
            };
        let noun = named_by.noun();
        let schema = self
            .read
            .reply()
            .and_then(|reply| reply.name)
            .map(names::identifier);
        schema
            .filter(|word| {
                word.starts_with(&noun)
                    && word.chars().all(char::is_alphabetic)
                    && !word.ends_with('s')
            })
            .unwrap_or(noun)
    }
}

/// Whether a body is a bare list of ids.
pub(super) fn takes_ids(write: Route) -> bool {
    let list = write.takes().filter(|body| body.kind == Kind::Array);
    list.and_then(Shape::element)
        .is_some_and(|item| item.kind.identifies())
}

/// Whether a read gives a list of objects, and not one object that has a list among its properties.
pub(super) fn lists_objects(read: Route) -> bool {
    let Some(reply) = read.reply().filter(|_| !read.path.is_item()) else {
        return false;
    };
    let is_object = ["id", "name"]
        .iter()
        .any(|key| reply.properties.contains_key(key));
    let is_many = reply.kind == Kind::Array
        || read.nouns().next().is_some_and(words::is_plural)
        || read.ends_in(words::LISTS);
    let is_settings = read.ends_in(&["settings", "options", "preferences", "details"])
        && reply.kind != Kind::Array;
    is_list(reply.clone(), &read.noun())
        && listed(reply.clone(), &read.noun()).is_some_and(|(_, item)| !item.properties.is_empty())
        || is_many
            && !is_object
            && !is_settings
            && listed(reply, &read.noun()).is_some_and(|(_, item)| !item.properties.is_empty())
}

/// Of several updates, the first that takes the most of what the create does.
fn widest<'o, 'd>(
    updates: impl Iterator<Item = Route<'o, 'd>>,
    created: Option<&Shape<'d>>,
) -> Option<Route<'o, 'd>> {
    let keys = |shape: &Shape<'d>| object_in(shape.clone(), "").properties;
    let created = created.map(keys);
    let width = |update: &Route<'o, 'd>| {
        let taken = update.takes().map(keys).unwrap_or_default();
        let counts = |key: &&&str| created.as_ref().is_none_or(|own| own.contains_key(**key));
        (!update.deprecated, taken.keys().filter(counts).count())
    };
    updates.min_by_key(|update| std::cmp::Reverse(width(update)))
}
