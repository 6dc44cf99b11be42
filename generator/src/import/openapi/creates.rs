//! Tells whether a write makes an object, and finds the path of that object.

use super::envelope::{is_list, object_in, resembles};
use super::paths::{Paths, Route};
use super::words::{self, CREATES, READS};
use crate::import::names;
use crate::import::schema::{Kind, Schema};

/// Whether a read gives what a write takes, as far as the document tells.
pub(super) fn gives_back(read: Route, write: Route) -> bool {
    let Some(taken) = write.takes() else {
        return false;
    };
    let is_verb = write.method == "POST"
        && write
            .path
            .literals()
            .next_back()
            .is_some_and(words::is_verb);
    let given = read.reply().unwrap_or_default();
    let [taken, given] = [taken.clone(), given].map(|shape| object_in(shape, &write.noun()));
    let shared = taken
        .properties
        .keys()
        .filter(|key| given.properties.contains_key(*key))
        .count();
    match (write.method, taken.properties.len(), given.properties.len()) {
        _ if is_verb => false,
        ("POST", 0, _) => false,
        (_, 0, _) => {
            taken.kind != Kind::Unspecified && (given.kind == taken.kind || read.reply().is_none())
        }
        (_, _, 0) if given.kind == Kind::Array => false,
        ("POST", _, 0) => {
            write.path.is_item()
                || write.ends_in(words::SETTINGS)
                || !words::only_creates(&write.title())
                    && write.title().to_lowercase().contains("configur")
        }
        (_, _, 0) => true,
        // A `POST` with the key of a list adds to that list.
        ("POST", count, _) => {
            2 * shared >= count
                && !is_list(given.clone(), &write.noun())
                && !(count == 1 && write.word().is_some_and(words::is_plural))
        }
        _ => shared > 0,
    }
}

/// Whether the client chooses the object's path, with no better way to create it.
pub(super) fn writes_in_place(paths: &Paths, create: Route) -> bool {
    let key = create.path.key();
    let on_collection = create.method == "POST" && !create.path.is_item();
    let has_own = |(read, delete): (Route, Route)| {
        let gives_list = read.reply().is_some_and(|reply| reply.kind == Kind::Array);
        let takes_list =
            create.method == "PUT" && create.takes().is_some_and(|body| body.kind == Kind::Array);
        let takes_id = delete.id_parameter(&create.noun()).is_some()
            || delete
                .takes()
                .is_some_and(|body| body.properties.contains_key("id"));
        !gives_list || takes_list || (on_collection && takes_id)
    };
    let lacks = |method| paths.at(method, &key).is_none();
    let may_create = match create.method {
        "PUT" => lacks("POST"),
        "PATCH" => lacks("POST") && lacks("PUT") && (create.upserts() || create.may_answer("201")),
        method => method == "POST",
    };
    may_create
        && create.tag.is_none()
        && (paths.at("GET", &key).zip(paths.at("DELETE", &key))).is_some_and(has_own)
        && !is_created_elsewhere(paths, create)
}

/// Whether a write to a collection is an upsert, whose body must have the key that the object's path ends in.
pub(super) fn upserts_by_key(paths: &Paths, write: Route, object: Route) -> bool {
    let last = object.path.placeholders().pop();
    let Some((last, body)) = last.zip(write.takes()).filter(|_| object.path.is_item()) else {
        return false;
    };
    let is_only_create = || {
        let keys = [write.path.key(), object.path.key()];
        (keys.iter().all(|key| paths.at("POST", key).is_none()))
            && paths.at("PUT", &keys[1]).is_none()
    };
    let is_upsert = match write.method {
        "POST" => write.upserts(),
        "PUT" => is_only_create() && paths.at("DELETE", &object.path.key()).is_some(),
        _ => false,
    };
    let is_key = |key: &&str| {
        let [key, last] = [*key, last.name].map(names::identifier);
        key == last || format!("{}_{key}", write.noun()) == last
    };
    is_upsert
        && !write.path.is_item()
        && object_in(body.clone(), &write.noun())
            .required
            .iter()
            .any(is_key)
}

