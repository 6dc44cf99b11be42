//! Which other type's object an attribute stands for, by its place in a URL or by its name.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::ir::{self, Field, Leaf, Presence, Template};
use crate::model::live::Source;
use crate::model::path;
use crate::model::template::placeholders;
use crate::resolve::names::snake_case;

/// The last words of names that hold another object's id.
const ID_WORDS: [&str; 7] = ["id", "ids", "uuid", "uuids", "uid", "guid", "pk"];
/// Those of names that hold the attribute which is called so.
const NAME_WORDS: [&str; 6] = ["name", "slug", "key", "number", "index", "login"];
/// How many types are tried for one reference.
const ALTERNATIVES: usize = 2;

/// The types that can be referred to.
#[derive(Default)]
pub(super) struct Targets<'a> {
    made: Vec<Target<'a>>,
    /// Their places there, by the shape of each of their addresses.
    by_address: HashMap<Vec<String>, BTreeSet<usize>>,
    /// The same, by each of their collections and of the `spellings` of their nouns.
    by_word: HashMap<String, BTreeSet<usize>>,
    /// The place of the first that has a name, or was declared by it.
    by_name: HashMap<&'a str, usize>,
    /// The `spellings` of those that no test makes.
    others: HashSet<String>,
    /// By an attribute's name, and whether it wants an id. Many types may share the one, and many fit it.
    shortlists: RefCell<HashMap<(String, bool), Shortlists>>,
}

/// The likeliest types that a name speaks of, by the shape of each start of their creates' URLs.
type Shortlists = HashMap<Vec<String>, BTreeMap<Rank, Source>>;

/// The lowest is the likeliest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    likeness: Reverse<u8>,
    /// The placeholders after the shared start. A type below a parent that the owner lacks lies elsewhere.
    strange: usize,
    shared: Reverse<usize>,
    place: usize,
}

struct Target<'a> {
    resource: &'a ir::Resource,
    /// Its name in snake case.
    noun: String,
    /// The URLs of one of its objects.
    addresses: Vec<Vec<&'a str>>,
}

