//! The second step of a plan: the proposal, less the changes that are no real difference.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use tfsmith_model::misread;

use super::Sdk;
use super::fingerprint::{equivalent, member_key};
use super::propose::left_out;
use crate::path::{Path, Step, children};
use crate::schema::Shape;
use crate::{Attribute, Change, ChangeKind, Presence, Suppress, Type, Value};

/// Walks state and proposal together, and gives the planned value of each part.
pub(super) struct Differ<'a> {
    /// Without them nothing is suppressed.
    objects: Option<Objects<'a>>,
    path: Path,
    /// The functions of the current attribute and of those around it, outermost first.
    suppressors: Vec<Suppressor>,
    tally: Tally,
    pub replace: BTreeSet<Path>,
    /// Where an unknown was suppressed and state has no value to keep.
    pub undecided: Vec<Path>,
}

/// The whole resource, for suppressors to look at.
#[derive(Clone, Copy)]
pub(super) struct Objects<'a> {
    pub typing: &'a Sdk,
    pub attributes: &'a [Attribute],
    pub prior: &'a Value,
    pub config: &'a Value,
    pub proposed: &'a Value,
}

struct Suppressor {
    hides: Suppress,
    sees_unknown: bool,
}

/// How many changes stood, and how many were suppressed.
#[derive(Clone, Copy, Default)]
struct Tally {
    stood: usize,
    /// Of those that stood, the ones to a value that is neither zero nor the default.
    substantial: usize,
    suppressed: usize,
}

impl<'a> Differ<'a> {
    pub fn new(objects: Option<Objects<'a>>, path: Path) -> Self {
        Self {
            objects,
            path,
            suppressors: Vec::new(),
            tally: Tally::default(),
            replace: BTreeSet::new(),
            undecided: Vec::new(),
        }
    }

    pub fn object(&mut self, block: &[Attribute], old: &Value, new: &Value) -> Value {
        if new.is_unknown() {
            self.tally.stood += 1;
            self.tally.substantial += 1;
            return Value::Unknown;
        }
        Value::map(block.iter().map(|attribute| {
            let name = attribute.name;
            self.path.0.push(Step::Attribute(name));
            let planned = self.attribute(attribute, old.field(name), new.field(name));
            let is_open = planned.is_unknown() && new.field(name).is_null();
            // In a new block, what the server is yet to choose counts as a change.
            if self.mirrors_sdk() && old.is_null() && attribute.force_new && is_open {
                self.replace.insert(self.path.enclosing_attribute());
            }
            self.path.0.pop();
            (name, planned)
        }))
    }

    /// Plans the attribute that the current path names.
    pub fn attribute(&mut self, attribute: &Attribute, old: &Value, new: &Value) -> Value {
        let outer = self.suppressors.len();
        self.suppressors
            .extend(attribute.suppress.map(|hides| Suppressor {
                hides,
                sees_unknown: attribute.suppress_sees_unknown,
            }));
        // In a set that changes, the SDK asks anew for each optional text that the server left empty.
        let is_asked_anew = self.mirrors_sdk()
            && self.is_in_set()
            && attribute.presence == Presence::OptionalComputed;
        let is_absent = |value: &Value| {
            value.is_null() || (is_asked_anew && *value == Value::String(String::new()))
        };
        let planned = if attribute.is_computed() && is_absent(old) && is_absent(new) {
            self.left_open(attribute)
        } else {
            self.value(attribute, attribute.ty, old, new)
        };
        self.suppressors.truncate(outer);
        planned
    }

    /// A computed attribute that has no value yet. On create, null then becomes unknown.
    fn left_open(&self, attribute: &Attribute) -> Value {
        // The SDK asks about the step from nothing to unknown as one from "" to "".
        let exact = self.objects.filter(|objects| objects.typing.respells_plans);
        let (blank, none) = (Value::from(""), Value::Int(0));
        let is_written =
            |objects: Objects| self.is_in_set() || *self.path.get(objects.config) == blank;
        match attribute.ty {
            Type::String
                if exact.is_some_and(is_written)
                    && self.is_suppressed(ChangeKind::Leaf, &Value::Null, &blank) =>
            {
                blank
            }
            Type::BlockList(_)
                if exact.is_some()
                    && attribute.is_block()
                    && misread::excuse(|| self.is_suppressed(ChangeKind::Length, &none, &none)) =>
            {
                attribute.ty.zero()
            }
            ty if ty.is_primitive() && !self.is_in_set() => Value::Null,
            _ => Value::Unknown,
        }
    }

