//! Changes to single attributes.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::demand::{Demand, Range};
use super::markup::code;
use super::shape::Shape;
use super::{Log, Rule};
use crate::ir::{self, Field, Kind, Leaf, Literal, Presence};
use crate::model::path;

pub(super) struct Fields<'a, 'log> {
    pub log: &'a mut Log<'log>,
    /// Whether an upgrader converts the old state.
    pub is_upgraded: bool,
}

impl Fields<'_, '_> {
    pub fn compare(&mut self, old: &[Field], new: &[Field]) {
        self.block(ir::attributes(old), ir::attributes(new), "", true);
    }

    /// Inside a block that users cannot set, only what they can refer to matters.
    fn block(&mut self, before: Vec<&Field>, after: Vec<&Field>, block: &str, is_settable: bool) {
        let mut old: IndexMap<_, _> = (before.iter())
            .map(|&field| (&field.name, Some(field)))
            .collect();
        let json_names = [&before, &after].map(|fields| json_names(fields));
        for new in &after {
            let path = path::join(block, &new.name);
            let Some(old) = old.get_mut(&new.name).and_then(Option::take) else {
                self.added(new, &path, is_settable);
                continue;
            };
            if let Some((rule, detail)) = binding(old, new, &json_names) {
                self.log.add(rule, &path, new.span, detail);
            }
            self.changed(old, new, &path, is_settable);
        }
        for gone in old.into_values().flatten() {
            self.log.add(
                Rule::FieldRemoved,
                &path::join(block, &gone.name),
                gone.span,
                "removed",
            );
        }
    }

    fn added(&mut self, field: &Field, path: &str, is_settable: bool) {
        let (rule, detail) = if is_settable && field.presence == Presence::Required {
            (Rule::NowRequired, "added as required")
        } else if is_settable && field.force_new && default(field).is_some() {
            (
                Rule::ReplacingDefaultAdded,
                "added with a default, and forces replacement",
            )
        } else {
            (Rule::FieldAdded, "added")
        };
        self.log.add(rule, path, field.span, detail);
    }

    fn changed(&mut self, old: &Field, new: &Field, path: &str, is_settable: bool) {
        let mut found = Vec::new();
        let (was, is) = (Shape::of(old), Shape::of(new));
        if was != is {
            let widens = was.widens_to(&is);
            found.push((
                if widens {
                    Rule::Loosened
                } else {
                    Rule::FieldTypeChanged
                },
                format!("the type was {was}, and is {is}"),
            ));
            if !self.is_upgraded && !was.converts_to(&is) {
                found.push((
                    Rule::StateShapeChanged,
                    format!("state holds {was}, where {is} is expected"),
                ));
            }
        }
        let stays_settable =
            is_settable && old.presence != Presence::Computed && new.presence != Presence::Computed;
        if is_settable {
            found.extend(presence(old, new));
            found.extend(flags(old, new));
        }
        if stays_settable {
            found.extend(
                [
                    defaults(old, new),
                    sizes(old, new),
                    enum_values(old, new),
                    checks(old, new),
                ]
                .into_iter()
                .flatten(),
            );
        }
        let is_stable = |field: &Field| field.exact.as_ref().map(|own| own.stable);
        if (is_stable(old), is_stable(new)) == (Some(true), Some(false))
            && new.presence == Presence::Computed
        {
            found.push((Rule::NoLongerStable, "no longer stable".to_owned()));
        }
        if let (Some(ir::Variant::Fields(was)), Some(ir::Variant::Fields(is))) =
            (&old.variant, &new.variant)
            && was != is
        {
            found.push((Rule::FieldMoved, "its tag changed".to_owned()));
        }
        if old.sensitive && !is_hidden(new) {
            found.push((Rule::NoLongerSensitive, "no longer sensitive".to_owned()));
        }
        found.extend(cosmetics(old, new));
        for (rule, detail) in found {
            self.log.add(rule, path, new.span, detail);
        }
        if old.leaf().is_none() && new.leaf().is_none() {
            self.block(old.members(), new.members(), path, stays_settable);
        }
    }
}

pub(super) type Finding = (Rule, String);

fn travels(field: &Field) -> bool {
    field.send.is_some() || matches!(field.read, ir::Reading::Reply { .. })
}

