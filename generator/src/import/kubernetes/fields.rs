//! A kind's fields, from its structural schema.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex::Regex;

use super::sources::Kind;
use super::structure::{ListType, Structure};
use super::{immutable, leaves, metadata};
use crate::definition::{Field, FieldType, Flag};
use crate::import::document::MAX_FIELDS;
use crate::import::earlier::{self, Block};
use crate::import::fields::tidy;
use crate::import::records::{given, texts};
use crate::import::schema::{self, Schema};
use crate::import::scope::Scope;
use crate::import::{constraints, examples};
use crate::model::JsonPath;
use crate::model::api::OTHER_FIELDS;

/// Of objects, lists and maps. A definition that went deeper could not be read again.
const MAX_DEPTH: usize = 40;
/// What every object has, and the provider takes care of.
const ENVELOPE: [&str; 3] = ["apiVersion", "kind", "metadata"];
/// The arguments that every typed kind gets.
const ARGUMENTS: [&str; 2] = ["wait", "force_conflicts"];

pub(super) struct Walk<'a, 'd> {
    kind: &'a Kind<'d>,
    /// How many more fields the product may have.
    room: &'a mut usize,
    path: Vec<&'d str>,
    pub notes: Vec<String>,
}

#[derive(Clone, Copy)]
struct Place<'e> {
    is_output: bool,
    /// One writer owns all of something around it.
    is_atomic: bool,
    /// No update adds or removes it.
    is_lasting: bool,
    /// The keys of the list whose item it is.
    keys: &'e [&'e str],
    depth: usize,
    earlier: &'e Block,
}