    fn value(&mut self, attribute: &Attribute, ty: Type, old: &Value, new: &Value) -> Value {
        if new.is_unknown() {
            return self.unknown(attribute, ty, old);
        }
        let planned = match (ty, Shape::Of(ty).element()) {
            (_, None) => return self.leaf(attribute, old, new),
            (Type::Map(_), Some(entry)) => Value::Map(self.map(attribute, entry, old, new)),
            (_, Some(member)) if ty.is_set() => {
                Value::List(self.set(attribute, ty, member, old, new))
            }
            (_, Some(item)) => Value::List(self.list(attribute, item, old, new)),
        };
        if planned.is_empty() && old.is_null() && new.is_null() {
            Value::Null
        } else {
            planned
        }
    }

    fn unknown(&mut self, attribute: &Attribute, ty: Type, old: &Value) -> Value {
        // The SDK takes an unknown set for one that is left to the server.
        if self.mirrors_sdk() && ty.is_set() && attribute.is_computed() && !old.is_empty() {
            return old.clone();
        }
        let stands = if ty.is_primitive() {
            self.stands(attribute, ChangeKind::Leaf, old, &Value::Unknown)
        } else {
            self.stands(attribute, ChangeKind::Length, &length(old), &Value::Unknown)
        };
        if stands || (old.is_null() && self.is_in_set()) {
            return Value::Unknown;
        }
        if old.is_null() {
            self.undecided.push(self.path.clone());
        }
        old.clone()
    }

    fn leaf(&mut self, attribute: &Attribute, old: &Value, new: &Value) -> Value {
        if new.is_null() && old.is_empty() {
            return old.clone();
        }
        // As text, so that null differs from zero and from false, but not from "".
        let same = old.to_text() == new.to_text();
        if same || self.stands(attribute, ChangeKind::Leaf, old, new) {
            new.clone()
        } else {
            old.clone()
        }
    }

    fn map(
        &mut self,
        attribute: &Attribute,
        entry: Shape,
        old: &Value,
        new: &Value,
    ) -> BTreeMap<String, Value> {
        let keys: BTreeSet<_> = old.entries().keys().chain(new.entries().keys()).collect();
        let is_resized = old.entries().len() != new.entries().len()
            && !(attribute.is_computed() && new.is_empty());
        // The SDK leaves an emptied entry to the server. Of a map that only hooks fill, as with
        // merged labels, ours does so only where that saves a replacement.
        let leaves_emptied = self.mirrors_sdk()
            && match attribute.presence {
                Presence::OptionalComputed => true,
                _ => attribute.is_computed() && attribute.force_new,
            };
        let mut planned = BTreeMap::new();
        for key in keys {
            let (old, new) = (old.field(key), new.field(key));
            let same = old.is_null() == new.is_null() && equivalent(entry, old, new);
            // To the SDK, an empty entry and an absent one differ only in the count.
            let is_blank = |value: &Value| value.is_null() || *value == Value::from("");
            let force_new = attribute.force_new && (is_resized || !is_blank(old) || !is_blank(new));
            let is_left = leaves_emptied && !old.is_null() && *new == Value::from("");
            let attribute = &Attribute {
                force_new,
                ..*attribute
            };
            let changes =
                !same && !is_left && self.stands(attribute, ChangeKind::Entry(key), old, new);
            let value = if changes { new } else { old };
            if !value.is_null() {
                planned.insert(key.clone(), value.clone());
            }
        }
        planned
    }

    fn list(&mut self, attribute: &Attribute, item: Shape, old: &Value, new: &Value) -> Vec<Value> {
        let (old_length, new_length) = (old.items().len(), new.items().len());
        let resized = self.is_resized(attribute, old, new);
        let mut length = if resized { new_length } else { old_length };
        let mut planned = Vec::new();
        for index in 0..old_length.max(new_length) {
            let (before, after) = (old.items().get(index), new.items().get(index));
            let (value, tally) = self.element(attribute, item, Step::Index(index), before, after);
            // A suppressed length drops a new item, but never one that says something.
            let is_needed = tally.substantial > 0 || (old.is_null() && tally.stood > 0);
            if after.is_some() && is_needed {
                length = length.max(index + 1);
            }
            planned.push(value);
        }
        planned.truncate(length);
        planned.retain(|value| !value.is_null());
        planned
    }

