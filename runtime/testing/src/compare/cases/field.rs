//! The cases of one attribute: each way for it to be, and to change.

use std::borrow::Cow;
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;
use serde_json::Value as Json;
use tfsmith_model::{Template, path};
use tfsmith_plugin::{Block, Presence, Type, Value};

use super::Case;
use crate::compare::step::Handle;
use crate::compare::step::Step::{
    Apply, Destroy, Drift, Import, PlanUnknown, Refresh, Reverse, Swap,
};
use crate::compare::target::Target;
use crate::sample::{Probe, Sampler, unset};
use crate::value;

/// How many more values than two an attribute gets, if a hook may tell them apart.
const MORE_VALUES: usize = 6;

/// Texts that a hook may take for the same as `{{text}}`, on any platform. Only the first can
/// stand in a URL.
const SPELLINGS: [&str; 4] = ["{{upper}}", "{{text}}/", "{{text}}.", "{{text}}\n"];

pub(in crate::compare) fn of_field(target: &Target, path: &str) -> Result<Vec<Case>> {
    let case = unhidden(target.case, path);
    let sampler = Sampler::new(target.sampled, &case, &target.api.settings);
    let Some(probe) = sampler.probe(path)? else {
        return Ok(Vec::new());
    };
    let field = Field { target, probe };
    let kinds = [
        Field::presence,
        Field::zeros,
        Field::changes,
        Field::unknowns,
        Field::orders,
        Field::spellings,
    ];
    Ok(kinds.iter().flat_map(|kind| kind(&field)).collect())
}

/// Generated tests leave out what only hooks read, and take a block's sample whole.
fn unhidden<'a>(case: &'a tfsmith_model::Case, path: &str) -> Cow<'a, tfsmith_model::Case> {
    let mut case = Cow::Borrowed(case);
    let own = path::without_indexes(path);
    for name in path::lineage(&own) {
        let sample = case.hint(name).sample.as_ref();
        if sample.is_some_and(|sample| name != own || *sample == Json::Array(Vec::new())) {
            (case.to_mut().attributes.entry(name.to_owned()).or_default()).sample = None;
        }
    }
    case
}

struct Field<'a> {
    target: &'a Target<'a>,
    probe: Probe<'a>,
}

