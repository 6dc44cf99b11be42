//! Whether a schema's alternatives can be told apart, and what each is called.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::Hash;

use indexmap::IndexSet;
use serde_json::Value as Json;

use super::document::Item;
use super::schema::{Alternatives, Kind, Schema, Shape, Source};

/// Alternatives may be unions in turn, and these may refer to each other.
const MAX_NESTING: usize = 4;

pub(super) enum Union<'d> {
    /// Each alternative is one property of the merged shape.
    Keys(Vec<&'d str>),
    Variants(Variants<'d>),
}

/// Each alternative is an object of its own.
pub(super) struct Variants<'d> {
    pub tag_key: Option<&'d str>,
    pub all: Vec<Variant<'d>>,
    /// The properties that belong to no one variant.
    pub shared: BTreeSet<&'d str>,
}

pub(super) struct Variant<'d> {
    pub name: String,
    pub tag: Option<Json>,
    pub shape: Shape<'d>,
}

/// One alternative as the document has it.
struct Member<'d> {
    item: Item<'d>,
    name: Option<&'d str>,
    shape: Shape<'d>,
}

impl<'d> Member<'d> {
    fn label(&self) -> Option<&'d str> {
        self.name.or(self.item.text("title"))
    }
}

impl<'d> Union<'d> {
    /// `None` if the shape has no alternatives, or none that are objects and can be told apart.
    ///
    /// At the top of a resource, what all variants have alike is shared, as its id must be.
    pub fn of(shape: &Shape<'d>, is_top: bool) -> Option<Self> {
        let alternatives = shape.alternatives.as_ref()?;
        let members = members(alternatives, MAX_NESTING);
        if members.iter().any(|own| own.shape.kind != Kind::Object) {
            return None;
        }
        let mut shared = alternatives.outside.clone();
        let (tag_key, all) = match tagged(shape, &members) {
            Some((key, variants)) => (Some(key), variants),
            None if let Some(keys) = own_keys(&members, &shared) => {
                return (alternatives.source == Source::OneOf).then_some(Self::Keys(keys));
            }
            None => (None, untagged(members, &shared)?),
        };
        if is_top && alternatives.source != Source::Subtypes {
            shared.extend(
                shape
                    .properties
                    .keys()
                    .filter(|key| is_alike_in_all(key, &all)),
            );
        }
        shared.retain(|key| Some(*key) != tag_key);
        Some(Self::Variants(Variants {
            tag_key,
            all,
            shared,
        }))
    }
}

impl<'d> Variants<'d> {
    /// The properties that go into the variants, or that name them.
    pub fn taken(&self) -> impl Iterator<Item = &'d str> {
        let keys = self
            .all
            .iter()
            .flat_map(|own| own.shape.properties.keys().copied());
        keys.chain(self.tag_key)
            .filter(|key| !self.shared.contains(key))
    }

    /// The one that stands for a variant of another request's schema.
    pub fn counterpart(&self, other: &Variant) -> Option<&Variant<'d>> {
        if self.tag_key.is_some() && other.tag.is_some() {
            return self.all.iter().find(|own| own.tag == other.tag);
        }
        let in_common = |own: &&Variant| {
            let keys = own
                .shape
                .properties
                .keys()
                .filter(|key| !self.shared.contains(*key));
            keys.filter(|key| other.shape.properties.contains_key(*key))
                .count()
        };
        (self.all.iter().find(|own| own.name == other.name)).or_else(|| {
            self.all
                .iter()
                .filter(|own| in_common(own) > 0)
                .max_by_key(in_common)
        })
    }
}

fn members<'d>(alternatives: &Alternatives<'d>, depth: usize) -> Vec<Member<'d>> {
    let expanded = |item: &Item<'d>| {
        let mut shape = Schema::Written(*item).shape_alone();
        // A base may map a tag to itself.
        shape
            .alternatives
            .take_if(|inner| inner.members.contains(item));
        match &shape.alternatives {
            Some(inner) if inner.outside.is_empty() && depth > 0 => members(inner, depth - 1),
            _ => {
                let name = name_of(*item);
                vec![Member {
                    item: *item,
                    name,
                    shape,
                }]
            }
        }
    };
    alternatives.members.iter().flat_map(expanded).collect()
}

/// The name under which the document lists a schema, and not that of a base which it extends.
fn name_of(item: Item<'_>) -> Option<&str> {
    let wrapped = match Vec::from_iter(item.list("allOf"))[..] {
        [only] if item.get("properties").is_none() => only,
        _ => item,
    };
    (item.listed_name()).or_else(|| wrapped.text("$ref")?.rsplit('/').next())
}

/// The property whose value says which member an object is, and a variant for each such value.
fn tagged<'d>(shape: &Shape<'d>, members: &[Member<'d>]) -> Option<(&'d str, Vec<Variant<'d>>)> {
    // That of a member which is a union itself tells only its own alternatives apart.
    let mut plain = (members.iter()).filter(|own| own.shape.alternatives.is_none());
    let inherited = || plain.find_map(|own| own.shape.discriminator);
    let discriminator = shape.discriminator.or_else(inherited);
    // Swagger 2 gives only the property's name.
    let declared = discriminator.and_then(|own| own.as_str().or(own.text("propertyName")));
    let mut keys = declared
        .into_iter()
        .chain(members.first()?.shape.properties.keys().copied());
    keys.find_map(|key| {
        let discriminator = discriminator.filter(|_| declared == Some(key));
        let fixed = Vec::from_iter(members.iter().map(|own| fixed_values(&own.shape, key)));
        let holders = tally(fixed.iter().flat_map(HashSet::<_>::from_iter));
        let mut variants = Vec::new();
        for (member, values) in members.iter().zip(&fixed) {
            let is_own = values.iter().all(|value| holders[value] == 1);
            let own = if is_own { values.clone() } else { Vec::new() };
            let tags = tags_of(member, discriminator, own);
            if tags.is_empty() {
                return None;
            }
            variants.extend(tags.into_iter().map(|tag| {
                Variant {
                    name: tag
                        .as_str()
                        .map_or_else(|| format!("{key}_{tag}"), str::to_owned),
                    shape: member.shape.clone(),
                    tag: Some(tag),
                }
            }));
        }
        Some((key, variants))
    })
}

