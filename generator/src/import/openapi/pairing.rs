//! Finds the operations that read, update and delete what an operation creates.

use std::collections::{HashMap, HashSet};

use super::envelope::{id_names, is_list};
use super::operation::{Body, Operation, Parameter};
use crate::diagnostic::nearest;
use crate::import::choices::NamedOperations;
use crate::import::names::{self, Unnamed};
use crate::import::schema::Kind;
use crate::import::template::Template;

/// An operation whose path a definition can hold.
#[derive(Clone, Copy)]
pub(super) struct Route<'o, 'd> {
    pub operation: &'o Operation<'d>,
    pub path: &'o Template<'d>,
}

/// The operations of one resource.
pub(super) struct Pairing<'o, 'd> {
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

/// A document's operations, by what their paths address.
pub(super) struct Paths<'o, 'd> {
    operations: &'o [Operation<'d>],
    by_key: HashMap<(&'static str, String), Route<'o, 'd>>,
}

impl<'o, 'd> Route<'o, 'd> {
    fn of(operation: &'o Operation<'d>) -> Option<Self> {
        Some(Route {
            operation,
            path: operation.path.as_ref()?,
        })
    }

    fn takes_object(&self) -> bool {
        matches!(self.body(), Body::Json { shape, .. } if !shape.properties.is_empty())
    }

    /// The singular of the collection that the path ends in.
    fn noun(&self) -> String {
        (self.path.literals().next_back()).map_or_else(|| "object".to_owned(), names::singular)
    }

    /// The query parameter that takes an object's id, where the path does not.
    fn id_parameter(&self, noun: &str) -> Option<Parameter<'d>> {
        let usual = id_names(noun);
        let ranked = self.parameters("query").filter_map(|parameter| {
            let rank =
                (usual.iter()).position(|name| *name == names::identifier(parameter.name))?;
            let is_single = parameter.shape.kind.identifies();
            (is_single && !self.path.is_item()).then_some(((!parameter.required, rank), parameter))
        });
        ranked
            .min_by_key(|(rank, _)| *rank)
            .map(|(_, parameter)| parameter)
    }

    pub fn is(&self, other: Self) -> bool {
        std::ptr::eq(self.operation, other.operation)
    }
}

impl<'d> std::ops::Deref for Route<'_, 'd> {
    type Target = Operation<'d>;

    fn deref(&self) -> &Self::Target {
        self.operation
    }
}

