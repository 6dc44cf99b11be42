//! A document's operations, by what their paths address.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::envelope::{id_names, listed};
use super::operation::{Operation, Parameter};
use super::words;
use crate::diagnostic::nearest;
use crate::import::names;
use crate::import::template::Template;

/// An operation whose path a definition can hold.
#[derive(Clone, Copy)]
pub(super) struct Route<'o, 'd> {
    pub operation: &'o Operation<'d>,
    pub path: &'o Template<'d>,
}

pub(super) struct Paths<'o, 'd> {
    pub operations: &'o [Operation<'d>],
    by_key: HashMap<(&'static str, String), Route<'o, 'd>>,
    /// Those whose paths go on from an object's with literal segments only, by that object's key.
    by_owner: HashMap<String, Below<'o, 'd>>,
    /// The writes among them, by the key that their last segment follows, their verb and the words after that.
    by_words: HashMap<(String, (String, String)), Route<'o, 'd>>,
    /// Those of them whose word undoes a link, by the key that their last segment follows.
    undoers: HashMap<String, Vec<Route<'o, 'd>>>,
    /// The reads of single objects, by the singular of their collection.
    by_noun: HashMap<String, Vec<Route<'o, 'd>>>,
    /// The same, by that and by their path up to the object that they lie below.
    by_noun_below: HashMap<(String, Vec<Option<&'d str>>), Vec<Route<'o, 'd>>>,
    /// Those of them whose collections are named like jobs, by the key of the object that they lie below.
    of_jobs: HashMap<String, Vec<Route<'o, 'd>>>,
}

/// The operations on one object's sub-paths. Most of an API may lie below one, such as an account.
#[derive(Default)]
struct Below<'o, 'd> {
    routes: Vec<Route<'o, 'd>>,
    /// The places of the lists right below the object, in order.
    lists: OnceCell<HashMap<Clue, Vec<usize>>>,
}

/// What a list is found by, in snake case.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Clue {
    /// The singular of its collection.
    Noun(String),
    /// A property of its items.
    Property(String),
}

impl<'o, 'd> Route<'o, 'd> {
    pub fn of(operation: &'o Operation<'d>) -> Option<Self> {
        Some(Route {
            operation,
            path: operation.path.as_ref()?,
        })
    }

    pub fn is(&self, other: Self) -> bool {
        std::ptr::eq(self.operation, other.operation)
    }

    /// What sorts a document's operations into their order there.
    pub fn order(&self) -> usize {
        std::ptr::from_ref(self.operation).addr()
    }

    /// Whether its path ends in one of these words.
    pub fn ends_in(&self, words: &[&str]) -> bool {
        (self.path.tail().last())
            .is_some_and(|last| words.contains(&names::identifier(last).as_str()))
    }

    /// Whether its path ends in a verb that only says which of the usual things it does to a collection.
    fn ends_in_usual_verb(&self) -> bool {
        let usual = [words::CREATES, words::READS, words::LISTS];
        self.path.tail().len() > 1 && usual.iter().any(|verbs| self.ends_in(verbs))
    }

    /// The key of the collection that it creates in or lists.
    pub fn collection_key(&self) -> String {
        match self.ends_in_usual_verb() {
            true => self.path.parent_key(),
            false => self.path.key(),
        }
    }

    /// The literal segments that say what its objects are, the last first. In `users/name/{name}`, only `users` does.
    pub fn nouns(&self) -> impl Iterator<Item = &'d str> + use<'d> {
        let last = self
            .path
            .placeholders()
            .pop()
            .filter(|_| self.path.is_item());
        let names_key = last.is_some_and(|last| {
            let collection = last.collection.map(names::identifier).unwrap_or_default();
            ["id", "name", "slug", "uuid", "key"].contains(&collection.trim_start_matches("by_"))
        });
        let literals = Vec::from_iter(self.path.literals());
        let skipped = usize::from((names_key && literals.len() > 1) || self.ends_in_usual_verb());
        literals.into_iter().rev().skip(skipped)
    }

    /// `name` for `users/name/{name}` beside `users/{id}`.
    pub fn other_key(&self, paths: &Paths) -> Option<String> {
        let key =
            (self.path.literals().next_back()).filter(|last| self.nouns().next() != Some(last))?;
        let collection = self.path.collection_key()?;
        let (above, _) = collection.rsplit_once('/')?;
        (paths.has_items(above))
            .then(|| names::identifier(key).trim_start_matches("by_").to_owned())
    }

    /// The singular of the collection that the path ends in.
    pub fn noun(&self) -> String {
        (self.nouns().next()).map_or_else(|| "object".to_owned(), names::singular)
    }

    /// The query parameter that takes an object's id, where the path does not.
    pub fn id_parameter(&self, noun: &str) -> Option<Parameter<'d>> {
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
}

impl<'d> std::ops::Deref for Route<'_, 'd> {
    type Target = Operation<'d>;

    fn deref(&self) -> &Self::Target {
        self.operation
    }
}

