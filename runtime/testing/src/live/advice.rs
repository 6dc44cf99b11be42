//! From what went wrong to the key that would mend it.

use serde_json::{Value as Json, json};
use tfsmith_model::live::{Candidate, Finding, Mend, PREFIX};
use tfsmith_model::{Encoding, Value, to_json};
use tfsmith_plugin::{Exchange, Type};

use super::blame::Complaint;
use super::creation::Stuck;
use super::setback::{Cause, Change};
use super::subject::Subject;
use super::traffic::Traffic;

/// The words with which a status says that an object was deleted.
const GONE: [&str; 6] = [
    "deleted",
    "removed",
    "archived",
    "destroyed",
    "terminated",
    "trashed",
];

/// Each type of a definition, and what errors call it.
const TYPES: [(&str, &[&str]); 4] = [
    ("String", &["string", "str", "text"]),
    (
        "Integer",
        &["integer", "int", "int32", "int64", "whole number"],
    ),
    ("Double", &["number", "float", "float64"]),
    ("Boolean", &["boolean", "bool"]),
];

/// An attribute, and what would mend it.
pub(super) type Advice = (Option<usize>, Option<Mend>);

pub(super) fn flag(key: &str) -> Option<Mend> {
    Some(Mend::Field(key.to_owned(), json!(true)))
}

