//! The values to try on a real server. None may name an object that the test did not make.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value as Json, json};

use super::references::{Targets, is_id_name, is_number, is_qualified};
use crate::ir::{self, Case, Field, Kind, Leaf, Presence};
use crate::model::live::{Candidate, Guess, SECRET, Source, UNIQUE};
use crate::model::path;
use crate::model::template::{placeholder, placeholders};

/// The last words of what people know an object by.
#[rustfmt::skip]
const NAMES: &[&str] = &["name", "username", "login", "slug", "key", "title", "label", "tag", "alias", "code", "email"];

/// Optional attributes with one of these words would push another object aside, give ours power over others, or keep it from being destroyed.
#[rustfmt::skip]
const FAR_REACHING: &[&str] = &["default", "primary", "global", "protect", "protected", "protection", "lock", "locked", "admin", "superuser"];

/// Texts by a word of a name. The hosts are kept for documentation.
#[rustfmt::skip]
const TEXTS: &[(&[&str], &[&str])] = &[
    (&["email", "emails", "mail"], &["{{unique}}@example.com"]),
    (&["url", "urls", "uri", "uris", "href", "endpoint", "homepage", "website", "issuer"], &["https://example.com/{{unique}}", "https://{{unique}}.example.com"]),
    (&["host", "hosts", "hostname", "domain", "domains", "fqdn"], &["{{unique}}.example.com"]),
    
    (&["ip", "ips", "ipv4"], &["192.0.2.10", "192.0.2.11"]),
    (&["ipv6"], &["2001:db8::10", "2001:db8::11"]),
    (&["cidr", "cidrs", "subnet"], &["192.0.2.0/25", "192.0.2.128/25"]),
    (&["at", "time", "timestamp", "date"], &["2099-01-15T09:00:00Z", "2099-02-15T09:00:00Z", "2099-01-15"]),
    (&["timezone", "tz"], &["Europe/Paris", "Asia/Tokyo"]),
    (&["color", "colour"], &["336699", "#336699", "996633", "#996633"]),
    (&["base64"], &["dGZzbWl0aA==", "dGZzbWl0aDI="]),
    (&["version"], &["1.0.0", "2.0.0"]),
    (&["cron"], &["0 0 1 1 *", "0 0 2 1 *"]),
    (&["ttl", "period", "interval", "timeout", "duration"], &["2h", "3h", "PT2H", "7200"]),
];

/// Whole numbers by a word of a name. A low limit could hold up the server's other users.
#[rustfmt::skip]
const NUMBERS: &[(&[&str], &[i64])] = &[
    (&["port", "ports"], &[8080, 8081]),
    (&["rate", "limit", "max", "quota"], &[100_000, 1000, 20]),
    (&["ttl", "period", "interval", "timeout", "duration", "seconds"], &[3600, 7200, 60]),
];

/// By attribute path, with no indexes.
pub(super) fn of(
    resource: &ir::Resource,
    case: &Case,
    targets: &Targets,
) -> BTreeMap<String, Guess> {
    let mut walk = Walk {
        resource,
        case,
        targets,
        parents: targets.parents(resource),
        guesses: BTreeMap::new(),
    };
    walk.block(&resource.fields, "");
    walk.guesses
}

struct Walk<'a> {
    resource: &'a ir::Resource,
    case: &'a Case,
    targets: &'a Targets<'a>,
    parents: BTreeMap<String, Vec<Source>>,
    guesses: BTreeMap<String, Guess>,
}