fn json_names<'a>(fields: &[&'a Field]) -> HashSet<&'a str> {
    let travelling = fields.iter().filter(|field| travels(field));
    travelling.map(|field| field.json_name.as_str()).collect()
}

/// The API may respell a field, in case and separators. If it has both spellings on either side, they are two fields.
fn binding(old: &Field, new: &Field, [before, after]: &[HashSet<&str>; 2]) -> Option<Finding> {
    if old.json_name == new.json_name || !travels(new) {
        return None;
    }
    let letters =
        |field: &Field| (field.json_name.to_lowercase()).replace(['_', '-', '.', ' '], "");
    let is_another = travels(old)
        && (letters(old) != letters(new)
            || after.contains(old.json_name.as_str())
            || before.contains(new.json_name.as_str()));
    Some(if is_another {
        let (was, is) = (code(&old.json_name), code(&new.json_name));
        (
            Rule::FieldMoved,
            format!("stood for the API's {was}, and stands for {is}"),
        )
    } else {
        (Rule::RequestsChanged, "its name in JSON changed".to_owned())
    })
}

fn presence(old: &Field, new: &Field) -> Option<Finding> {
    use Presence::*;
    let (rule, detail) = match (old.presence, new.presence) {
        (was, is) if was == is => return None,
        (_, Required) => (Rule::NowRequired, "now required"),
        (_, Computed) => (Rule::NoLongerSettable, "now set by the API alone"),
        (Computed | OptionalComputed, Optional) => {
            (Rule::NoLongerComputed, "no longer filled in by the API")
        }
        (Required, _) => (Rule::Loosened, "now optional"),
        (Computed, _) => (Rule::Loosened, "now settable"),
        (_, _) => (Rule::Loosened, "now filled in by the API when unset"),
    };
    Some((rule, detail.to_owned()))
}

fn flags(old: &Field, new: &Field) -> impl Iterator<Item = Finding> {
    let could_change = old.presence != Presence::Computed || old.send.is_some();
    let once_set = |field: &Field| field.exact.as_ref().is_some_and(|own| own.once_set);
    let is_key = |field: &Field| field.exact.as_ref().is_some_and(|own| own.list_key);
    let flags = [
        (
            could_change && !old.force_new && new.force_new,
            Rule::NowForcesReplacement,
            "now forces replacement",
        ),
        (
            once_set(old) && new.force_new && !once_set(new),
            Rule::NowForcesReplacement,
            "to add or remove it now forces replacement too",
        ),
        (
            is_key(old) != is_key(new),
            Rule::ValidationTightened,
            "the items of its list are told apart by other fields",
        ),
        (
            old.force_new && !new.force_new,
            Rule::Loosened,
            "no longer forces replacement",
        ),
        (
            !old.sensitive && new.sensitive,
            Rule::NowSensitive,
            "now sensitive",
        ),
        (
            !old.write_only && new.write_only,
            Rule::NowWriteOnly,
            "now write-only",
        ),
        (
            loses_suppression(old, new),
            Rule::SuppressionLost,
            "lost its diff suppression",
        ),
        (
            old.variant.is_none() && new.variant.is_some(),
            Rule::GroupTightened,
            "now a variant, of which exactly one must be set",
        ),
        (
            old.as_attribute && !new.as_attribute && !new.children().is_empty(),
            Rule::FieldTypeChanged,
            "it was an attribute, and is a block",
        ),
        (
            !old.as_attribute && new.as_attribute,
            Rule::Loosened,
            "it can be written as an attribute",
        ),
    ];
    flags
        .into_iter()
        .filter(|(applies, ..)| *applies)
        .map(|(_, rule, detail)| (rule, detail.to_owned()))
}

pub(super) fn loses_suppression(old: &Field, new: &Field) -> bool {
    old.names_suppressor && !new.names_suppressor && new.presence != Presence::Computed
}

fn is_hidden(field: &Field) -> bool {
    let children = field.children();
    field.sensitive || field.write_only || !children.is_empty() && children.iter().all(is_hidden)
}

