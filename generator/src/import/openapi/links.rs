//! Associations: what one operation adds to a parent, another takes away, and a read of the parent shows.

use serde_json::{Value as Json, json};

use super::draft::{self, Defined, Risk};
use super::envelope::object_in;
use super::holder::{Holder, Sought, is_generic, noun_of};
use super::lookups::about_pages;
use super::media::Body;
use super::pairing::{Layout, Pairing, is_created_elsewhere};
use super::paths::{Paths, Route};
use super::payload::{Payload, schema_of, value_of};
use super::variables::Variables;
use super::{paging, progress, words};
use crate::definition::{Action, Field, Flag, List, Resource};
use crate::import::document::Dialect;
use crate::import::earlier;
use crate::import::fields::{self, Views};
use crate::import::found::{Found, quoted};
use crate::import::names::{identifier, singular, snake_case};
use crate::import::records::{any_value, given, text, texts};
use crate::import::schema::{Kind, Shape};
use crate::import::scope::Scope;
use crate::model::Typing;
use crate::model::envelope::FIELDS;
use crate::model::template::{placeholder, placeholders};

struct Link<'o, 'd> {
    create: Payload<'d>,
    /// Absent where the delete's path says which one is meant, or there is only one.
    delete: Option<Payload<'d>>,
    /// What tells it from the parent's other links.
    keys: Vec<(&'d str, Shape<'d>)>,
    holder: Holder<'o, 'd>,
}

/// The link that an operation makes. `None` if nothing undoes it.
pub(super) fn around<'o, 'd>(
    paths: &'o Paths<'o, 'd>,
    create: Route<'o, 'd>,
) -> Option<Result<Pairing<'o, 'd>, String>> {
    if !["POST", "PUT"].contains(&create.method)
        || create.deprecated
        || matches!(create.body(), Body::JsonPatch | Body::Other)
    {
        return None;
    }
    let delete = undoer(paths, create);
    // An item that only a list shows may be set, though nothing makes or removes it.
    let is_setting = create.path.is_item()
        && create.method == "PUT"
        && create.takes_object()
        && paths.at("GET", &create.path.key()).is_none()
        && !is_created_elsewhere(paths, create);
    if delete.is_none() && !is_setting {
        return None;
    }
    Some(Link::of(paths, create, delete).map(|link| Pairing {
        paths,
        layout: Layout::Link,
        create,
        read: link.holder.read,
        update: updater(paths, create),
        delete,
        object: delete.filter(|own| own.path.is_item()).unwrap_or(create),
        id: None,
    }))
}

/// What a link is called after its parent: `route` for `add_route`, and `attachment` for `attach`.
pub(super) fn noun(create: Route) -> String {
    let (verb, rest) = create.word().map(words::split).unwrap_or_default();
    match words::link_of(&verb) {
        Some((_, noun)) if rest.is_empty() => noun.to_owned(),
        Some(_) => singular(&rest),
        None => create.noun(),
    }
}

fn undoer<'o, 'd>(paths: &Paths<'o, 'd>, create: Route<'o, 'd>) -> Option<Route<'o, 'd>> {
    let key = create.path.key();
    if create.path.is_item() {
        // Where a collection makes the object, a write to it is its update.
        let is_made = is_created_elsewhere(paths, create) && create.takes().is_some();
        return paths.at("DELETE", &key).filter(|_| !is_made);
    }
    let (verb, rest) = words::split(create.word()?);
    let by_verb = words::link_of(&verb).and_then(|(undoers, _)| {
        let is_undoer =
            |(verb, own): (String, String)| undoers.contains(&verb.as_str()) && own == rest;
        sibling(paths, create, &is_undoer)
    });
    let takes_key = |delete: &Route| {
        let last = delete
            .path
            .placeholders()
            .pop()
            .map(|own| identifier(own.name));
        create.takes().is_some_and(|body| {
            body.properties
                .keys()
                .any(|key| Some(identifier(key)) == last)
        })
    };
    let on_path = || paths.at("DELETE", &key).filter(|own| own.takes().is_some());
    let on_item = || paths.at("DELETE", &format!("{key}/{{}}")).filter(takes_key);
    // `subscribers` is undone by `unsubscribe`, with the same body.
    let by_body = || {
        let has_keys = |own: &Route| {
            create.takes().zip(own.takes()).is_some_and(|(ours, its)| {
                !ours.properties.is_empty() && ours.properties.keys().eq(its.properties.keys())
            })
        };
        let mut beside = paths.below(&create.path.owner_key()?).iter().copied();
        let is_near =
            |own: &Route| [&key, &create.path.parent_key()].contains(&&own.path.parent_key());
        beside.find(|own| own.word().is_some_and(words::is_undoer) && is_near(own) && has_keys(own))
    };
    by_verb.or_else(|| {
        on_path()
            .or_else(by_body)
            .or_else(on_item)
            .filter(|_| create.tag.is_none() && create.method == "POST")
    })
}