impl<'o, 'd> Paths<'o, 'd> {
    pub fn new(operations: &'o [Operation<'d>]) -> Self {
        let routes = operations.iter().rev().filter_map(Route::of);
        Paths {
            operations,
            by_key: routes
                .map(|route| ((route.method, route.path.key()), route))
                .collect(),
        }
    }

    /// The resource that an operation creates, or why there is none. `None` if it does not look like a create.
    pub fn around(&self, create: &'o Operation<'d>) -> Option<Result<Pairing<'o, 'd>, String>> {
        let create = Route::of(create)?;
        let key = create.path.key();
        let on_collection = create.method == "POST" && !create.path.is_item();
        // Otherwise the client chooses the object's path, and a POST to a collection is the better way.
        let on_object = (create.method == "POST"
            || create.method == "PUT" && self.at("POST", &key).is_none())
            && (self.at("GET", &key).zip(self.at("DELETE", &key))).is_some_and(|(read, delete)| {
                read.reply().is_none_or(|reply| reply.kind != Kind::Array)
                    || on_collection && delete.id_parameter(&create.noun()).is_some()
            })
            && create
                .path
                .collection_key()
                .is_none_or(|collection| self.at("POST", &collection).is_none());
        let object = match self.object_below(create) {
            Some(object) if on_collection => Ok(object),
            Some(_) if !create.path.is_item() && create.method == "PUT" => return None,
            _ if on_object => Ok(create),
            _ if on_collection => self.object_elsewhere(create),
            _ => return None,
        };
        if create.deprecated {
            return Some(Err("it is deprecated".to_owned()));
        }
        Some(object.and_then(|object| self.complete(create, object, None)))
    }

    pub fn named(&self, named: &'o NamedOperations) -> Result<Pairing<'o, 'd>, String> {
        let find = |name: &Option<String>| name.as_deref().map(|name| self.find(name)).transpose();
        let (create, read, update, delete) = (
            self.find(&named.create)?,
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
            None => self
                .object_below(create)
                .or(read)
                .map_or_else(|| self.object_elsewhere(create), Ok)?,
        };
        let found = self.complete(create, object, read)?;
        Ok(Pairing {
            update: update.or(found.update),
            delete: delete.or(found.delete),
            id: named.id.as_deref(),
            ..found
        })
    }

    pub fn why_unused(
        &self,
        operation: &'o Operation<'d>,
        used: &HashSet<&String>,
    ) -> &'static str {
        let Some(route) = Route::of(operation) else {
            return "its path holds a query, or several placeholders in one segment";
        };
        let key = route.path.key();
        let has_resource = ["GET", "POST", "DELETE"].iter().any(|method| {
            self.at(method, &key)
                .is_some_and(|other| used.contains(&other.label))
        });
        match (operation.method, has_resource) {
            ("HEAD" | "OPTIONS" | "TRACE", _) => "no resource needs this method",
            ("GET", true) => "a resource reads one object, and lists none",
            ("GET", false) => "it reads what no resource creates",
            (_, true) if !route.path.is_item() => "it acts on a whole collection",
            (_, true) if route.takes_object() => {
                "another operation updates the object, or this one wraps it differently"
            }
            (_, true) => "it does not take the object as JSON",
            ("DELETE", false) => "it deletes what no resource creates",
            (_, false) => "it changes what no resource creates",
        }
    }

    fn at(&self, method: &'static str, key: &str) -> Option<Route<'o, 'd>> {
        self.by_key.get(&(method, key.to_owned())).copied()
    }

    fn find(&self, name: &str) -> Result<Route<'o, 'd>, String> {
        let names = |operation: &'o Operation<'d>| {
            operation.id.into_iter().chain([operation.label.as_str()])
        };
        let Some(operation) = self
            .operations
            .iter()
            .find(|operation| names(operation).any(|known| known == name))
        else {
            let hint = nearest(name, self.operations.iter().flat_map(names))
                .map(|near| format!("; did you mean `{near}`?"));
            return Err(format!(
                "the document has no operation `{name}`{}",
                hint.unwrap_or_default()
            ));
        };
        Route::of(operation).ok_or_else(|| format!("a definition cannot hold the path of `{name}`"))
    }

    fn object_below(&self, create: Route) -> Option<Route<'o, 'd>> {
        let key = create.path.key() + "/{}";
        self.at("GET", &key).or_else(|| self.at("DELETE", &key))
    }

    /// Pairs `POST /orgs/{org}/teams` with `GET /teams/{id}`, if both give one type and nothing else could be meant.
    fn object_elsewhere(&self, create: Route<'o, 'd>) -> Result<Route<'o, 'd>, String> {
        let reply = create.reply().unwrap_or_default();
        let alike = |method| {
            let routes = self
                .operations
                .iter()
                .filter_map(Route::of)
                .filter(move |route| route.method == method && !route.deprecated);
            routes
                .filter(|route| {
                    route.path.literals().next_back() == create.path.literals().next_back()
                })
                .filter(|route| route.reply().is_some_and(|other| other.is(&reply)))
        };
        let is_in_reach =
            |read: &Route| read.path.placeholders().len() <= create.path.placeholders().len() + 1;
        let reads: Vec<_> = alike("GET")
            .filter(|read| read.path.is_item())
            .filter(is_in_reach)
            .collect();
        match reads[..] {
            [] => Err("no path leads to an object that it creates, so it looks like an action".to_owned()),
            [read] if alike("POST").all(|other| other.is(create)) => Ok(read),
            _ => Err("several operations create or read its objects; say which belong together with --operations".to_owned()),
        }
    }

    fn complete(
        &self,
        create: Route<'o, 'd>,
        object: Route<'o, 'd>,
        read: Option<Route<'o, 'd>>,
    ) -> Result<Pairing<'o, 'd>, String> {
        let key = object.path.key();
        let list = || {
            object
                .path
                .collection_key()
                .and_then(|collection| self.at("GET", &collection))
        };
        let read = read
            .or_else(|| self.at("GET", &key))
            .or_else(list)
            .ok_or("nothing reads the objects that it creates")?;
        let on_object = ["PATCH", "PUT", "POST"]
            .into_iter()
            .filter_map(|method| self.at(method, &key));
        // Some APIs update by sending the object, with its id, to the collection.
        let on_collection = (["PATCH", "PUT"].into_iter())
            .filter_map(|method| self.at(method, &create.path.key()))
            .filter(|update| match (update.body(), create.body()) {
                (Body::Json { shape: updated, .. }, Body::Json { shape: created, .. }) => {
                    let mut keys = updated.properties.keys().map(|key| names::identifier(key));
                    updated.is(&created)
                        || update.id_parameter(&create.noun()).is_some()
                        || keys.any(|key| id_names(&create.noun()).contains(&key))
                }
                _ => false,
            });
        let update = on_object.chain(on_collection).find(|update| {
            update.takes_object() && (update.method != "POST" || !update.is(create))
        });
        Ok(Pairing {
            create,
            read,
            update,
            delete: self.at("DELETE", &key),
            object,
            id: None,
        })
    }
}