impl Field<'_> {
    /// Unset, set, added and removed, by a user or on the server, and imported.
    fn presence(&self) -> Vec<Case> {
        let (with, without) = (|| self.probe.with.clone(), || self.probe.without.clone());
        vec![
            vec![Apply(with()), Destroy],
            vec![Apply(without()), Apply(with())],
            vec![Apply(with()), Apply(without())],
            vec![Apply(with()), Drift(without()), Refresh, Apply(with())],
            vec![Apply(without()), Drift(with()), Refresh, Apply(without())],
            vec![Apply(with()), Import(Handle::Id), Apply(with())],
            vec![Apply(with()), Swap, Refresh, Apply(without())],
        ]
    }

    fn zeros(&self) -> Vec<Case> {
        let zeros = match self.probe.attribute.ty {
            Type::BlockList(block) | Type::BlockSet(block) => vec![vec![self.bare(block)].into()],
            Type::List(item) | Type::Set(item) => {
                vec![Value::List(Vec::new()), vec![zero(*item)].into()]
            }
            Type::Map(entry) => {
                let keys = self.current().entries().keys();
                let blank = Value::map(keys.map(|key| (key, zero(*entry))));
                vec![Value::map::<String>([]), blank]
            }
            primitive => vec![zero(primitive)],
        };
        let (with, without) = (|| self.probe.with.clone(), || self.probe.without.clone());
        let cases = zeros.into_iter().flat_map(|zero| {
            let zero = || self.holding(zero.clone());
            [
                vec![Apply(zero()), Apply(without())],
                vec![Apply(with()), Apply(zero())],
                vec![Apply(without()), Apply(zero())],
            ]
        });
        cases.collect()
    }

    /// Changed, by a user or on the server.
    fn changes(&self) -> Vec<Case> {
        let with = || self.probe.with.clone();
        let mut others = self.probe.values.iter().skip(1).cloned();
        let mut cases = Vec::new();
        if let Some(second) = others.next().map(|value| self.leading_with(value)) {
            cases.push(vec![Apply(with()), Apply(second.clone()), Destroy]);
            cases.push(vec![Apply(with()), Drift(second), Refresh, Apply(with())]);
        }
        let more = others.chain(self.documented());
        let hint = self.probe.hint;
        // What no reply has is for a URL, or for the resource's hooks.
        let is_special = hint.hooked || (hint.unread && path::parent(self.probe.path).is_empty());
        for value in more.take(if is_special { MORE_VALUES } else { 0 }) {
            let config = self.leading_with(value);
            cases.push(vec![Apply(config.clone()), Destroy]);
            cases.push(vec![Apply(with()), Apply(config), Apply(with())]);
        }
        cases
    }

    fn unknowns(&self) -> Vec<Case> {
        let (path, with) = (self.probe.path, || self.probe.with.clone());
        let inner = match (self.probe.attribute.ty, self.current()) {
            (Type::List(_) | Type::Set(_), _) => Some("0"),
            (_, Value::Map(entries)) => entries.keys().next().map(String::as_str),
            _ => None,
        };
        let paths = [path.to_owned()].into_iter();
        let paths = paths.chain(inner.map(|step| path::join(path, step)));
        let cases = paths.flat_map(|path| {
            let unknown = PlanUnknown(with(), path);
            [vec![unknown.clone()], vec![Apply(with()), unknown]]
        });
        cases.collect()
    }

    /// Two items: reordered by a user or by the server, and one added or removed.
    fn orders(&self) -> Vec<Case> {
        let attribute = self.probe.attribute;
        let ([first, second, ..], true) = (self.probe.values.as_slice(), attribute.max_items != 1)
        else {
            return Vec::new();
        };
        let holding =
            |items: &[&Value]| self.holding(Value::List(items.iter().copied().cloned().collect()));
        let both = || holding(&[first, second]);
        let mut cases = vec![
            vec![Apply(both()), Reverse, Refresh, Apply(both())],
            vec![Apply(both()), Apply(holding(&[second]))],
            vec![Apply(holding(&[first])), Apply(both())],
        ];
        match attribute.ty {
            Type::List(_) | Type::BlockList(_) => {
                cases.push(vec![Apply(both()), Apply(holding(&[second, first]))]);
            }
            Type::Set(_) | Type::BlockSet(_) => {}
            _ => cases.clear(),
        }
        cases
    }

    /// The same text in other forms, which is where suppressors and expanders differ.
    fn spellings(&self) -> Vec<Case> {
        let hint = self.probe.hint;
        let (Some(Value::String(text)), true) = (self.probe.values.first(), hint.hooked) else {
            return Vec::new();
        };
        let (above, end) = text.split_at(text.rfind('/').map_or(0, |slash| slash + 1));
        let part = |name: &str| match name {
            "text" => Some(text.clone()),
            "upper" => Some(above.to_owned() + &end.to_uppercase()),
            "value" => Some(end.to_owned()),
            "collection" => Some((hint.collection.clone()).unwrap_or_else(|| self.plural())),
            setting => Some(self.target.api.settings.get(setting)?.as_str()?.to_owned()),
        };
        let platform = self.target.api.conventions.spellings.iter();
        let is_in_url = hint.names_object || (hint.fixed && hint.unread);
        let usual = SPELLINGS
            .into_iter()
            .take(if is_in_url { 1 } else { SPELLINGS.len() });
        let forms = usual.chain(platform.map(String::as_str));
        let with = || self.probe.with.clone();
        let cases = forms.flat_map(|form| {
            let respelled = self.leading_with(Template::parse(form).fill(part).into());
            [
                vec![Apply(with()), Apply(respelled.clone())],
                vec![Apply(respelled), Apply(with())],
            ]
        });
        cases.collect()
    }

    /// Words in capitals in the description of free text, which are mostly values that it takes.
    fn documented(&self) -> Vec<Value> {
        static QUOTED: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"["'`]([A-Z][A-Z_]{2,})["'`]"#).expect("it is valid"));

        let attribute = self.probe.attribute;
        let mut words = Vec::new();
        if matches!(attribute.ty, Type::String) && attribute.allowed.is_empty() {
            let published = self.target.attribute(self.probe.path);
            for found in QUOTED.captures_iter(published.map_or("", |own| &own.docs.description)) {
                let word = Value::from(&found[1]);
                if !words.contains(&word) {
                    words.push(word);
                }
            }
        }
        words
    }

    /// The collection that the attribute's name points to: `healthChecks` for `health_check`.
    fn plural(&self) -> String {
        let mut words = self.probe.attribute.name.trim_end_matches('s').split('_');
        let first = words.next().unwrap_or_default().to_owned();
        let capital = |word: &str| match word.split_at_checked(1) {
            Some((initial, rest)) => initial.to_uppercase() + rest,
            None => String::new(),
        };
        first + &String::from_iter(words.map(capital)) + "s"
    }

    fn current(&self) -> &Value {
        value::get(&self.probe.with, self.probe.path)
    }

    /// The configuration in which the attribute has a value.
    fn holding(&self, value: Value) -> Value {
        value::with(&self.probe.with, self.probe.path, value)
    }

    /// The same, but of a list or a set this is the first item.
    fn leading_with(&self, value: Value) -> Value {
        self.holding(match self.current() {
            list @ Value::List(_) => value::with(list, "0", value),
            _ => value,
        })
    }

    /// The block with only what it must have.
    fn bare(&self, block: Block) -> Value {
        Value::map(block.iter().map(|own| match own.presence {
            Presence::Required => (own.name, self.current().item(0).field(own.name).clone()),
            _ => (own.name, unset(own)),
        }))
    }
}

fn zero(ty: Type) -> Value {
    match ty {
        Type::String => "".into(),
        Type::Int | Type::Float => Value::Int(0),
        Type::Bool => false.into(),
        Type::Map(_) => Value::map::<String>([]),
        _ => Value::List(Vec::new()),
    }
}