    fn set(
        &mut self,
        attribute: &Attribute,
        ty: Type,
        member: Shape,
        old: &Value,
        new: &Value,
    ) -> Vec<Value> {
        let set = Attribute { ty, ..*attribute };
        let keys = |value: &Value| -> Vec<_> {
            value
                .items()
                .iter()
                .map(|member| member_key(&set, member))
                .collect()
        };
        let (old_keys, new_keys) = (keys(old), keys(new));
        let prior: HashMap<_, _> = old_keys.iter().zip(old.items()).collect();
        let wanted: HashSet<_> = new_keys.iter().collect();
        if prior.len() == wanted.len() && wanted.iter().all(|key| prior.contains_key(key)) {
            return old.items().to_vec();
        }

        let resized = self.is_resized(attribute, old, new);
        let length_suppressed = !resized && old.items().len() != new.items().len();
        // A member's own attributes cannot hide that it came or went.
        let may_hide = !resized && !self.suppressors.is_empty();
        let is_hidden = |tally: Tally| {
            may_hide && tally.stood == 0 && (tally.suppressed > 0 || length_suppressed)
        };

        let mut planned = Vec::new();
        let mut seen = HashSet::new();
        for (index, (key, after)) in new_keys.iter().zip(new.items()).enumerate() {
            if key.is_some() && !seen.insert(key) {
                continue;
            }
            let before = prior.get(key).copied();
            let (value, tally) =
                self.element(attribute, member, Step::Member(index), before, Some(after));
            if before.is_some() || !is_hidden(tally) {
                planned.push(value);
            }
        }
        for (index, (key, before)) in old_keys.iter().zip(old.items()).enumerate() {
            if !wanted.contains(key) {
                let (_, tally) =
                    self.element(attribute, member, Step::Member(index), Some(before), None);
                if is_hidden(tally) {
                    planned.push(before.clone());
                }
            }
        }
        planned
    }

    /// Plans one item or member, which may be new or gone, and counts the changes in it.
    fn element(
        &mut self,
        attribute: &Attribute,
        shape: Shape,
        step: Step,
        before: Option<&Value>,
        after: Option<&Value>,
    ) -> (Value, Tally) {
        let start = self.tally;
        let old = before.unwrap_or(&Value::Null);
        self.path.0.push(step);
        let planned = match (shape, after) {
            (Shape::Object(block), Some(new)) => self.object(block, old, new),
            (Shape::Object(block), None) => self.object(block, old, &left_out(block, old)),
            (Shape::Of(ty), Some(new)) => match self.value(attribute, ty, old, new) {
                // A new item has no old value to fall back on.
                Value::Null => new.clone(),
                planned => planned,
            },
            (Shape::Of(ty), None) => self.value(attribute, ty, old, &Value::Null),
        };
        self.path.0.pop();
        let tally = Tally {
            stood: self.tally.stood - start.stood,
            substantial: self.tally.substantial - start.substantial,
            suppressed: self.tally.suppressed - start.suppressed,
        };
        (planned, tally)
    }

    /// Whether the plan is to be the SDK's in every detail.
    fn mirrors_sdk(&self) -> bool {
        (self.objects).is_some_and(|objects| objects.typing.respells_plans)
    }

    fn is_in_set(&self) -> bool {
        (self.path.0.iter()).any(|step| matches!(step, Step::Member(_)))
    }

    fn is_resized(&mut self, attribute: &Attribute, old: &Value, new: &Value) -> bool {
        let (old, new) = (length(old), length(new));
        // A suppressor that is written for the items is asked about their count too.
        old != new && misread::excuse(|| self.stands(attribute, ChangeKind::Length, &old, &new))
    }

    /// Whether a change is real. If so, it is recorded with any replacement that it forces.
    fn stands(
        &mut self,
        attribute: &Attribute,
        kind: ChangeKind,
        old: &Value,
        new: &Value,
    ) -> bool {
        if self.is_suppressed(kind, old, new) {
            self.tally.suppressed += 1;
            return false;
        }
        self.tally.stood += 1;
        let is_default = attribute
            .default
            .is_some_and(|default| Value::from(default) == *new);
        let is_item = matches!(self.path.0.last(), Some(Step::Index(_)));
        if is_item || !new.is_known() || !(new.is_empty() || is_default) {
            self.tally.substantial += 1;
        }
        if attribute.force_new {
            self.replace.insert(self.path.enclosing_attribute());
        }
        true
    }

    fn is_suppressed(&self, kind: ChangeKind, old: &Value, new: &Value) -> bool {
        let Some(objects) = self.objects else {
            return false;
        };
        // A new object has no value to keep in place of an unknown.
        if self.suppressors.is_empty() || (objects.prior.is_null() && !new.is_known()) {
            return false;
        }
        let change = Change {
            path: &self.path.to_string(),
            kind,
            old,
            new,
            prior: objects.prior,
            proposed: objects.proposed,
            schema: Some((objects.typing, objects.attributes)),
        };
        (self.suppressors.iter().rev())
            .filter(|suppressor| suppressor.sees_unknown || new.is_known())
            .any(|suppressor| (suppressor.hides)(&change))
    }
}

fn length(collection: &Value) -> Value {
    Value::Int(children(collection).count() as i64)
}