/// The SDK's typing treats a zero default as none.
fn default(field: &Field) -> Option<String> {
    let counts = |is_zero: bool| !is_zero || field.exact.is_some();
    match field.default.as_ref()? {
        Literal::String(text) => counts(text.is_empty()).then(|| text.clone()),
        Literal::Int(number) => counts(*number == 0).then(|| number.to_string()),
        Literal::Float(number) => counts(*number == 0.0).then(|| number.to_string()),
        Literal::Bool(flag) => counts(!flag).then(|| flag.to_string()),
        Literal::Json(json) => Some(json.to_string()),
    }
}

fn defaults(old: &Field, new: &Field) -> Option<Finding> {
    let (was, is) = (default(old), default(new));
    // What was required is never unset, and what the API now fills in keeps its value.
    let is_planned = new.presence == Presence::Optional || (was.is_some() && is.is_some());
    let matters = old.presence != Presence::Required && is_planned;
    let shown = |value: Option<String>| value.map_or("none".to_owned(), code);
    (matters && was != is).then(|| {
        (
            Rule::DefaultChanged,
            format!("the default was {}, and is {}", shown(was), shown(is)),
        )
    })
}

fn sizes(old: &Field, new: &Field) -> Option<Finding> {
    let limits = |field: &Field| match (field.collection(), &field.kind) {
        // A block that stands at all has one item, so a minimum of one refuses nothing more.
        (Some(sizes), Kind::Objects { .. } | Kind::Keyed { .. }) => {
            Some((sizes.min.filter(|min| *min > 1), sizes.max))
        }
        (Some(sizes), _) => Some((sizes.min, sizes.max)),
        (None, Kind::Object { .. }) => Some((None, Some(1))),
        (None, _) => None,
    };
    let range =
        |(min, max): (Option<u32>, Option<u32>)| Range::new(min.map(f64::from), max.map(f64::from));
    let (was, is) = (range(limits(old)?), range(limits(new)?));
    let rule = if is.contains(was) {
        Rule::Loosened
    } else {
        Rule::SizeTightened
    };
    (was != is).then(|| (rule, format!("the number of items was {was}, and is {is}")))
}

fn enum_values(old: &Field, new: &Field) -> Option<Finding> {
    let listed = |values: Vec<&String>| values.iter().map(code).collect::<Vec<_>>().join(", ");
    match (old.leaf()?, new.leaf()?) {
        (Leaf::Enum(was), Leaf::Enum(is)) => {
            let lost = listed(without(was, is));
            let gained = listed(without(is, was));
            match (lost.is_empty(), gained.is_empty()) {
                (false, _) => Some((Rule::EnumValueRemoved, format!("no longer takes {lost}"))),
                (true, false) => Some((Rule::Loosened, format!("also takes {gained}"))),
                (true, true) => None,
            }
        }
        (Leaf::String, Leaf::Enum(is)) => Some((
            Rule::ValidationTightened,
            format!("takes only {}", listed(is.iter().collect())),
        )),
        (Leaf::Enum(_), Leaf::String) => Some((Rule::Loosened, "takes any text".to_owned())),
        _ => None,
    }
}

fn without<'a>(values: &'a [String], others: &[String]) -> Vec<&'a String> {
    let others = HashSet::<_>::from_iter(others);
    values
        .iter()
        .filter(|value| !others.contains(value))
        .collect()
}

pub(super) fn checks(old: &Field, new: &Field) -> Option<Finding> {
    let [was, is] = [old, new].map(|field| field.checks.iter().map(Demand::of).collect::<Vec<_>>());
    match is
        .iter()
        .find(|demand| !was.iter().any(|before| demand.follows_from(before)))
    {
        Some(demand) => Some((Rule::ValidationTightened, format!("must now {demand}"))),
        None => (was.iter().any(|demand| !is.contains(demand)))
            .then(|| (Rule::Loosened, "its validation is looser".to_owned())),
    }
}

fn cosmetics(old: &Field, new: &Field) -> impl Iterator<Item = Finding> {
    let changes = [
        (
            old.deprecation.is_none() && new.deprecation.is_some(),
            Rule::Deprecated,
            "deprecated",
        ),
        (
            old.description != new.description,
            Rule::DescriptionChanged,
            "the description changed",
        ),
    ];
    changes
        .into_iter()
        .filter(|(applies, ..)| *applies)
        .map(|(_, rule, detail)| (rule, detail.to_owned()))
}