impl<'a> Targets<'a> {
    pub fn of(products: &[&'a ir::Product]) -> Self {
        let resources = products.iter().flat_map(|product| &product.resources);
        let (others, made): (Vec<_>, Vec<_>) = resources.partition(|own| super::is_singleton(own));
        let read_only = products.iter().flat_map(|product| &product.read_only);
        let others = read_only.chain(others);
        let mut targets = Self {
            others: others
                .flat_map(|own| spellings(&snake_case(&own.name)))
                .collect(),
            ..Self::default()
        };
        made.into_iter()
            .for_each(|own| targets.add(Target::of(own)));
        targets
    }

    fn add(&mut self, target: Target<'a>) {
        let place = self.made.len();
        for address in &target.addresses {
            self.by_address
                .entry(shape(address))
                .or_default()
                .insert(place);
        }
        for word in target.collections().chain(spellings(&target.noun)) {
            self.by_word.entry(word).or_default().insert(place);
        }
        for name in [&target.resource.name, &target.resource.declared_name] {
            self.by_name.entry(name).or_insert(place);
        }
        self.made.push(target);
    }

    /// The place of each type that may have a likeness to a noun.
    fn near(&self, noun: &str) -> BTreeSet<usize> {
        let words = endings(noun).flat_map(|own| plurals(own).into_iter().chain([own.to_owned()]));
        let places = words.filter_map(|word| self.by_word.get(&word)).flatten();
        places.copied().collect()
    }

    /// For each placeholder of a create's URL that lies in another object's URL, its attribute there.
    pub fn parents(&self, child: &ir::Resource) -> BTreeMap<String, Vec<Source>> {
        let url = segments(&child.lifecycle.create.url);
        let mut found = BTreeMap::<String, Vec<Source>>::new();
        for end in (1..=url.len()).rev() {
            let places = self
                .by_address
                .get(&shape(&url[..end]))
                .into_iter()
                .flatten();
            let mut parents = Vec::from_iter(places.filter_map(|place| {
                let target = &self.made[*place];
                let mut addresses = target.addresses.iter();
                Some((target, addresses.find(|own| is_same(own, &url[..end]))?))
            }));
            // Another type at the object's own URL is another view of it, and no parent.
            if (Target::of(child).addresses.iter()).any(|own| is_same(own, &url[..end])) {
                continue;
            }
            parents.sort_by_key(|(target, _)| target.needs());
            let settled = Vec::from_iter(found.keys().cloned());
            for (target, address) in parents.into_iter().take(ALTERNATIVES) {
                let pairs = names(&url[..end]).zip(names(address));
                for (own, theirs) in pairs.filter(|(own, _)| !settled.contains(own)) {
                    // One URL may take an id where the other takes a name.
                    let id = target
                        .attribute("id", true)
                        .filter(|_| is_id_name(&own) && !is_id_name(&theirs));
                    found
                        .entry(own)
                        .or_default()
                        .push(target.source(&id.unwrap_or(theirs)));
                }
            }
        }
        found
    }

    /// What a field's `resource` and `imports` name.
    pub fn declared(&self, field: &Field) -> Option<Vec<Source>> {
        let (name, imported) = field.refers_to.as_ref()?;
        let target = self
            .by_name
            .get(name.as_str())
            .map(|place| &self.made[*place]);
        let source = |target: &Target| {
            let fields = ir::attributes(&target.resource.fields);
            let named = fields.iter().find(|own| own.declared_name == *imported);
            let attribute = match (named, imported.as_str()) {
                (Some(own), _) => own.name.clone(),
                (None, "") => target.key()?,
                (None, other) => snake_case(other),
            };
            Some(target.source(&attribute))
        };
        Some(Vec::from_iter(target.and_then(source)))
    }

    /// The types that an attribute's name speaks of, the likeliest first.
    pub fn named_by(&self, name: &str, wants_id: bool, owner: &ir::Resource) -> Vec<Source> {
        let mut known = self.shortlists.borrow_mut();
        let shortlists = (known.entry((name.to_owned(), wants_id)))
            .or_insert_with(|| self.shortlists(name, wants_id));
        let url = shape(&segments(&owner.lifecycle.create.url));
        let lists = (0..=url.len()).filter_map(|shared| shortlists.get(&url[..shared]));
        // A type ranks best under the longest start that it shares, so its first place counts.
        let (ranked, mut seen) = (BTreeMap::from_iter(lists.flatten()), HashSet::new());
        let sources = ranked.into_values().filter(|own| seen.insert(&own.kind));
        sources.take(ALTERNATIVES).cloned().collect()
    }

    fn shortlists(&self, name: &str, wants_id: bool) -> Shortlists {
        let (noun, wanted) = split(name);
        let mut shortlists = Shortlists::new();
        for place in self.near(noun) {
            let target = &self.made[place];
            let Some((likeness, attribute)) = target
                .likeness(noun)
                .zip(target.attribute(wanted, wants_id))
            else {
                continue;
            };
            let url = segments(&target.resource.lifecycle.create.url);
            for shared in 0..=url.len() {
                let rank = Rank {
                    likeness: Reverse(likeness),
                    strange: names(&url[shared..]).count(),
                    shared: Reverse(shared),
                    place,
                };
                let list = shortlists.entry(shape(&url[..shared])).or_default();
                list.insert(rank, target.source(&attribute));
                if list.len() > ALTERNATIVES {
                    list.pop_last();
                }
            }
        }
        shortlists
    }

    /// Whether a name speaks of a type that no test makes.
    pub fn is_other(&self, name: &str) -> bool {
        let (noun, _) = split(name);
        self.others.contains(noun)
    }
}

impl<'a> Target<'a> {
    fn of(resource: &'a ir::Resource) -> Self {
        let life = &resource.lifecycle;
        let operations = [&life.read, &life.update, &life.delete];
        let addresses = (operations
            .into_iter()
            .flatten()
            .map(|own| segments(&own.url)))
        .filter(|url| url.last().is_some_and(|last| is_variable(last)));
        let mut addresses = Vec::from_iter(addresses);
        // The read of an object in a list has the URL of what holds it.
        if life.nested.is_some() {
            let read = life.read.as_ref().map(|read| segments(&read.url));
            addresses.retain(|own| Some(own) != read.as_ref());
        }
        Self {
            resource,
            noun: snake_case(&resource.name),
            addresses,
        }
    }

    fn source(&self, attribute: &str) -> Source {
        Source {
            kind: self.resource.type_name.clone(),
            attribute: attribute.to_owned(),
        }
    }

    /// How much must be there before it.
    fn needs(&self) -> usize {
        let fields = self.resource.fields.iter();
        let required = fields.filter(|own| own.presence == Presence::Required);
        required.count() + placeholders(&self.resource.lifecycle.create.url).count()
    }