/// How often each value occurs.
fn tally<T: Eq + Hash>(values: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts
}

fn fixed_values(shape: &Shape, key: &str) -> Vec<Json> {
    let property = shape.property(key).unwrap_or_default();
    match property.constant {
        Some(constant) => vec![constant],
        None => property.choices.into_iter().map(Json::from).collect(),
    }
}

/// Those that the mapping gives a member, or else its own values, or else its name.
fn tags_of(member: &Member, discriminator: Option<Item>, own: Vec<Json>) -> Vec<Json> {
    let mapping = discriminator
        .into_iter()
        .flat_map(|own| own.entries("mapping"));
    let is_it = |target: Item| {
        let name = target
            .as_str()
            .and_then(|reference| reference.rsplit('/').next());
        name.is_some() && name == member.name
    };
    // A mapping's keys are text, whatever the type of the property is.
    let typed = |tag: &str| {
        let parsed = tag.parse::<Json>().ok();
        parsed
            .filter(|json| own.contains(json))
            .unwrap_or_else(|| tag.into())
    };
    let mapped = Vec::from_iter(
        mapping
            .filter(|(_, target)| is_it(*target))
            .map(|(tag, _)| typed(tag)),
    );
    let stated = ["x-discriminator-value", "x-ms-discriminator-value"]
        .into_iter()
        .find_map(|key| member.item.resolved().text(key));
    let named = discriminator.and(stated.or(member.name));
    [mapped, own, Vec::from_iter(named.map(Json::from))]
        .into_iter()
        .find(|tags| !tags.is_empty())
        .unwrap_or_default()
}

/// The keys of which an object has exactly one, if that is all that nameless members differ in.
fn own_keys<'d>(members: &[Member<'d>], shared: &BTreeSet<&'d str>) -> Option<Vec<&'d str>> {
    let holders = tally(
        members
            .iter()
            .flat_map(|own| own.shape.properties.keys().copied()),
    );
    let requirers = tally(
        members
            .iter()
            .flat_map(|own| own.shape.required.iter().copied()),
    );
    let is_common = |key: &str| holders[key] == members.len();
    let own_key = |member: &Member<'d>| {
        let is_own = |key: &&&str| requirers[**key] == 1;
        let required = Vec::from_iter(member.shape.required.iter().filter(is_own));
        let &[&key] = &required[..] else { return None };
        let mut keys = member.shape.properties.keys();
        let has_more = keys.any(|own| *own != key && !shared.contains(own) && !is_common(own));
        let is_named = !shared.contains(key) && member.label().is_some();
        (!has_more && !is_named).then_some(key)
    };
    members.iter().map(own_key).collect()
}

fn untagged<'d>(members: Vec<Member<'d>>, shared: &BTreeSet<&'d str>) -> Option<Vec<Variant<'d>>> {
    let own_keys = |member: &Member<'d>| {
        let keys = member.shape.properties.keys().copied();
        IndexSet::<_>::from_iter(keys.filter(|key| !shared.contains(key)))
    };
    let own = Vec::from_iter(members.iter().map(own_keys));
    let holders = tally(own.iter().flatten());
    let needs_more = |one: usize, other: usize| {
        let mut required = members[one].shape.required.iter();
        required.any(|key| own[one].contains(key) && !own[other].contains(key))
    };
    let mut variants = Vec::new();
    for (index, member) in members.iter().enumerate() {
        let is_apart = |other| {
            needs_more(index, other)
                || needs_more(other, index)
                || own[index].is_disjoint(&own[other])
        };
        if own[index].is_empty() || !(0..index).all(is_apart) {
            return None;
        }
        // In the document's order, and one that no other member has if there is one.
        let rank = |key: &&str| (holders[key] > 1, !member.shape.required.contains(key));
        let keys = own[index].iter().copied();
        variants.push(Variant {
            name: member.label().or(keys.min_by_key(rank))?.to_owned(),
            tag: None,
            shape: member.shape.clone(),
        });
    }
    Some(variants)
}

fn is_alike_in_all<'d>(key: &str, variants: &[Variant<'d>]) -> bool {
    let mut shapes = variants.iter().map(|own| own.shape.property(key));
    let Some(Some(first)) = shapes.next() else {
        return false;
    };
    // The variants within a variant would have it once more.
    let lies_deeper = |own: &Variant| {
        (own.shape.alternatives.as_ref()).is_some_and(|inner| !inner.outside.contains(key))
    };
    if key != "id" && !first.markers.output && variants.iter().any(lies_deeper) {
        return false;
    }
    let is_scalar = |shape: &Shape| shape.kind.identifies() || shape.kind == Kind::Boolean;
    let is_alike = |other: Shape<'d>| {
        if is_scalar(&first) || is_scalar(&other) {
            return (first.kind, &first.choices) == (other.kind, &other.choices);
        }
        let mut pairs = first.written.iter().zip(&other.written);
        first.written.len() == other.written.len() && pairs.all(|(one, other)| one.is_alike(*other))
    };
    shapes.all(|other| other.is_some_and(is_alike))
}