fn updater<'o, 'd>(paths: &Paths<'o, 'd>, create: Route<'o, 'd>) -> Option<Route<'o, 'd>> {
    let update = match create.word().map(words::split) {
        None => ["PATCH", "PUT"]
            .iter()
            .find_map(|method| paths.at(method, &create.path.key())),
        Some((_, rest)) => sibling(paths, create, &|(verb, own)| {
            verb == "update" && own == rest && !own.is_empty()
        }),
    };
    update.filter(|own| own.takes_object())
}

/// Another write beside this one, by its verb and the words after that.
fn sibling<'o, 'd>(
    paths: &Paths<'o, 'd>,
    write: Route,
    is_it: &dyn Fn((String, String)) -> bool,
) -> Option<Route<'o, 'd>> {
    let mut beside = paths.below(&write.path.owner_key()?).iter().copied();
    beside.find(|own| {
        own.method != "GET"
            && own.path.parent_key() == write.path.parent_key()
            && own.word().map(words::split).is_some_and(is_it)
    })
}

impl<'o, 'd> Link<'o, 'd> {
    fn of(
        paths: &Paths<'o, 'd>,
        create: Route<'o, 'd>,
        delete: Option<Route<'o, 'd>>,
    ) -> Result<Self, String> {
        let delete = delete.unwrap_or(create);
        let bare_name = create.path.literals().next_back().unwrap_or("ids");
        let mut payload = match create.path.is_item() {
            true => Payload::of_item(create),
            false => Payload::of_member(create, bare_name),
        };
        payload.fields.alternatives = None;
        let removal =
            Some(Payload::of_member(delete, bare_name)).filter(|_| !delete.path.is_item());
        let keys = keys(&payload.fields, delete, removal.as_ref())
            .ok_or("its removal takes what it does not")?;

        let subject = match (noun(create), &keys[..]) {
            (_, [(key, _)])
                if !create.path.is_item()
                    && !is_generic(&noun_of(key))
                    && create.word().is_some_and(|own| {
                        words::split(own).1.is_empty() && words::is_verb(own)
                    }) =>
            {
                noun_of(key)
            }
            (noun, _) => noun,
        };
        let (collection, owner) = (
            create
                .path
                .collection_key()
                .unwrap_or_else(|| create.path.key()),
            create.path.owner_key(),
        );
        let sought = Sought {
            subject: &subject,
            keys: &keys,
            collection: Some(collection.as_str())
                .filter(|_| !create.word().is_some_and(words::is_verb)),
            owner: owner.as_deref(),
        };
        let holder = Holder::find(paths, &sought).ok_or("no read shows what it adds")?;
        let takes_keys = removal.as_ref().is_none_or(|own| {
            keys.iter()
                .any(|(key, _)| own.fields.properties.contains_key(key))
        });
        if !takes_keys && !holder.is_single {
            return Err("its removal does not say which one is meant".to_owned());
        }
        if let Some(update) = holder
            .field
            .and_then(|key| parents_update(paths, owner.as_deref()?, key))
        {
            return Err(format!(
                "it changes a field that `{}` sets as a whole",
                update.label
            ));
        }
        for (key, shape) in &keys {
            payload
                .fields
                .properties
                .entry(key)
                .or_insert_with(|| schema_of(shape));
            payload
                .fields
                .required
                .extend((shape.kind != Kind::Object).then_some(*key));
        }
        Ok(Self {
            create: payload,
            delete: removal,
            keys,
            holder,
        })
    }

