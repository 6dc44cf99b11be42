//! Associations: what one operation adds to a parent, another takes away, and a read of the parent shows.

mod define;

use super::creates::is_created_elsewhere;
use super::envelope::object_in;
use super::holder::{Holder, Sought, is_generic, noun_of};
use super::media::Body;
use super::pairing::{Layout, Pairing};
use super::paths::{Paths, Route};
use super::payload::{Payload, schema_of};
use super::words;
use crate::import::names::{identifier, singular};
use crate::import::schema::{Kind, Shape};
pub(super) use define::define;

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
        update: updater(paths, create, delete),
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
    let by_verb =
        words::link_of(&verb).and_then(|(undoers, _)| paths.beside(create, undoers, &rest));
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
        let near = [&key, &create.path.parent_key()].map(|key| paths.undoers_after(key));
        (near.into_iter().flatten().copied().filter(has_keys)).min_by_key(Route::order)
    };
    by_verb.or_else(|| {
        on_path()
            .or_else(by_body)
            .or_else(on_item)
            .filter(|_| create.tag.is_none() && create.method == "POST")
    })
}

fn updater<'o, 'd>(
    paths: &Paths<'o, 'd>,
    create: Route<'o, 'd>,
    delete: Option<Route>,
) -> Option<Route<'o, 'd>> {
    let item = delete.map_or(create.path, |own| own.path);
    let on_item = || (["PATCH", "PUT"].iter()).find_map(|method| paths.at(method, &item.key()));
    let update = match create.word().map(words::split) {
        _ if item.is_item() => on_item(),
        Some((_, rest)) if !rest.is_empty() => paths.beside(create, &["update"], &rest),
        _ => None,
    };
    update.filter(|own| own.takes_object())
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