impl<'o, 'd> Paths<'o, 'd> {
    pub fn new(operations: &'o [Operation<'d>]) -> Self {
        let mut paths = Paths {
            operations,
            by_key: HashMap::new(),
            by_owner: HashMap::new(),
            by_words: HashMap::new(),
            undoers: HashMap::new(),
            by_noun: HashMap::new(),
            by_noun_below: HashMap::new(),
            of_jobs: HashMap::new(),
        };
        for route in operations.iter().filter_map(Route::of) {
            if route.tag.is_none() {
                (paths.by_key.entry((route.method, route.path.key()))).or_insert(route);
            }
            if !route.path.is_item() {
                if let Some(owner) = route.path.owner_key() {
                    paths.add_below(owner, route);
                }
            } else if route.method == "GET" {
                paths.add_read(route);
            }
        }
        paths
    }

    fn add_below(&mut self, owner: String, route: Route<'o, 'd>) {
        self.by_owner.entry(owner).or_default().routes.push(route);
        let (parent, word) = (route.path.parent_key(), route.word().unwrap_or_default());
        if words::is_undoer(word) {
            self.undoers.entry(parent.clone()).or_default().push(route);
        }
        if route.method != "GET" {
            self.by_words
                .entry((parent, words::split(word)))
                .or_insert(route);
        }
    }

    fn add_read(&mut self, read: Route<'o, 'd>) {
        let (noun, above) = (
            read.noun(),
            read.path.starts().nth_back(1).unwrap_or_default(),
        );
        if words::is_job(&noun) {
            let owner = read.path.owner_key().unwrap_or_default();
            self.of_jobs.entry(owner).or_default().push(read);
        }
        self.by_noun.entry(noun.clone()).or_default().push(read);
        self.by_noun_below
            .entry((noun, above))
            .or_default()
            .push(read);
    }

    pub fn routes(&self) -> impl Iterator<Item = Route<'o, 'd>> + use<'o, 'd> {
        self.operations.iter().filter_map(Route::of)
    }

    pub fn at(&self, method: &'static str, key: &str) -> Option<Route<'o, 'd>> {
        self.by_key.get(&(method, key.to_owned())).copied()
    }

    /// The operations with any of these methods, on this key followed by any of these verbs.
    pub fn with_verbs(
        &self,
        methods: &[&'static str],
        key: &str,
        verbs: &[&str],
    ) -> Vec<Route<'o, 'd>> {
        let keys = verbs.iter().map(|verb| format!("{key}/{verb}"));
        let each = keys.flat_map(|key| {
            methods
                .iter()
                .filter_map(move |method| self.at(method, &key))
        });
        each.collect()
    }

    /// The operations that may list a collection, the likeliest first.
    pub fn lists_of(&self, key: &str) -> impl Iterator<Item = Route<'o, 'd>> + use<'o, 'd> {
        let all = self.at("GET", key).into_iter().chain(self.with_verbs(
            &["GET", "POST"],
            key,
            words::LISTS,
        ));
        all.filter(|list| !list.deprecated)
    }

    /// The operations on an object's sub-paths.
    pub fn below(&self, owner_key: &str) -> &[Route<'o, 'd>] {
        self.by_owner.get(owner_key).map_or(&[], |own| &own.routes)
    }

    /// The lists right below an object that have this noun or this property.
    pub fn lists_below(&self, owner_key: &str, clue: &Clue) -> impl Iterator<Item = Route<'o, 'd>> {
        let found = self.by_owner.get(owner_key).and_then(|below| {
            let places = below
                .lists
                .get_or_init(|| lists_among(&below.routes))
                .get(clue)?;
            Some(places.iter().map(|&at| below.routes[at]))
        });
        found.into_iter().flatten()
    }

    /// The first write beside one below an object, with any of these verbs and then these words.
    pub fn beside(&self, write: Route, verbs: &[&str], rest: &str) -> Option<Route<'o, 'd>> {
        let key = |verb: &&str| {
            (
                write.path.parent_key(),
                ((*verb).to_owned(), rest.to_owned()),
            )
        };
        let found = verbs
            .iter()
            .filter_map(|verb| self.by_words.get(&key(verb)));
        found.copied().min_by_key(Route::order)
    }

    /// The operations below an object whose word undoes a link, and follows this key.
    pub fn undoers_after(&self, key: &str) -> &[Route<'o, 'd>] {
        self.undoers.get(key).map_or(&[], Vec::as_slice)
    }

    /// The reads of one object, by the singular of its collection.
    pub fn reads_of(&self, noun: &str) -> &[Route<'o, 'd>] {
        self.by_noun.get(noun).map_or(&[], Vec::as_slice)
    }

    /// Those of them that have a write's noun, and that lie below an object on its path or below none.
    pub fn namesakes_in_reach(&self, write: Route<'o, 'd>) -> impl Iterator<Item = Route<'o, 'd>> {
        let noun = write.noun();
        (write.path.starts())
            .filter_map(move |above| self.by_noun_below.get(&(noun.clone(), above)))
            .flatten()
            .copied()
    }

    /// Those of them whose collections are named like jobs, and that lie below an object on a write's path or below none.
    pub fn reads_of_jobs(&self, write: Route) -> impl Iterator<Item = Route<'o, 'd>> {
        let owners = write.path.object_keys().into_iter();
        owners
            .filter_map(|key| self.of_jobs.get(&key))
            .flatten()
            .copied()
    }

    /// Whether any operation addresses an item of this collection.
    pub fn has_items(&self, key: &str) -> bool {
        let item = format!("{key}/{{}}");
        ["GET", "PUT", "PATCH", "POST", "DELETE"]
            .iter()
            .any(|method| self.at(method, &item).is_some())
    }

    /// The operation with this id, or this method and path.
    pub fn find(&self, name: &str) -> Result<Route<'o, 'd>, String> {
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
}

fn lists_among(routes: &[Route]) -> HashMap<Clue, Vec<usize>> {
    let mut lists = HashMap::<_, Vec<_>>::new();
    for (at, read) in routes.iter().enumerate() {
        if read.method == "GET"
            && read.path.tail().len() == 1
            && let Some((_, item)) = read.reply().and_then(|reply| listed(reply, &read.noun()))
        {
            let properties =
                (item.properties.keys()).map(|key| Clue::Property(names::identifier(key)));
            for clue in properties.chain([Clue::Noun(read.noun())]) {
                lists.entry(clue).or_default().push(at);
            }
        }
    }
    lists
}