impl<'a, 'd> Walk<'a, 'd> {
    pub fn new(kind: &'a Kind<'d>, room: &'a mut usize) -> Self {
        Self {
            kind,
            room,
            path: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn root(&mut self, earlier: &earlier::Resource) -> Result<Vec<Field>> {
        let root = Structure::of(&Schema::All(Vec::from_iter(
            self.kind.schema.map(Schema::Written),
        )));
        let place = Place {
            is_output: false,
            is_atomic: false,
            is_lasting: true,
            keys: &[],
            depth: 0,
            earlier: &earlier.block,
        };
        let mut fields = self.properties(&root, place, &ENVELOPE)?;
        let is_open = root.keeps_unknown_fields() || self.kind.schema.is_none();
        for (name, description) in [
            ("spec", "What the object asks for"),
            ("status", "What its controller reports"),
        ] {
            if is_open && !root.shape.properties.contains_key(name) {
                fields.push(Field {
                    name: name.to_owned().into(),
                    description: format!("{description}, as JSON text."),
                    output: Flag::when(name == "status"),
                    ..Field::of(FieldType::Json)
                });
            }
        }
        fields.extend(is_open.then(|| other_fields(place)));
        fields.insert(0, metadata::of_object(self.kind, &root));
        let mut scope = Scope::resource(self.kind.name, &fields, earlier, false);
        ARGUMENTS.into_iter().for_each(|name| scope.reserve(name));
        scope.admit_all(&mut fields);
        Ok(fields)
    }

    fn properties(
        &mut self,
        object: &Structure<'d>,
        place: Place,
        omitted: &[&str],
    ) -> Result<Vec<Field>> {
        let mut fields = Vec::new();
        for (&name, schema) in &object.shape.properties {
            if omitted.contains(&name) {
                continue;
            }
            *self.room = self.room.checked_sub(1).with_context(|| {
                format!("the kinds have more than {MAX_FIELDS} fields together: choose some with --resource")
            })?;
            self.path.push(name);
            match name {
                OTHER_FIELDS => self.note("is left out, as its name stands for undeclared fields"),
                _ => fields.push(self.field(name, &Structure::of(schema), object, place)?),
            }
            self.path.pop();
        }
        Ok(fields)
    }

    fn field(
        &mut self,
        name: &str,
        own: &Structure<'d>,
        holder: &Structure,
        around: Place,
    ) -> Result<Field> {
        let place = Place {
            is_output: around.is_output || self.path == ["status"],
            is_lasting: around.is_lasting
                && (self.path.len() == 1 || holder.shape.required.contains(name)),
            keys: &[],
            earlier: around.earlier.below(name),
            ..around
        };
        let mut field = self.typed(own, place)?;
        field.name = name.to_owned().into();
        field.description = own.shape.description.map(tidy).unwrap_or_default();
        field.sensitive = Flag::when(leaves::is_secret(name, &field, own));
        if place.is_output {
            field.output = Flag::when(true);
            return Ok(field);
        }
        examples::keep(&mut field, &own.shape);
        immutable::follow_rules(&mut field, own, holder, around.is_lasting);

        // The API server's own types have a default wherever Go has a zero.
        let default = own.default().filter(|value| {
            !(self.kind.is_built_in && value.is_empty()) && leaves::fits(&field, value)
        });
        let is_demanded = holder.shape.required.contains(name);
        match default {
            // What is sent as one value, or tells an item apart, is ours with its defaults.
            Some(value) if around.is_atomic || around.keys.contains(&name) => {
                field.default_value = given(leaves::as_default(&field, value));
            }
            Some(value) => field.server_default = given(value),
            None if is_demanded && own.shape.nullable => {
                (field.nullable, field.send_empty_value) = (Flag::when(true), Flag::when(true));
            }
            None => field.required = Flag::when(is_demanded),
        }
        Ok(field)
    }

    /// A field with a type, its checks, and whatever lies below it.
    fn typed(&mut self, own: &Structure<'d>, around: Place) -> Result<Field> {
        let mut notes = Vec::new();
        let leaf = match around.is_output {
            true => leaves::of_output(own),
            false => leaves::of_argument(own, &mut notes),
        };
        notes.iter().for_each(|note| self.note(note));
        if let Some(leaf) = leaf {
            return Ok(leaf);
        }
        let place = Place {
            is_atomic: around.is_atomic || own.is_atomic_object(),
            depth: around.depth + 1,
            ..around
        };
        let has_properties = !own.shape.properties.is_empty();
        match (own.shape.kind, own.element()) {
            _ if place.depth > MAX_DEPTH => Ok(self.json("it is nested too deeply")),
            _ if own.is_recursive() => Ok(self.json("its type is recursive")),
            (schema::Kind::Array, Some(item)) => self.array(own, &item, place),
            (schema::Kind::Object, Some(value)) if !has_properties => self.map(&value, place),
            (schema::Kind::Object, _) if own.is_type(".meta.v1.ObjectMeta") => {
                Ok(metadata::of_template(place.is_output))
            }
            (schema::Kind::Object, _) if has_properties || !own.keeps_unknown_fields() => {
                self.object(own, place)
            }
            _ => Ok(self.json("the schema takes any value there")),
        }
    }

    fn array(&mut self, own: &Structure<'d>, item: &Structure<'d>, around: Place) -> Result<Field> {
        static SPEAKS_OF_ORDER: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i)\b(ordered|ordering|precedence|preference|(the|this|that|same) order|in order[.,])")
                .expect("the pattern is valid")
        });
        let list_type = own.list_type();
        let keys = match &list_type {
            ListType::Keyed(keys) => &keys[..],
            ListType::Atomic | ListType::Set => &[],
        };
        let place = Place {
            is_atomic: around.is_atomic || keys.is_empty(),
            keys,
            ..around
        };
        let (mut field, item) = self.holding(FieldType::Array, item, place)?;
        if !place.is_output && item.is_some() {
            let mut notes = Vec::new();
            (field.min_size, field.max_size) = constraints::sizes(&own.shape, &mut notes);
            notes.iter().for_each(|note| self.note(note));
        }
        let Some(item) = item else { return Ok(field) };
        let is_single = |key: &&str| {
            let mut named = item.properties.iter().filter(|own| own.json_name() == *key);
            named.any(|own| !own.is_block() && own.item_type.is_none() && own.value_type.is_none())
        };
        if !place.is_output && keys.iter().all(is_single) {
            field.list_keys = texts(keys.iter().map(|&key| key.to_owned()));
        }
        // Terraform would sort a set, and the server keeps the order that it is given.
        field.is_set = Flag::when(
            matches!(list_type, ListType::Set)
                && !item.is_block()
                && !SPEAKS_OF_ORDER.is_match(own.shape.description.unwrap_or_default()),
        );
        field.item_type = Some(Box::new(item));
        Ok(field)
    }

    fn map(&mut self, value: &Structure<'d>, place: Place) -> Result<Field> {
        let (mut field, value) =
            self.holding(FieldType::Map, value, Place { keys: &[], ..place })?;
        let is_text = |own: &Field| own.is(FieldType::String) && own.format.is_none();
        if value.as_ref().is_some_and(is_text) && field.item_validation.is_none() {
            return Ok(Field::of(FieldType::KeyValuePairs));
        }
        field.value_type = value.map(Box::new);
        Ok(field)
    }

    /// An array or a map with the checks of its elements, and their type. If they are JSON text, so is all of it.
    fn holding(
        &mut self,
        kind: FieldType,
        element: &Structure<'d>,
        place: Place,
    ) -> Result<(Field, Option<Field>)> {
        let mut inner = self.typed(
            element,
            Place {
                is_lasting: false,
                ..place
            },
        )?;
        if inner.is(FieldType::Json) {
            inner.sample = given(leaves::json_sample(kind, &inner)).filter(|_| !place.is_output);
            return Ok((inner, None));
        }
        if !place.is_output {
            immutable::follow_rules_of_items(&mut inner, element);
        }
        let field = Field {
            item_validation: inner.validation.or(inner.item_validation),
            ..Field::of(kind)
        };
        let mut bare = Field {
            r#type: inner.r#type,
            format: inner.format,
            enum_values: inner.enum_values,
            item_type: inner.item_type,
            value_type: inner.value_type,
            properties: inner.properties,
            ..Field::default()
        };
        bare.written = inner.written;
        Ok((field, Some(bare)))
    }

    fn object(&mut self, own: &Structure<'d>, place: Place) -> Result<Field> {
        // Nobody writes the status of an object that only stands as a template.
        let is_template = own.shape.property("metadata").is_some_and(|meta| {
            meta.name
                .is_some_and(|name| name.ends_with(".meta.v1.ObjectMeta"))
        });
        let omitted: &[&str] = match (own.is_embedded_resource(), is_template) {
            (true, _) => &["metadata"],
            (false, true) if !place.is_output => &["status"],
            _ => &[],
        };
        let mut properties = self.properties(own, place, omitted)?;
        if own.is_embedded_resource() {
            metadata::embed(&mut properties, place.is_output);
        }
        properties.extend(own.keeps_unknown_fields().then(|| other_fields(place)));
        let name = self.path.last().copied().unwrap_or_default();
        Scope::block(name, &properties, place.earlier).admit_all(&mut properties);
        let mut object = Field {
            properties,
            ..Field::of(FieldType::NestedObject)
        };
        // `properties: []` tells a reader that none were lost.
        object.written.keep("properties");
        Ok(object)
    }

    fn json(&mut self, reason: &str) -> Field {
        self.note(&format!("is JSON text, as {reason}"));
        Field::of(FieldType::Json)
    }

    fn note(&mut self, text: &str) {
        self.notes.push(format!("`{}` {text}", self.path.join(".")));
    }
}

fn other_fields(place: Place) -> Field {
    Field {
        name: "additionalFields".to_owned().into(),
        api_name: given(OTHER_FIELDS),
        description: "The fields that the schema does not declare, as the JSON text of an object."
            .to_owned(),
        output: Flag::when(place.is_output),
        ..Field::of(FieldType::Json)
    }
}