impl Walk<'_> {
    fn block(&mut self, fields: &[Field], above: &str) {
        let attributes = ir::attributes(fields).into_iter();
        for field in attributes.filter(|own| own.presence != Presence::Computed) {
            let path = path::join(above, &field.name);
            let mut guess = self.guess(field, &path);
            guess.json_name.clone_from(&field.json_name);
            guess.is_json = field.leaf() == Some(&Leaf::Json);
            guess.is_deferred =
                (self.resource.lifecycle.deferred.iter()).any(|own| own == path::first(&path));
            self.block(field.children(), &path);
            self.guesses.insert(path, guess);
        }
    }

    fn guess(&self, field: &Field, path: &str) -> Guess {
        let sample =
            Vec::from_iter((self.case.hint(path).sample.as_ref()).map(|_| Candidate::Sample));
        let declared = self.targets.declared(field);
        if self.resource.lifecycle.defaulted.contains(&field.name) {
            return closed(Vec::new());
        }
        let is_parent = self.is_in_path(path)
            && !self.is_own_name(path)
            && field.allowed.is_empty()
            && !is_enum(field);
        let sources = match (&field.default, declared) {
            (Some(default), _) if is_parent => {
                return closed([sample, vec![Candidate::Value(json!(default))]].concat());
            }
            (_, Some(sources)) => sources,
            _ if is_parent => {
                (self.parents.get(path).cloned()).unwrap_or_else(|| self.named(field, path))
            }
            _ => return self.by_name(field, path, sample),
        };
        closed([of_any(sources), sample].concat())
    }

    /// For an attribute that neither a URL nor the definition says anything of.
    fn by_name(&self, field: &Field, path: &str, sample: Vec<Candidate>) -> Guess {
        let (name, is_own) = (full_name(path), self.is_own_name(path));
        let last_word = name.rsplit('_').next().unwrap_or_default();
        let is_text = matches!(field.leaf(), Some(Leaf::String | Leaf::Json));
        let is_name = is_text
            && matches!(field.kind, Kind::Value { .. })
            && (is_own || (NAMES.contains(&last_word) && path == name && !field.sensitive));
        if !sample.is_empty() && !is_name && !is_id_name(&name) {
            return closed(sample);
        }
        if is_far_reaching(field) {
            return closed(Vec::new());
        }
        if is_number(field) {
            return self.number(
                field,
                &name,
                is_own,
                [of_any(self.named(field, path)), sample].concat(),
            );
        }
        if !is_text {
            return Guess::default();
        }
        // To send an id that the server would choose often means to update the object that has it.
        let is_needed = field.presence == Presence::Required || self.case.hint(path).needed;
        if is_own && is_id_name(&name) && !is_needed {
            return closed(sample);
        }

        let mut texts = texts(field, &name, is_name, self.resource);
        if !is_own || self.is_link() {
            // A made-up text names nobody's object, so it is tried first where the name is no sure sign.
            let place = usize::from(is_own || !(is_qualified(&name) || is_uuid(field)));
            texts.splice(place..place, of_any(self.named(field, path)));
        }
        Guess {
            is_name,
            is_closed: is_id_name(&name) && !is_own,
            candidates: [texts, sample].concat(),
            ..Guess::default()
        }
    }

    /// The types that its name speaks of. Its own is one only if a first object can do without.
    fn named(&self, field: &Field, path: &str) -> Vec<Source> {
        let wants_id = is_number(field) || is_uuid(field);
        let mut sources = self
            .targets
            .named_by(&full_name(path), wants_id, self.resource);
        let is_circle = |own: &Source| {
            own.kind == self.resource.type_name
                && (field.presence == Presence::Required || own.attribute == path)
        };
        sources.retain(|own| !is_circle(own));
        sources
    }

    /// Any number may be the id of an object that exists.
    fn number(&self, field: &Field, name: &str, is_own: bool, known: Vec<Candidate>) -> Guess {
        let mut words = field.description.split(|c: char| !c.is_alphanumeric());
        let may_refer = is_id_name(name)
            || words.any(|word| ["id", "ids"].contains(&word.to_lowercase().as_str()))
            || matches!(field.kind, Kind::List { .. })
            || self.targets.is_other(name);
        let is_counted = by_word(NUMBERS, name).is_some() && !is_id_name(name);
        let is_chosen = is_own && !is_qualified(name);
        if (may_refer || !known.is_empty()) && !is_counted && !is_chosen {
            return closed(known);
        }
        let usual = by_word(NUMBERS, name)
            .unwrap_or(&[2, 3])
            .iter()
            .map(|own| json!(own));
        Guess {
            candidates: (field
                .example
                .clone()
                .into_iter()
                .chain(usual)
                .map(Candidate::Value))
            .collect(),
            ..Guess::default()
        }
    }

    /// Whether its objects may be no more than the fact that two others belong together.
    fn is_link(&self) -> bool {
        let fields = ir::attributes(&self.resource.fields).into_iter();
        let mut required = fields.filter(|own| own.presence == Presence::Required);
        required.all(|own| self.case.hint(&own.name).names_object)
    }

    fn is_in_path(&self, attribute: &str) -> bool {
        let life = &self.resource.lifecycle;
        let urls = life.read.iter().chain([&life.create]);
        let paths = urls.map(|own| own.url.split('?').next().unwrap_or_default());
        (paths.flat_map(placeholders)).any(|own| path::without_indexes(own) == attribute)
    }

    /// Whether it is what tells the object from others below the same parent.
    fn is_own_name(&self, attribute: &str) -> bool {
        let life = &self.resource.lifecycle;
        let last = life.id.names().last().map(path::without_indexes);
        last.is_some_and(|own| own == attribute)
            && !self.parents.contains_key(attribute)
            && life.creation != Some(ir::Creation::Singleton)
    }
}