impl Subject<'_> {
    pub fn finding(
        &self,
        step: &str,
        problem: &str,
        traffic: &Traffic,
        (node, mend): Advice,
    ) -> Finding {
        Finding {
            step: step.to_owned(),
            field: node.map(|node| self.field(node)),
            problem: problem.to_owned(),
            request: traffic.shown(),
            mend,
        }
    }

    /// For a create that no values got through.
    pub fn advice_on_create(&self, stuck: &Stuck) -> Advice {
        let Stuck { draft, setback, .. } = stuck;
        if let Cause::Unsettled(changes) = &setback.cause {
            return self.advice_on_changes(changes, &setback.traffic);
        }
        let unauthorized = setback.traffic.last().filter(|own| own.status == Some(401));
        let Some(refusal) = setback.traffic.refusal().or(unauthorized) else {
            return (None, self.advice_on_read(&setback.traffic));
        };
        // A create may end with an update, for the fields that only that takes.
        let write = if setback.traffic.accepted().is_some() {
            "update"
        } else {
            "create"
        };
        if let Some(mend) = for_request(refusal, write) {
            return (None, Some(mend));
        }
        let complaint = Complaint::of(setback);
        let mut chosen = self.leaves().filter(|node| draft.has(*node));
        let words = complaint
            .text
            .split(|c: char| !c.is_alphanumeric() && c != '_');
        if let Some(advice) = chosen.find_map(|node| self.misnamed(node, words.clone())) {
            return advice;
        }
        let blamed = self.blamed(stuck, &complaint);
        let mend = |node| match complaint.says_unknown() {
            true => flag("exclude"),
            false => (self.other_type(node, &complaint)).or(Some(Mend::Field(
                "sample".to_owned(),
                json!("A VALUE THAT THE API TAKES"),
            ))),
        };
        (blamed, blamed.and_then(mend))
    }

    /// The attribute that a create is stuck on. A reference to one of our own objects is not at fault.
    fn blamed(&self, stuck: &Stuck, complaint: &Complaint) -> Option<usize> {
        let draft = &stuck.draft;
        let is_ours = |node: usize| {
            draft.has(node)
                && matches!(
                    self.guess(node).candidates.get(draft.pick(node)),
                    Some(Candidate::Of(_))
                )
        };
        let mut named = complaint.names(self, draft);
        named.retain(|node| !is_ours(*node));
        named.sort_by_key(|node| (!self.sampler.is_leaf(*node), self.guess(*node).is_name));
        let lacking = named
            .iter()
            .find(|node| !draft.has(**node) && complaint.says_missing());
        let is_guessed = |node: &usize| {
            let guess = self.guess(*node);
            draft.has(*node)
                && !guess.is_name
                && !guess.is_closed
                && self.sampler.attribute(*node).allowed.is_empty()
        };
        let guessed = Vec::from_iter(self.leaves().filter(is_guessed));
        let only = guessed.first().filter(|_| guessed.len() == 1);
        lacking
            .or(named.iter().find(|node| draft.has(**node)))
            .or(stuck.demanded.as_ref())
            .or(only)
            .copied()
    }

    /// For a plan that is not empty after an apply. A change with a known cause goes first.
    pub fn advice_on_changes(&self, changes: &[Change], traffic: &Traffic) -> Advice {
        let mut all = changes
            .iter()
            .map(|change| self.advice_on_change(change, traffic));
        (all.find(|(_, mend)| mend.is_some()))
            .unwrap_or((changes.first().map(|own| own.node), None))
    }

    fn advice_on_change(
        &self,
        Change { node, held, wanted }: &Change,
        traffic: &Traffic,
    ) -> Advice {
        let sorted = |list: &Value| {
            let mut items = Vec::from_iter(list.items().iter().map(|own| to_json(own).to_string()));
            items.sort();
            items
        };
        let parsed = |text: &str| serde_json::from_str::<Json>(text).ok();
        let suppress = |hook: &str| Some(Mend::Field("diff_suppress_func".to_owned(), json!(hook)));
        let mend = match (held, wanted) {
            (_, Value::Null) if !held.is_empty() => flag("default_from_api"),
            _ if wanted.is_empty() && !self.kind.case.settles => flag("default_from_api"),
            _ if held.is_empty() && !self.reply_has(*node, traffic) => {
                return self.advice_on_unreturned(*node, traffic);
            }
            (Value::List(_), Value::List(_)) if sorted(held) == sorted(wanted) => flag("is_set"),
            (Value::String(one), Value::String(other)) if one.eq_ignore_ascii_case(other) => {
                suppress("case_diff_suppress")
            }
            (Value::String(one), Value::String(other))
                if parsed(one).is_some_and(|own| Some(own) == parsed(other)) =>
            {
                suppress("same_json")
            }
            _ => None,
        };
        (Some(*node), mend)
    }

    /// For an attribute that was sent, and that the reply to a read lacks.
    pub fn advice_on_unreturned(&self, node: usize, traffic: &Traffic) -> Advice {
        if let Some(mend) = self.wrapper(traffic).filter(|_| self.guess(node).is_name) {
            return (Some(node), Some(mend));
        }
        let reply = reply_of(traffic.last());
        (self.misnamed(node, keys(&reply).into_iter())).unwrap_or((Some(node), flag("ignore_read")))
    }

    /// Whether the last reply has an attribute's key, be it with no value.
    pub fn reply_has(&self, node: usize, traffic: &Traffic) -> bool {
        keys(&reply_of(traffic.last())).contains(&self.guess(node).json_name.as_str())
    }

    /// The type that a complaint about an attribute asks for, if that is not its own.
    pub fn other_type(&self, node: usize, complaint: &Complaint) -> Option<Mend> {
        let own = match self.sampler.attribute(node).ty {
            Type::String if !self.guess(node).is_json => "String",
            Type::Int => "Integer",
            Type::Float => "Double",
            Type::Bool => "Boolean",
            _ => return None,
        };
        let mut asked = TYPES
            .iter()
            .filter(|(_, words)| complaint.asks_for(words))
            .map(|(ty, _)| *ty);
        let fits = |ty: &str| ty == own || (ty, own) == ("Double", "Integer");
        let ty = asked.clone().next().filter(|_| !asked.any(fits))?;
        Some(Mend::Field("type".to_owned(), json!(ty)))
    }

    /// Advice to use the API's word, if it has one that is nearly an attribute's name, and no other's.
    fn misnamed<'w>(
        &self,
        node: usize,
        mut words: impl Iterator<Item = &'w str>,
    ) -> Option<Advice> {
        let bare = |name: &str| name.to_lowercase().replace(['_', '-'], "");
        let own = &self.guess(node).json_name;
        let is_near = |word: &&str| {
            let most = if own.len() > 5 { 1 } else { 0 };
            strsim::damerau_levenshtein(&bare(word), &bare(own)) <= most
                && !word.eq_ignore_ascii_case(own)
                && !word.starts_with(char::is_uppercase)
                && !self
                    .kind
                    .attributes
                    .values()
                    .any(|other| other.json_name == *word)
                && !self
                    .block
                    .attributes
                    .iter()
                    .any(|other| other.name == *word && other.name != self.field(node))
        };
        let word = words.find(is_near)?;
        Some((
            Some(node),
            Some(Mend::Field("api_name".to_owned(), json!(word))),
        ))
    }

    /// For a read that the provider does not believe.
    pub fn advice_on_read(&self, traffic: &Traffic) -> Option<Mend> {
        let is_odd_404 =
            |own: &Exchange| own.status == Some(404) && own.received.trim_start().starts_with('<');
        match traffic.last().is_some_and(is_odd_404) {
            true => Some(Mend::Resource("not_found_body".to_owned(), json!("any"))),
            false => self.wrapper(traffic),
        }
    }

    /// The key of a reply below which the object lies, if the definition does not know that.
    fn wrapper(&self, traffic: &Traffic) -> Option<Mend> {
        let reply = reply_of(traffic.accepted());
        let holds_ours = |own: &Json| own.to_string().contains(PREFIX);
        let mut holders = reply.as_object()?.iter().filter(|(_, own)| holds_ours(own));
        let (key, _) = holders
            .next()
            .filter(|(_, own)| own.is_object() && holders.next().is_none())?;
        let is_field = self.block.attributes.iter().any(|own| own.name == *key);
        (!is_field && !self.kind.is_wrapped)
            .then(|| Mend::Resource("response_wrapper".to_owned(), json!(key)))
    }

    /// For an object that can still be read after its delete: what tells that it is deleted.
    pub fn advice_on_lingering(&self, traffic: &Traffic) -> Advice {
        let condition = self.sign_of_deletion(&reply_of(traffic.last()));
        (
            None,
            condition.map(|own| Mend::Resource("gone_when".to_owned(), json!([own]))),
        )
    }

    /// A condition that holds of an object which says that it is deleted.
    fn sign_of_deletion(&self, object: &Json) -> Option<Json> {
        let is_gone = |text: &str| GONE.iter().any(|word| text.to_lowercase().contains(word));
        object
            .as_object()?
            .iter()
            .find_map(|(key, value)| match value {
                // What a user can set would make a living object count as gone.
                _ if self
                    .kind
                    .attributes
                    .values()
                    .any(|own| own.json_name == *key) =>
                {
                    None
                }
                Json::Object(_) => {
                    let mut condition = self.sign_of_deletion(value)?;
                    condition["path"] = json!(format!("{key}.{}", condition["path"].as_str()?));
                    Some(condition)
                }
                Json::Bool(false) if key.to_lowercase().ends_with("active") => {
                    Some(json!({"path": key, "values": ["false"]}))
                }
                Json::Null | Json::Bool(false) => None,
                _ if is_gone(key) => Some(json!({"path": key})),
                Json::String(text) if is_gone(text) => Some(json!({"path": key, "values": [text]})),
                _ => None,
            })
    }
}

