//! The fields of an object that has alternatives.

use std::collections::BTreeSet;

use super::{Merger, Views, tidy};
use crate::definition::{self, Field, FieldType, Flag};
use crate::import::names;
use crate::import::records::given;
use crate::import::schema::{Shape, Source};
use crate::import::scope::Scope;
use crate::import::union::{Union, Variant, Variants};

/// How each request sees the alternatives, where it has them.
type Unions<'d> = [Option<Variants<'d>>; 3];

impl<'d> Merger<'_, 'd> {
    /// The fields of an object. With exact typing, each of its alternatives is one.
    pub(super) fn with_variants(&mut self, object: &Views<'d>) -> Vec<Field> {
        let is_top = self.path.is_empty();
        let union = object.main().and_then(|shape| Union::of(shape, is_top));
        match union {
            Some(Union::Variants(union)) if self.is_exact() => self.variants(object, &union),
            Some(Union::Keys(keys)) if self.is_exact() => {
                let mut fields = self.plain_properties(object);
                let is_key = |own: &Field| keys.contains(&own.json_name()) && !own.output.is_true();
                if fields.iter().filter(|own| is_key(own)).count() == keys.len() {
                    fields
                        .iter_mut()
                        .filter(|own| is_key(own))
                        .for_each(make_key_variant);
                }
                fields
            }
            union => {
                self.note_lost_alternatives(object, union.is_some());
                self.plain_properties(object)
            }
        }
    }

    fn variants(&mut self, object: &Views<'d>, union: &Variants<'d>) -> Vec<Field> {
        let is_top = self.path.is_empty();
        let unions: Unions = [&object.create, &object.update, &object.read].map(|view| {
            match Union::of(view.as_ref()?, is_top)? {
                Union::Variants(variants) => Some(variants),
                Union::Keys(_) => None,
            }
        });
        let all_taken = unions.iter().flatten().flat_map(Variants::taken);
        let taken = BTreeSet::from_iter(all_taken.filter(|key| !union.shared.contains(key)));

        let mut holder = object.clone();
        let views = [&mut holder.create, &mut holder.update, &mut holder.read];
        for (view, own) in views.into_iter().zip(&unions) {
            let Some(shape) = view else { continue };
            let is_described = !shape.properties.is_empty();
            shape.properties.retain(|key, _| !taken.contains(key));
            // The merged shape has lost what only one alternative says of a property.
            let first = own.iter().flat_map(|own| own.all.first());
            for (key, schema) in first.flat_map(|own| &own.shape.properties) {
                if let Some(merged) = shape.properties.get_mut(key) {
                    merged.clone_from(schema);
                }
            }
            if is_described && shape.properties.is_empty() && !is_top {
                *view = None;
            }
        }
        let mut fields = self.plain_properties(&holder);
        for variant in &union.all {
            let name = names::identifier(&variant.name);
            let views = views_of(variant, object, &unions, &|key| {
                taken.contains(key) && Some(key) != union.tag_key
            });
            let mut field = self.variant(&name, &views);
            field.tag = (union.tag_key.map(str::to_owned).into_iter())
                .zip(variant.tag.clone())
                .collect();
            // An update that does not take the tag can change a variant, but not which one it is.
            let switches = |update: &Shape| {
                unions[1].is_some() || union.tag_key.is_none_or(|key| takes(update, key))
            };
            let is_fixed = views.update.is_none() || !object.update.as_ref().is_some_and(switches);
            field.immutable = Flag::when(self.updatable && views.is_settable() && is_fixed);
            field.sent_in_update = Flag::when(is_top && is_fixed && views.update.is_some());
            fields.push(field);
        }
        fields
    }

    fn variant(&mut self, name: &str, views: &Views<'d>) -> Field {
        self.variant_depths.push(self.path.len());
        self.path.push(name.to_owned());
        self.nested_fields += 1;
        let mut properties = match self.path.len() > self.max_depth {
            true => self.plain_properties(views),
            false => self.with_variants(views),
        };
        Scope::block(name, &properties, self.earlier()).admit_all(&mut properties);
        self.path.pop();
        self.variant_depths.pop();

        let description = views.all().find_map(|shape| shape.description);
        let mut field = Field {
            name: name.to_owned().into(),
            description: description.map(tidy).unwrap_or_default(),
            variant: given(definition::Variant::Fields),
            output: Flag::when(!views.is_settable()),
            properties,
            ..Field::of(FieldType::NestedObject)
        };
        field.written.keep("properties");
        field
    }

    fn note_lost_alternatives(&mut self, object: &Views<'d>, can_be_told_apart: bool) {
        let Some(alternatives) = object.all().find_map(|shape| shape.alternatives.as_ref()) else {
            return;
        };
        let loss = match alternatives.source {
            Source::Subtypes => "lacks the fields of its subtypes",
            Source::OneOf | Source::AnyOf => "has the fields of all its alternatives",
        };
        let is_written = object.main().is_some_and(|own| own.alternatives.is_some());
        let cause = match (can_be_told_apart, is_written) {
            (true, _) => "only exact typing has variants",
            (false, true) => "they cannot be told apart",
            (false, false) => "a create has none",
        };
        match self.path.is_empty() {
            true => self.notes.push(format!("it {loss}, as {cause}")),
            false => self.note(&format!("{loss}, as {cause}")),
        }
    }
}

fn make_key_variant(field: &mut Field) {
    field.variant = given(definition::Variant::Key);
    (field.required, field.default_from_api) = (Flag::ABSENT, Flag::ABSENT);
    (field.default_value, field.server_default) = (None, None);
    field.send_empty_value = Flag::ABSENT;
}

/// An object that lists no properties takes any.
fn takes(shape: &Shape, key: &str) -> bool {
    shape.properties.is_empty() || shape.properties.contains_key(key)
}

/// A variant as each request sees it. One that has no alternatives may have its fields all the same.
fn views_of<'d>(
    variant: &Variant<'d>,
    object: &Views<'d>,
    unions: &Unions<'d>,
    is_own: &dyn Fn(&str) -> bool,
) -> Views<'d> {
    let view = |whole: &Option<Shape<'d>>, union: &Option<Variants<'d>>| {
        let mut shape = match union {
            Some(union) => union.counterpart(variant)?.shape.clone(),
            None => {
                let mut flat = whole.clone()?;
                let is_described = !flat.properties.is_empty();
                flat.properties
                    .retain(|key, _| is_own(key) && variant.shape.properties.contains_key(key));
                (flat.alternatives, flat.description) = (None, None);
                Some(flat).filter(|flat| !is_described || !flat.properties.is_empty())?
            }
        };
        shape.properties.retain(|key, _| is_own(key));
        Some(shape)
    };
    let create = view(&object.create, &unions[0]);
    // A document that does not say which variant a read gives is only incomplete.
    let read = view(&object.read, &unions[2]).or_else(|| object.read.as_ref().and(create.clone()));
    Views {
        create,
        update: view(&object.update, &unions[1]),
        read,
    }
}