/// Whether the collection of the item that a write addresses has a create.
pub(super) fn is_created_elsewhere(paths: &Paths, write: Route) -> bool {
    write.path.collection_key().is_some_and(|collection| {
        let above = collection.strip_suffix("/id").unwrap_or(&collection);
        paths.at("POST", above).is_some_and(|own| !is_bulk(own))
            || !paths.with_verbs(&["POST"], above, &["create"]).is_empty()
    })
}

/// Whether a create takes the names of several objects, as `usernames`, and answers with them all.
pub(super) fn is_bulk(create: Route) -> bool {
    let (Some(body), Some(reply)) = (create.takes(), create.reply()) else {
        return false;
    };
    let lists_names = |(key, schema): (&&str, &Schema)| {
        let name = names::identifier(key);
        let name = name
            .trim_start_matches(&create.noun())
            .trim_start_matches('_');
        name == "names" && schema.shape().kind == Kind::Array
    };
    reply.kind == Kind::Array
        && !body.properties.contains_key("name")
        && body.properties.iter().any(lists_names)
}

pub(super) fn object_below<'o, 'd>(paths: &Paths<'o, 'd>, create: Route) -> Option<Route<'o, 'd>> {
    let collection = create.collection_key();
    // `things/import` makes a thing only where `things` does not.
    if create.tag.is_some()
        || (collection != create.path.key()
            && (!create.ends_in(CREATES) || paths.at("POST", &collection).is_some()))
    {
        return None;
    }
    let at = |end: &str| {
        let key = format!("{collection}{end}");
        paths.at("GET", &key).or_else(|| paths.at("DELETE", &key))
    };
    let has_names = paths
        .at("POST", &format!("{collection}/name/{{}}"))
        .is_some();
    (at("/{}").or_else(|| at("/{}/{}"))).or_else(|| at("/id/{}").filter(|_| !has_names))
}

/// Pairs `POST things/create` with `GET things/get?id=`.
pub(super) fn read_by_verb<'o, 'd>(paths: &Paths<'o, 'd>, create: Route) -> Option<Route<'o, 'd>> {
    let reads = paths.with_verbs(&["GET"], &create.collection_key(), READS);
    reads.into_iter().next().filter(|_| create.ends_in(CREATES))
}

/// Pairs `POST /orgs/{org}/teams` with `GET /teams/{id}`, if both give one type and no other read could be meant.
pub(super) fn object_elsewhere<'o, 'd>(
    paths: &Paths<'o, 'd>,
    create: Route<'o, 'd>,
) -> Result<Route<'o, 'd>, String> {
    let noun = match create.word().map(words::split) {
        Some((verb, noun)) if verb == "create" && !noun.is_empty() => noun,
        _ => create.noun(),
    };
    let made = object_in(create.reply().unwrap_or_default(), &noun);
    let gives_it = |route: &Route<'o, 'd>| {
        !route.deprecated
            && route
                .reply()
                .is_some_and(|other| resembles(&object_in(other, &noun), &made))
    };
    let is_in_reach =
        |read: &&Route| read.path.placeholders().len() <= create.path.placeholders().len() + 1;
    // An empty reply, as most actions have, is like nothing, not even itself.
    let namesakes = if resembles(&made, &made) {
        paths.reads_of(&noun)
    } else {
        &[]
    };
    let mut reads = Vec::from_iter(
        namesakes
            .iter()
            .filter(is_in_reach)
            .copied()
            .filter(gives_it),
    );
    // The one in the create's own part of the API is meant.
    let is_near = |read: &Route| {
        read.path.literals().next() == create.path.literals().next()
            && read.path.literals().nth(1) == create.path.literals().nth(1)
    };
    if reads.len() > 1 && reads.iter().filter(|own| is_near(own)).count() == 1 {
        reads.retain(is_near);
    }
    match reads[..] {
        [] => {
            Err("no path leads to an object that it creates, so it looks like an action".to_owned())
        }
        [read] => Ok(read),
        _ => Err(
            "several operations read its objects; say which belong together with --operations"
                .to_owned(),
        ),
    }
}