    /// The items have the link's keys, and those of a list that is only of links have more.
    fn views(&self, update: Option<&Payload<'d>>) -> Views<'d> {
        let create = &self.create.fields;
        let is_own_object = self
            .holder
            .places
            .iter()
            .zip(&self.keys)
            .all(|(place, (key, _))| place[..] == [*key]);
        let mut read = Shape {
            kind: Kind::Object,
            properties: self.holder.item.properties.clone(),
            ..Shape::default()
        };
        read.properties.retain(|key, _| {
            create.properties.contains_key(key) || (is_own_object && self.holder.field.is_some())
        });
        for (key, _) in &self.keys {
            read.properties.insert(key, create.properties[key].clone());
        }
        Views {
            create: Some(create.clone()),
            update: update.map(|own| own.fields.clone()),
            read: Some(read),
        }
    }

    /// Where an item has the link's one key, unless that is under the key's own name.
    fn item(&self, definition: &Resource) -> Option<Json> {
        let ([(key, _)], [place]) = (&self.keys[..], &self.holder.places[..]) else {
            return None;
        };
        let value = value_of(&definition.attribute_for(key));
        let mut envelope = place
            .iter()
            .rfold(value, |inner, step| json!({ *step: inner }));
        if let Json::Object(members) = &mut envelope {
            members.insert(FIELDS.to_owned(), true.into());
        }
        (place[..] != [*key]).then_some(envelope)
    }
}

/// The end of the delete's path, or what its body needs, or else what the create does.
fn keys<'d>(
    taken: &Shape<'d>,
    delete: Route<'_, 'd>,
    removal: Option<&Payload<'d>>,
) -> Option<Vec<(&'d str, Shape<'d>)>> {
    let Some(removal) = removal else {
        let last = delete.path.placeholders().pop()?;
        let in_body = taken
            .properties
            .keys()
            .find(|key| identifier(key) == identifier(last.name));
        let parameter = delete
            .parameters("path")
            .find(|own| own.name == last.name)?;
        return Some(vec![(
            in_body.map_or(last.name, |key| key),
            parameter.shape,
        )]);
    };
    let is_key = |key: &&str| {
        let is_choice = taken
            .property(key)
            .is_some_and(|own| own.kind == Kind::Object);
        removal.fields.required.contains(key) || is_choice
    };
    let mut names = Vec::from_iter(removal.fields.properties.keys().copied().filter(is_key));
    if names.is_empty() {
        names.extend(
            taken
                .required
                .iter()
                .copied()
                .filter(|key| taken.properties.contains_key(key)),
        );
    }
    if names.is_empty()
        && (taken.properties.len() == 1
            || taken.properties.keys().eq(removal.fields.properties.keys()))
    {
        names.extend(taken.properties.keys());
    }
    let keys: Vec<_> = Option::from_iter(
        names
            .into_iter()
            .map(|key| Some((key, taken.property(key)?))),
    )?;
    let fits = |(_, shape): &(&str, Shape)| {
        shape.kind.identifies() || (shape.kind == Kind::Object && !shape.properties.is_empty())
    };
    (keys.iter().any(|(_, shape)| shape.kind.identifies()) && keys.iter().all(fits)).then_some(keys)
}