/// Of `owner = { id = 7 }`, the block says whose id it is.
fn full_name(path: &str) -> String {
    match (path::last(path::parent(path)), path::last(path)) {
        (block, "id") if !block.is_empty() => format!("{block}_id"),
        (_, name) => name.to_owned(),
    }
}

fn closed(candidates: Vec<Candidate>) -> Guess {
    Guess {
        candidates,
        is_closed: true,
        ..Guess::default()
    }
}

fn of_any(sources: Vec<Source>) -> Vec<Candidate> {
    Vec::from_iter((!sources.is_empty()).then_some(Candidate::Of(sources)))
}

/// The importer gives each field of that format an example.
fn is_uuid(field: &Field) -> bool {
    let example = field.example.as_ref().and_then(Json::as_str);
    example.is_some_and(|own| own.split('-').map(str::len).eq([8, 4, 4, 4, 12]))
}

fn is_enum(field: &Field) -> bool {
    matches!(field.leaf(), Some(Leaf::Enum(_)))
}

fn is_far_reaching(field: &Field) -> bool {
    field.presence != Presence::Required
        && field.leaf() == Some(&Leaf::Bool)
        && field
            .name
            .split('_')
            .any(|word| FAR_REACHING.contains(&word))
}

fn by_word<T: Copy>(table: &[(&[&str], T)], name: &str) -> Option<T> {
    let in_table = |word: &str| table.iter().find(|(words, _)| words.contains(&word));
    name.rsplit('_')
        .find_map(in_table)
        .map(|(_, values)| *values)
}

fn texts(field: &Field, name: &str, is_name: bool, resource: &ir::Resource) -> Vec<Candidate> {
    let (unique, secret) = (placeholder(UNIQUE), placeholder(SECRET));
    let mut words = name
        .rsplit('_')
        .filter(|own| !["expression", "address"].contains(own));
    let last_word = words.next().unwrap_or_default();
    let formed = by_word(TEXTS, last_word).unwrap_or_default().iter();
    // The document's example of a name or an id may well be taken.
    let example =
        (field.example.clone()).filter(|_| is_uuid(field) || !(is_name || is_id_name(name)));
    let mut values = Vec::from_iter(example.into_iter().chain(formed.map(|own| json!(own))));
    let is_json = field.leaf() == Some(&Leaf::Json);
    values.extend((is_json && !is_name).then(|| json!({ "key": unique })));
    match (field.sensitive || field.write_only || name.contains("password")) && !is_name {
        true => values.extend([
            json!(format!("Aa1-{secret}")),
            json!(format!("Bb2{secret}")),
        ]),
        false => values.push(json!(unique)),
    }
    if !is_name && !is_id_name(name) {
        values.extend(listed_in(&field.description).map(Json::from));
    }
    let about = format!("{} {}", resource.name, field.description).to_lowercase();
    let may_be_host = is_name
        && ["domain", "dns", "host"]
            .iter()
            .any(|word| about.contains(word));
    values.extend(may_be_host.then(|| json!(format!("{unique}.example.com"))));
    let spelled = |value: Json| {
        if is_json {
            json!(value.to_string())
        } else {
            value
        }
    };
    values
        .into_iter()
        .map(spelled)
        .map(Candidate::Value)
        .collect()
}

/// The words that a description quotes, if there are several, as those are mostly all that the field takes.
fn listed_in(description: &str) -> impl Iterator<Item = &str> {
    static QUOTED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"[`'"]([\w.-]+)[`'"]"#).expect("the pattern is valid"));
    let words = Vec::from_iter(
        QUOTED
            .captures_iter(description)
            .map(|own| own.extract::<1>().1[0]),
    );
    let count = if words.len() > 1 { 3 } else { 0 };
    words.into_iter().take(count)
}