impl<'o, 'd> Pairing<'o, 'd> {
    pub fn operations(&self) -> impl Iterator<Item = &'o Operation<'d>> + use<'o, 'd> {
        let update = self.update.filter(|update| !update.is(self.create));
        [Some(self.create), Some(self.read), update, self.delete]
            .into_iter()
            .flatten()
            .map(|route| route.operation)
    }

    /// Whether the object has no read of its own, and is found in its collection.
    pub fn is_listed(&self) -> bool {
        let gives_list = || (self.read.reply()).is_some_and(|reply| is_list(reply, &self.noun()));
        match self.id_parameter(self.read) {
            _ if self.read.path.is_item() => false,
            None if self.object.path.is_item() => true,
            // The id may be one filter of many, on a list whose items go by another key.
            Some(id) if self.object.path.is_item() && !id.required => self
                .read
                .reply()
                .is_none_or(|reply| !reply.properties.contains_key(id.name)),
            None => {
                self.delete
                    .is_some_and(|delete| self.id_parameter(delete).is_some())
                    && gives_list()
            }
            Some(_) => gives_list(),
        }
    }

    /// The query parameter in which one of the operations takes the object's id.
    pub fn id_parameter(&self, route: Route<'o, 'd>) -> Option<Parameter<'d>> {
        route.id_parameter(&self.create.noun())
    }

    /// What one object is called: the singular of its collection, or the word that this abbreviates.
    pub fn noun(&self) -> String {
        let noun = self.create.noun();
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

    pub fn unnamed<'n>(&self, given: Option<&'n str>) -> Unnamed<'n> {
        let path = self.create.path;
        let is_version = |text: &str| {
            text.strip_prefix('v')
                .is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
        };
        let parents = path
            .literals()
            .rev()
            .skip(1)
            .filter(|&text| text != "api" && !is_version(text));
        let mut qualifiers: Vec<_> = parents.map(names::singular).collect();
        let mut noun = self.noun();
        // `lists/manual` names no kind of thing by itself, nor does a bare link such as `teams/{id}/members/{name}`.
        let is_plural = path
            .literals()
            .next_back()
            .is_some_and(|last| names::singular(last) != names::identifier(last));
        if (!is_plural || matches!(self.create.body(), Body::None)) && !qualifiers.is_empty() {
            noun = format!("{}_{noun}", qualifiers.remove(0));
        }
        // Only a resource with no parent goes unqualified, where several share a noun.
        let is_nested = !path.placeholders().is_empty();
        Unnamed {
            given,
            noun,
            rank: (is_nested, if is_nested { 0 } else { qualifiers.len() }),
            qualifiers,
        }
    }
}