/// The operation that sets a field of the parent. A resource for one of its items would undo it, and be undone.
fn parents_update<'o, 'd>(paths: &Paths<'o, 'd>, owner: &str, key: &str) -> Option<Route<'o, 'd>> {
    let whole = ["PATCH", "PUT"]
        .into_iter()
        .filter_map(|method| paths.at(method, owner));
    let setters = paths
        .below(owner)
        .iter()
        .copied()
        .filter(|own| own.word().is_some_and(|word| words::split(word).0 == "set"));
    whole.chain(setters).find(|update| {
        let body = update.takes().map(|body| object_in(body.clone(), ""));
        body.and_then(|body| body.property(key))
            .is_some_and(|own| !own.markers.output)
    })
}

pub(super) fn define(
    pairing: &Pairing,
    name: &str,
    typing: Typing,
    earlier: &earlier::Resource,
) -> Result<Defined, String> {
    let (create, read) = (pairing.create, pairing.read);
    let delete = pairing.delete;
    let link = Link::of(pairing.paths, create, delete)?;
    let update = pairing.update.map(Payload::of_item);
    let mut merged = fields::merge(
        name,
        &link.views(update.as_ref()),
        Dialect::OpenApi,
        typing,
        &earlier.block,
    );
    let is_key = |field: &Field| link.keys.iter().any(|(key, _)| *key == field.json_name());
    for field in merged.fields.iter_mut().filter(|own| !own.output.is_true()) {
        field.create_only = Flag::when(field.immutable.is_true());
        if is_key(field) {
            let is_in_body = || {
                Payload::of_item(create)
                    .fields
                    .property(field.json_name())
                    .is_some_and(|own| !own.markers.output)
            };
            let is_sent = !create.path.is_item() || is_in_body();
            (field.immutable, field.ignore_write) = (Flag::when(true), Flag::when(!is_sent));
            (field.default_from_api, field.default_value, field.nullable) =
                (Flag::ABSENT, None, Flag::ABSENT);
        }
    }
    let scope = Scope::resource(name, &merged.fields, earlier, false);
    let mut variables = Variables::bind(pairing, scope, merged.fields)?;
    let paging = match link.holder.field {
        Some(_) => Ok(None),
        None => paging::of(&read, &link.holder.items, &link.holder.item),
    };
    let risk = paging.as_ref().err().map(|sign| Risk::of_paging(sign));
    let paging = paging.ok().flatten();
    let update = pairing
        .update
        .zip(update)
        .filter(|_| variables.are_updatable());
    let writes = [(Action::Create, create)]
        .into_iter()
        .chain(delete.map(|own| (Action::Delete, own)));
    let writes = Vec::from_iter(writes.chain(update.iter().map(|(own, _)| (Action::Update, *own))));
    let jobs = progress::jobs(pairing, &writes, &link.create.fields);
    let job_read = jobs.as_ref().and_then(|jobs| jobs.read);
    let mut definition = Resource {
        name: name.to_owned().into(),
        create_url: given(variables.url(create, None)?),
        list: Some(Box::new(List {
            url: given(variables.url(read, paging.as_ref().and_then(paging::start))?),
            items: text(&link.holder.items),
            paging,
            ..List::default()
        })),
        update_url: (update
            .as_ref()
            .map(|(own, _)| variables.url(*own, None))
            .transpose()?)
        .and_then(given),
        delete_url: (delete.map(|own| variables.url(own, None)).transpose()?).and_then(given),
        exclude_delete: Flag::when(delete.is_none()),
        immutable: Flag::when(update.is_none()),
        upsert: Flag::when(delete.is_some()),
        job: jobs.map(|jobs| Box::new(draft::job(jobs, &variables))),
        ..Resource::default()
    };
    let own_url = pairing.object.path.url(&variables.of_object);
    (definition.parameters, definition.properties) = variables.into_fields(&mut merged.notes);
    link.address(&mut definition, own_url, typing);
    link.lay_out(&mut definition, update.as_ref().map(|(_, own)| own));

    let pairing = &Pairing {
        update: update.map(|(own, _)| own),
        ..*pairing
    };
    let operations = pairing
        .routes()
        .chain(job_read)
        .map(|own| own.label.clone());
    let mut found = Found::new(definition, operations.collect(), merged.notes);
    link.explain(&mut found);
    draft::finish(found, pairing, &[], risk)
}

