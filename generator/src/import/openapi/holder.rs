//! Where the other side of a link can be read: in a list below the parent, or in a field of the parent.

use super::envelope::{listed, wrapper};
use super::paths::{Clue, Paths, Route};
use crate::import::names::{identifier, singular};
use crate::import::schema::{Kind, Shape};
use crate::model::path;

/// A list of what a parent is linked to, or the one value of that kind.
pub(super) struct Holder<'o, 'd> {
    pub read: Route<'o, 'd>,
    /// The dotted path to it in the reply.
    pub items: String,
    pub item: Shape<'d>,
    /// The key of the parent's field, if it is one.
    pub field: Option<&'d str>,
    pub is_single: bool,
    /// For each key of the link, the steps to its value in an item.
    pub places: Vec<Vec<&'d str>>,
}

/// What a link is known by.
pub(super) struct Sought<'a, 'd> {
    /// The singular of what the parent is linked to.
    pub subject: &'a str,
    pub keys: &'a [(&'d str, Shape<'d>)],
    /// The key of the collection that the link's own path lies in.
    pub collection: Option<&'a str>,
    pub owner: Option<&'a str>,
}

impl Sought<'_, '_> {
    /// What a holder that is named for the link may be called.
    fn nouns(&self) -> Vec<String> {
        match self.keys {
            [(key, _)] => vec![self.subject.to_owned(), noun_of(key)],
            _ => vec![self.subject.to_owned()],
        }
    }

    /// The items of any other holder have one of these properties, or `places` finds none.
    fn telling_properties(&self) -> Vec<String> {
        match self.keys {
            [(key, _)] if is_generic(&noun_of(key)) => vec![self.subject.to_owned()],
            [(key, _)] => vec![identifier(key), noun_of(key)],
            keys => Vec::from_iter(keys.first().map(|(key, _)| identifier(key))),
        }
    }
}

impl<'o, 'd> Holder<'o, 'd> {
    /// One that is named for the link comes before any other.
    pub fn find(paths: &Paths<'o, 'd>, sought: &Sought<'_, 'd>) -> Option<Self> {
        let own = sought.collection.and_then(|key| paths.at("GET", key));
        let own = own
            .and_then(Self::list)
            .and_then(|own| own.placed(sought, true));
        own.or_else(|| Self::at_parent(paths, sought, true))
            .or_else(|| Self::at_parent(paths, sought, false))
    }

    /// A field of the parent, or else a list below it.
    fn at_parent(paths: &Paths<'o, 'd>, sought: &Sought<'_, 'd>, is_named: bool) -> Option<Self> {
        let (owner, nouns) = (sought.owner?, sought.nouns());
        let fitting = |holder: Self| {
            let name = holder.field.map_or_else(|| holder.read.noun(), noun_of);
            (nouns.contains(&name) == is_named).then(|| holder.placed(sought, is_named))?
        };
        let in_list = || {
            let clues = match is_named {
                true => Vec::from_iter(nouns.iter().cloned().map(Clue::Noun)),
                false => {
                    Vec::from_iter(sought.telling_properties().into_iter().map(Clue::Property))
                }
            };
            let first = |clue| {
                paths
                    .lists_below(owner, clue)
                    .filter_map(Self::list)
                    .find_map(fitting)
            };
            clues
                .iter()
                .filter_map(first)
                .min_by_key(|own| own.read.order())
        };
        let mut fields = paths.at("GET", owner).into_iter().flat_map(Self::fields);
        fields.find_map(fitting).or_else(in_list)
    }

    fn placed(self, sought: &Sought<'_, 'd>, is_named: bool) -> Option<Self> {
        let places = self.places(sought, is_named)?;
        Some(Self { places, ..self })
    }

    fn list(read: Route<'o, 'd>) -> Option<Self> {
        let (items, item) = listed(read.reply()?, &read.noun())?;
        Some(Self {
            read,
            items,
            item,
            field: None,
            is_single: false,
            places: Vec::new(),
        })
    }

    fn fields(read: Route<'o, 'd>) -> Vec<Self> {
        let reply = read.reply().unwrap_or_default();
        let key = wrapper(&reply, &read.noun());
        let object = key.and_then(|key| reply.property(key)).unwrap_or(reply);
        let fields = object
            .properties
            .iter()
            .filter(|(name, _)| !name.contains('.'));
        let holder = |(name, schema): (&&'d str, &crate::import::schema::Schema<'d>)| {
            let value = schema.shape();
            let is_single = value.kind != Kind::Array;
            Self {
                read,
                items: path::join(key.unwrap_or_default(), name),
                item: if is_single {
                    value
                } else {
                    value.element().unwrap_or_default()
                },
                field: Some(name),
                is_single,
                places: Vec::new(),
            }
        };
        fields.map(holder).collect()
    }

    /// One that is not named for the link must show by its items that it is the one.
    fn places(&self, sought: &Sought<'_, 'd>, is_named: bool) -> Option<Vec<Vec<&'d str>>> {
        let item = &self.item;
        if self.is_single && !is_named {
            return None;
        }
        let [(key, shape)] = sought.keys else {
            let has_all = sought
                .keys
                .iter()
                .all(|(key, _)| item.properties.contains_key(key));
            return has_all.then(|| sought.keys.iter().map(|(key, _)| vec![*key]).collect());
        };
        let noun = Some(noun_of(key)).filter(|own| !is_generic(own));
        let named = |name: &str| {
            item.properties
                .keys()
                .copied()
                .find(|own| identifier(own) == name)
        };
        let same = named(&identifier(key)).filter(|_| is_named || noun.is_some());
        let inner = named(noun.as_deref().unwrap_or(sought.subject));
        let place = match (same.and_then(|own| item.property(own)), inner) {
            (Some(value), _) if value.kind == shape.kind || value.kind.identifies() => vec![same?],
            (_, Some(inner)) if let Some(id) = id_in(&item.property(inner)?, key, shape) => {
                vec![inner, id]
            }
            _ if !is_named => return None,
            (_, Some(inner)) if item.property(inner)?.kind.identifies() => vec![inner],
            _ if item.kind.identifies() => Vec::new(),
            _ => vec![id_in(item, key, shape)?],
        };
        Some(vec![place])
    }
}

/// The property of an object that a key holds, as `id` for `user_id`, or `login` for `username`.
fn id_in<'d>(object: &Shape<'d>, key: &str, shape: &Shape) -> Option<&'d str> {
    let name = identifier(key);
    let last = name.rsplit('_').next().unwrap_or_default();
    let usual: &[_] = match shape.kind {
        Kind::String
            if !last.ends_with("id")
                && object
                    .property("id")
                    .is_none_or(|id| id.kind != Kind::String || last.ends_with("name")) =>
        {
            &["name", "login", "username", "slug", "key"]
        }
        _ => &["id", "uuid", "uid"],
    };
    [last].iter().chain(usual).find_map(|name| {
        let found = object
            .properties
            .keys()
            .copied()
            .find(|own| identifier(own) == *name)?;
        object.property(found)?.kind.identifies().then_some(found)
    })
}

/// `droplet` for `droplet_ids`, `droplet_id` and `droplets`.
pub(super) fn noun_of(key: &str) -> String {
    let name = singular(key);
    let bare = ["_id", "_uuid", "_name"]
        .iter()
        .find_map(|end| name.strip_suffix(end));
    bare.unwrap_or(&name).to_owned()
}

pub(super) fn is_generic(noun: &str) -> bool {
    ["id", "uuid", "name", "key", "type", "value"].contains(&noun)
}