    /// The attribute that tells its objects apart.
    fn key(&self) -> Option<String> {
        let id: &Template = &self.resource.lifecycle.id;
        id.names().last().map(path::without_indexes)
    }

    fn collections(&self) -> impl Iterator<Item = String> {
        (self.addresses.iter())
            .filter_map(|url| url.iter().rfind(|own| !is_variable(own)))
            .map(|own| snake_case(own))
    }

    fn likeness(&self, noun: &str) -> Option<u8> {
        let is_collection = self
            .collections()
            .any(|own| own == noun || is_plural_of(&own, noun));
        if self.noun == noun || is_plural_of(noun, &self.noun) {
            Some(3)
        } else if is_collection || endings(&self.noun).any(|own| own == noun) {
            Some(2)
        } else {
            // As in `parent_task_id`.
            let (_, rest) = noun.split_once('_')?;
            self.likeness(rest).map(|_| 1)
        }
    }

    /// Its attribute that a reference's last word asks for.
    fn attribute(&self, wanted: &str, wants_id: bool) -> Option<String> {
        let fields = ir::attributes(&self.resource.fields);
        let called = |name: &str| {
            let is_called = |own: &&&Field| own.json_name.eq_ignore_ascii_case(name);
            fields.iter().find(is_called).map(|own| own.name.clone())
        };
        let key = self.key()?;
        let key_is_id = is_id_name(&key);
        match wanted {
            "" if !wants_id => Some(key),
            "" => called("id").or(key_is_id.then_some(key)),
            id if ID_WORDS.contains(&id) => {
                (called(id.trim_end_matches('s'))).or(key_is_id.then_some(key))
            }
            name => called(name).or((!key_is_id).then_some(key)),
        }
    }
}

/// Whether an attribute's name says that it holds an id.
pub(super) fn is_id_name(name: &str) -> bool {
    ID_WORDS.contains(&name.rsplit('_').next().unwrap_or_default())
}

/// Whether an attribute's name says that it holds another object's id or name.
pub(super) fn is_qualified(name: &str) -> bool {
    !split(name).1.is_empty()
}

pub(super) fn is_number(field: &Field) -> bool {
    matches!(field.leaf(), Some(Leaf::Int | Leaf::Float))
}

/// `flow` and `id` of `flow_id`, `user` and `name` of `username`, and `team` and nothing of `team`.
fn split(name: &str) -> (&str, &str) {
    let is_known = |word: &str| ID_WORDS.contains(&word) || NAME_WORDS.contains(&word);
    match (name.rsplit_once('_'), name.strip_suffix("name")) {
        (Some((noun, word)), _) if is_known(word) => (noun, word),
        (Some((noun, "names")), _) => (noun, "name"),
        (None, Some(noun)) if !noun.is_empty() => (noun, "name"),
        _ => (name, ""),
    }
}

fn plurals(noun: &str) -> [String; 3] {
    let stem = noun.strip_suffix('y').unwrap_or(noun);
    [
        format!("{noun}s"),
        format!("{noun}es"),
        format!("{stem}ies"),
    ]
}

fn is_plural_of(plural: &str, noun: &str) -> bool {
    plurals(noun).iter().any(|own| own == plural)
}

/// `deploy_key` and `key` of `deploy_key`.
fn endings(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |own| Some(own.split_once('_')?.1))
}

/// The words by which an attribute may speak of a type with this noun.
fn spellings(noun: &str) -> Vec<String> {
    endings(noun)
        .map(str::to_owned)
        .chain(plurals(noun))
        .collect()
}

fn segments(url: &str) -> Vec<&str> {
    let path = url.split('?').next().unwrap_or_default();
    path.split('/').filter(|own| !own.is_empty()).collect()
}

fn is_variable(segment: &str) -> bool {
    placeholders(segment).next().is_some()
}

fn names<'u>(url: &'u [&str]) -> impl Iterator<Item = String> + 'u {
    (url.iter().flat_map(|own| placeholders(own))).map(path::without_indexes)
}

/// A URL without the names of its placeholders.
fn shape(url: &[&str]) -> Vec<String> {
    let blanked = |segment: &&str| Template::parse(segment).fill(|_| Some("*".to_owned()));
    url.iter().map(blanked).collect()
}

fn is_same(one: &[&str], other: &[&str]) -> bool {
    shape(one) == shape(other)
}