impl Link<'_, '_> {
    /// Its id is its parent's and its keys, with any that may hold a slash last.
    fn address(&self, definition: &mut Resource, own_url: String, typing: Typing) {
        let mut keys = Vec::from_iter(&self.keys);
        keys.sort_by_key(|(_, shape)| {
            shape
                .example
                .as_ref()
                .is_some_and(|own| own.to_string().contains('/'))
        });
        let fields = Vec::from_iter(keys.iter().filter_map(|(key, _)| definition.field_for(key)));
        let parts = fields.iter().flat_map(|field| {
            let name = snake_case(&field.name);
            let inner = field
                .properties
                .iter()
                .filter(|own| own.required.is_true() && !own.is_block());
            match field.is_block() {
                true => inner
                    .map(|own| format!("{name}.0.{}", snake_case(&own.name)))
                    .collect(),
                false => vec![name],
            }
        });
        let is_new = |name: &String| placeholders(&own_url).all(|own| own != name);
        let id = (parts.filter(is_new))
            .fold(own_url.trim_end_matches('/').to_owned(), |id, name| {
                format!("{id}/{}", placeholder(&name))
            });
        let is_importable = fields.iter().all(|field| !field.is_block());
        definition.identity = fields.iter().map(|field| field.name.clone()).collect();
        definition.exclude_import = Flag::when(!is_importable);
        definition.exclude_identity_generation = Flag::when(!is_importable);
        definition.import_format = texts(is_importable.then(|| id.clone()));
        definition.id_format = given(&id).filter(|_| typing == Typing::Sdk || !is_importable);
        definition.self_link = given(id);
    }

    fn lay_out(&self, definition: &mut Resource, update: Option<&Payload>) {
        let attribute = &|key: &str| definition.attribute_for(key);
        let create = (!self.create.is_flat()).then(|| self.create.envelope(attribute, Vec::new()));
        let delete = self.delete.as_ref().and_then(|removal| {
            let is_sent = |key: &&str| {
                self.keys.iter().any(|(own, _)| own == key)
                    || (removal.tagged() && self.create.fields.properties.contains_key(key))
            };
            let keys = removal.fields.properties.keys().copied().filter(is_sent);
            let members = Vec::from_iter(keys.map(|key| (key, value_of(&attribute(key)))));
            (!members.is_empty() || !removal.is_flat())
                .then(|| removal.envelope_of(attribute, members))
        });
        let update =
            (update.filter(|own| !own.is_flat())).map(|own| own.envelope(attribute, Vec::new()));
        let item = self.item(definition);
        [
            definition.create_body,
            definition.update_body,
            definition.delete_body,
        ] = [create, update, delete].map(any_value);
        if let Some(list) = &mut definition.list {
            list.item = any_value(item);
            // Many APIs refuse a change to a parent while another is under way.
            definition.mutex = list.url.clone().filter(|_| self.holder.field.is_some());
        }
    }

    fn explain(&self, found: &mut Found) {
        let places = Vec::from_iter(self.holder.places.iter().map(|place| place.join(".")));
        let by = quoted(
            places
                .iter()
                .map(String::as_str)
                .filter(|place| !place.is_empty()),
        );
        let within = self
            .holder
            .field
            .map(|key| format!("`{key}` of "))
            .unwrap_or_default();
        let by = if by.is_empty() {
            by
        } else {
            format!(", by {by}")
        };
        let text = format!(
            "it is a link, and is found in {within}`{}`{by}",
            self.holder.read.label
        );
        found.guess(text, "list: {url: URL, items: PATH, item: ENVELOPE}");
        if let Some(list) = found
            .definition
            .list
            .as_ref()
            .filter(|_| self.holder.field.is_none())
        {
            let (text, keys) = about_pages(list.paging.as_ref(), "list");
            found.guess(text, keys);
        }
    }
}
