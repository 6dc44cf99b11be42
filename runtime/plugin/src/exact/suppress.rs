//! Keeping the value in state where hooks see no real difference.
//!
//! Terraform allows that for a whole attribute, in the same place, and only between two values
//! that are both set.

use std::collections::BTreeSet;

use tfsmith_model::{misread, path};

use super::Exact;
use super::values::same;
use crate::schema::Shape;
use crate::{Attribute, Change, ChangeKind, Suppress, Type, Value};

pub(super) struct Suppression<'a> {
    block: &'a [Attribute],
    prior: &'a Value,
    proposed: &'a Value,
}

/// A part of the resource, with the functions of its attribute and of those around it.
#[derive(Clone, Default)]
struct Place {
    path: String,
    suppressors: Vec<Suppress>,
}

impl Place {
    fn of(&self, attribute: &Attribute) -> Self {
        let mut place = self.below(attribute.name);
        place.suppressors.extend(attribute.suppress);
        place
    }

    fn below(&self, step: impl ToString) -> Self {
        Self {
            path: path::join(&self.path, &step.to_string()),
            suppressors: self.suppressors.clone(),
        }
    }
}

impl<'a> Suppression<'a> {
    pub fn new(block: &'a [Attribute], prior: &'a Value, proposed: &'a Value) -> Self {
        Self {
            block,
            prior,
            proposed,
        }
    }

    pub fn apply(&self, config: &Value, planned: &mut Value) {
        self.object(self.block, &Place::default(), [self.prior, config], planned);
    }

    fn object(
        &self,
        block: &[Attribute],
        place: &Place,
        [prior, config]: [&Value; 2],
        planned: &mut Value,
    ) {
        let Value::Map(entries) = planned else { return };
        for attribute in block {
            let [old, config] = [prior, config].map(|side| side.field(attribute.name));
            let Some(new) = entries.get_mut(attribute.name) else {
                continue;
            };
            if old.is_null() || config.is_null() || old == new {
                continue;
            }
            let place = place.of(attribute);
            if new.is_known() && self.hides(attribute, attribute.ty.into(), &place, old, new) {
                new.clone_from(old);
            } else if let (Type::BlockList(nested), Value::List(items)) = (attribute.ty, new) {
                for (index, item) in items.iter_mut().enumerate() {
                    let sides = [old.item(index), config.item(index)];
                    self.object(nested, &place.below(index), sides, item);
                }
            }
        }
    }

    /// Whether each difference between two known values is suppressed.
    fn hides(
        &self,
        attribute: &Attribute,
        shape: Shape,
        place: &Place,
        old: &Value,
        new: &Value,
    ) -> bool {
        if same(shape, old, new) {
            return true;
        }
        let asks = |kind, old: &Value, new: &Value| self.asks(place, kind, old, new);
        match (shape, shape.element(), old, new) {
            (Shape::Object(block), _, Value::Map(_), Value::Map(_)) => block.iter().all(|own| {
                let [old, new] = [old, new].map(|side| side.field(own.name));
                self.hides(own, own.ty.into(), &place.of(own), old, new)
            }),
            (_, Some(entry), Value::Map(before), Value::Map(after)) => {
                let keys = BTreeSet::from_iter(before.keys().chain(after.keys()));
                keys.into_iter().all(|key| {
                    let [old, new] = [old, new].map(|side| side.field(key));
                    let is_in_both = before.contains_key(key) && after.contains_key(key);
                    (is_in_both && same(entry, old, new)) || asks(ChangeKind::Entry(key), old, new)
                })
            }
            (Shape::Of(ty), _, Value::List(before), Value::List(after))
                if let Some(key) = attribute.set_key.filter(|_| ty.is_set()) =>
            {
                let keys = |members: &[Value]| BTreeSet::from_iter(members.iter().map(key));
                keys(before) == keys(after)
            }
            (_, Some(item), Value::List(before), Value::List(after)) => {
                let [old_length, new_length] = [before, after].map(|own| (own.len() as i64).into());
                // A suppressor that is written for the items is asked about their count too.
                let keeps_length = old_length == new_length
                    || misread::excuse(|| asks(ChangeKind::Length, &old_length, &new_length));
                keeps_length
                    && (0..after.len()).all(|index| {
                        let [old, new] = [old, new].map(|side| side.item(index));
                        self.hides(attribute, item, &place.below(index), old, new)
                    })
            }
            (Shape::Of(_), None, ..) => {
                let is_set = !old.is_null() && !new.is_null();
                let normalize = attribute.normalize.filter(|_| is_set);
                normalize.is_some_and(|normalize| normalize(old) == normalize(new))
                    || asks(ChangeKind::Leaf, old, new)
            }
            _ => false,
        }
    }

    fn asks(&self, place: &Place, kind: ChangeKind, old: &Value, new: &Value) -> bool {
        let change = Change {
            path: &place.path,
            kind,
            old,
            new,
            prior: self.prior,
            proposed: self.proposed,
            schema: Some((&Exact, self.block)),
        };
        (place.suppressors.iter().rev()).any(|hides| hides(&change))
    }
}