/// For a refusal of the request itself, whatever it holds. `write` is `create` or `update`.
pub(super) fn for_request(refusal: &Exchange, write: &str) -> Option<Mend> {
    match (refusal.status?, refusal.method.as_str()) {
        (401, _) => Some(Mend::Product(
            "authentication".to_owned(),
            json!({"type": "bearer"}),
        )),
        (405 | 501, _) => other_verb(refusal, write),
        (415, "PATCH") => Some(Mend::Resource(
            "update_content_type".to_owned(),
            json!(Encoding::MergePatch.media_type()),
        )),
        _ => None,
    }
}

/// The first method that the reply allows, or else the usual one beside that which was refused.
pub(super) fn other_verb(refusal: &Exchange, write: &str) -> Option<Mend> {
    let is_allowed = |verb: &&str| refusal.allow.contains(*verb);
    // A `PUT` would need another URL as well.
    let usual = if write == "create" {
        ["POST"].as_slice()
    } else {
        &["PATCH", "PUT", "POST"]
    };
    let mut others = usual.iter().copied().filter(|own| *own != refusal.method);
    let verb = match others.clone().find(is_allowed) {
        Some(verb) => verb,
        // Some servers name only one of the methods that a URL has, so only a fuller list counts.
        None if write == "update" && is_allowed(&"GET") && is_allowed(&"DELETE") => {
            return Some(Mend::Resource("immutable".to_owned(), json!(true)));
        }
        None => others.next()?,
    };
    Some(Mend::Resource(format!("{write}_verb"), json!(verb)))
}

fn reply_of(exchange: Option<&Exchange>) -> Json {
    (exchange.and_then(|own| serde_json::from_str(&own.received).ok())).unwrap_or_default()
}

/// Those of each object in some JSON.
fn keys(json: &Json) -> Vec<&str> {
    match json {
        Json::Array(items) => items.iter().flat_map(keys).collect(),
        Json::Object(entries) => (entries.iter())
            .flat_map(|(key, own)| [key.as_str()].into_iter().chain(keys(own)))
            .collect(),
        _ => Vec::new(),
    }
}
