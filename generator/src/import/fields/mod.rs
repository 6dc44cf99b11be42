//! Merges what an API takes on create, takes on update and gives on read into one tree of fields.

mod variants;
mod views;

use indexmap::IndexSet;

use super::constraints;
use super::defaults::Optional;
use super::document::{Dialect, Item};
use super::earlier::Block;
use super::examples;
use super::names;
use super::records::{given, texts};
use super::schema::{Kind, Shape};
use super::scope::Scope;
use super::secrets;
use crate::definition::{Field, FieldType, Flag, Format};
use crate::model::Typing;
pub(super) use views::Views;
use views::reads_back;

/// The fields of a resource. Those at the top still have the API's names.
pub(super) struct Merged {
    pub fields: Vec<Field>,
    /// Where a field is less than the document says, and why.
    pub notes: Vec<String>,
}

/// Types that refer to each other can unfold into millions of fields, so a large tree is cut to fewer levels.
const MAX_FIELDS: usize = 1_000;
const MAX_DEPTH: usize = 12;
/// A list may be a list of itself.
const MAX_LAYERS: usize = 2 * MAX_DEPTH;

pub(super) fn merge(
    resource: &str,
    object: &Views,
    dialect: Dialect,
    typing: Typing,
    earlier: &Block,
) -> Merged {
    let updatable = object.update.is_some();
    let mut secrets = secrets::Search::default();
    let mut within = |(max_depth, max_output_depth)| {
        let mut merger = Merger {
            resource,
            earlier,
            dialect,
            typing,
            updatable,
            max_depth,
            max_output_depth,
            path: Vec::new(),
            ancestors: Vec::new(),
            within_secret: false,
            within_items: false,
            layers: 0,
            variant_depths: Vec::new(),
            secrets: &mut secrets,
            nested_fields: 0,
            notes: Vec::new(),
        };
        let mut fields = merger.properties(object);
        if object.all().any(secrets::is_marked_whole) {
            fields.iter_mut().for_each(Field::hide);
        }
        let (fits, notes) = (!merger.is_too_large(), merger.notes);
        fits.then_some(Merged { fields, notes })
    };
    within((MAX_DEPTH, MAX_DEPTH)).unwrap_or_else(|| {
        // Outputs are cut first: nobody has to write them as JSON. Shallow trees cost least, so the search starts there.
        let limits = (0..=MAX_DEPTH).map(|depth| (depth, depth.min(1)));
        let fitting = limits.chain([(MAX_DEPTH, 2)]).map_while(within);
        fitting.last().expect("with no depth, every field fits")
    })
}

struct Merger<'a, 'd> {
    resource: &'a str,
    earlier: &'a Block,
    dialect: Dialect,
    typing: Typing,
    updatable: bool,
    max_depth: usize,
    max_output_depth: usize,
    path: Vec<String>,
    /// The origins of the objects around the current field.
    ancestors: Vec<Vec<Item<'d>>>,
    within_secret: bool,
    within_items: bool,
    /// The arrays and maps around the current field.
    layers: usize,
    /// The positions in `path` that name variants.
    variant_depths: Vec<usize>,
    secrets: &'a mut secrets::Search<'d>,
    nested_fields: usize,
    notes: Vec<String>,
}

impl<'a, 'd> Merger<'a, 'd> {
    fn properties(&mut self, object: &Views<'d>) -> Vec<Field> {
        let outer = self.ancestors.len();
        self.ancestors
            .extend(object.all().map(|shape| shape.origins.clone()));
        let fields = self.with_variants(object);
        self.ancestors.truncate(outer);
        fields
    }

    fn plain_properties(&mut self, object: &Views<'d>) -> Vec<Field> {
        let mut names: IndexSet<_> = object
            .all()
            .flat_map(|shape| shape.properties.keys().copied())
            .collect();
        if self.dialect == Dialect::Discovery {
            // Google serves the properties in a different order each time.
            names.sort_unstable();
        }

        let mut fields = Vec::new();
        for name in names {
            if !self.path.is_empty() {
                self.nested_fields += 1;
                if self.is_too_large() {
                    break;
                }
            }
            let views = object.property(name, self.path.is_empty());
            self.path.push(name.to_owned());
            fields.extend(self.field(name, views, object));
            self.path.pop();
        }
        fields
    }

    fn field(&mut self, name: &str, mut views: Views<'d>, object: &Views<'d>) -> Option<Field> {
        let main = views.main()?.clone();
        let reads_otherwise = views
            .read
            .as_ref()
            .is_some_and(|read| !reads_back(&main, read));
        if reads_otherwise {
            self.note("is not read back, as the API returns another type than it takes");
            views.read = None;
        }
        let is_top = self.path.len() == 1;
        let owner = self
            .path
            .iter()
            .rev()
            .nth(1)
            .map_or(self.resource, String::as_str);
        let is_named_secret = secrets::is_named(name, &main.written, self.within_secret)
            || secrets::is_private_half(owner, name)
            || is_top && secrets::is_essence(self.resource, name);
        let around = (self.within_secret, self.within_items);
        self.within_secret = is_named_secret;
        self.within_items |= main.properties.is_empty();
        let mut field = self.typed(&views, &main);
        (self.within_secret, self.within_items) = around;
        field.name = name.to_owned().into();
        let description = views.all().find_map(|shape| shape.description);
        field.description = description.map(tidy).unwrap_or_default();
        // In a block, each field answers for itself, unless the document marks the whole.
        let is_block = field.is_block();
        field.sensitive = Flag::when(
            !is_block
                && views
                    .all()
                    .any(|shape| self.secrets.finds(name, shape, is_named_secret)),
        );
        if is_block && views.all().any(secrets::is_marked_whole) {
            field.hide();
        }
        if !views.is_settable() {
            field.output = Flag::when(true);
            field.stable =
                Flag::when(self.is_exact() && is_top && is_set_once(self.resource, name));
            if is_top {
                examples::keep_of_output(&mut field, &main);
            }
            return Some(field);
        }
        examples::keep(&mut field, &main);
        let demands = |object: &Option<Shape>| {
            object
                .as_ref()
                .is_some_and(|shape| shape.required.contains(name))
        };
        field.required = Flag::when(match (&views.create, &object.create) {
            (Some(create), _) => {
                create.markers.required || demands(&object.create) && !create.nullable
            }
            (None, None) => demands(&object.update) && !main.nullable,
            (None, Some(_)) => false,
        });
        field.immutable = Flag::when(self.updatable && views.update.is_none());
        field.update_only = Flag::when(is_top && views.create.is_none());
        field.deprecation_message = main
            .markers
            .deprecated
            .then(|| "The API has deprecated this field.".to_owned().into());
        // Below an object that is not read, there is nothing more to say.
        field.input_only =
            Flag::when(views.read.is_none() && object.read.is_some() && !reads_otherwise);
        field.ignore_read =
            Flag::when(reads_otherwise || views.read.is_some() && holds_nothing_read(&field));
        for reason in constraints::apply(&mut field, &main) {
            self.note(&reason);
        }
        if !field.required.is_true() {
            let optional = Optional {
                taken: &main,
                update: views.update.as_ref(),
                read: views.read.as_ref(),
                is_always_read: demands(&object.read),
                is_top,
                is_repeated: self.within_items,
            };
            match self.typing {
                Typing::Sdk => optional.apply(&mut field, self.dialect),
                Typing::Exact => {
                    let takes_only_null = |view: &Option<Shape>, holder| {
                        demands(holder) && view.as_ref().is_some_and(|own| own.nullable)
                    };
                    let needs_key = takes_only_null(&views.create, &object.create)
                        || takes_only_null(&views.update, &object.update);
                    optional.apply_exactly(&mut field, needs_key, self.earlier().is_from_api);
                }
            }
        }
        Some(field)
    }

    /// A field with a type and whatever lies below it, and no more.
    fn typed(&mut self, views: &Views<'d>, shape: &Shape<'d>) -> Field {
        match shape.kind {
            Kind::String if !shape.choices.iter().all(|choice| choice.is_empty()) => Field {
                enum_values: texts(
                    shape
                        .distinct_choices()
                        .into_iter()
                        .chain((self.is_exact() && shape.choices.contains(&"")).then(String::new)),
                ),
                ..Field::of(FieldType::Enum)
            },
            Kind::String
                if self.dialect == Dialect::Discovery
                    && matches!(shape.format, Some("int64" | "uint64")) =>
            {
                Field {
                    format: given(Format::Int64),
                    ..Field::of(FieldType::Integer)
                }
            }
            Kind::String => Field::of(FieldType::String),
            Kind::Integer => Field::of(FieldType::Integer),
            Kind::Number => Field::of(FieldType::Double),
            Kind::Boolean => Field::of(FieldType::Boolean),
            Kind::Array => self.array(views, shape),
            Kind::Object if shape.properties.is_empty() && shape.element.is_some() => {
                self.map(views)
            }
            Kind::Object => self.object(views, shape),
            Kind::Mixed => self.json("its values have different types"),
            Kind::Unspecified | Kind::Null => self.json("the document gives it no type"),
        }
    }

    fn array(&mut self, views: &Views<'d>, shape: &Shape<'d>) -> Field {
        let items = views.element();
        let item = items.main().cloned().unwrap_or_default();
        let is_map =
            item.kind == Kind::Object && item.properties.is_empty() && item.element.is_some();
        if (item.kind == Kind::Array || is_map) && !self.is_exact() {
            return self.json("it is a list of lists or maps");
        }
        let item = self.element(&items, &item);
        if item.is(FieldType::Json) {
            return item;
        }
        // A set finds its members by all their values, so one whose members the server fills in never settles.
        let is_set = (shape.limits.unique || shape.markers.unordered) && !item.is_block();
        Field {
            is_set: Flag::when(is_set),
            item_type: Some(Box::new(item)),
            ..Field::of(FieldType::Array)
        }
    }

    fn map(&mut self, views: &Views<'d>) -> Field {
        let values = views.element();
        let value = values.main().cloned().unwrap_or_default();
        if value.kind == Kind::String {
            return Field::of(FieldType::KeyValuePairs);
        }
        if self.is_exact() {
            let value = self.element(&values, &value);
            if value.is(FieldType::Json) {
                return value;
            }
            return Field {
                // State that was stored before a switch has the keys under this name.
                key_name: (self.earlier().key.clone())
                    .filter(|_| value.is(FieldType::NestedObject))
                    .and_then(given),
                value_type: Some(Box::new(value)),
                ..Field::of(FieldType::Map)
            };
        }
        if value.kind != Kind::Object || value.properties.is_empty() {
            return self.json("it is a map of neither strings nor objects");
        }
        let mut value = self.typed(&values, &value);
        if !value.is_block() {
            return value;
        }
        let earlier = self.earlier();
        let key_name = earlier.key.clone().unwrap_or_else(|| {
            let mut scope = Scope::block(self.name(), &[], earlier);
            for property in &value.properties {
                scope.reserve(&names::snake_case(&property.name));
            }
            scope.claim("key")
        });
        (value.name, value.send_empty_value, value.allow_empty_object) =
            ("value".to_owned().into(), Flag::ABSENT, Flag::ABSENT);
        Field {
            key_name: given(key_name),
            value_type: Some(Box::new(value)),
            ..Field::of(FieldType::Map)
        }
    }

    /// The type of an array's items or of a map's values.
    fn element(&mut self, views: &Views<'d>, shape: &Shape<'d>) -> Field {
        if self.layers >= MAX_LAYERS {
            return self.json("its lists and maps are nested too deeply");
        }
        self.layers += 1;
        let element = self.typed(views, shape);
        self.layers -= 1;
        Field {
            send_empty_value: Flag::ABSENT,
            allow_empty_object: Flag::ABSENT,
            is_set: Flag::ABSENT,
            ..element
        }
    }

    fn object(&mut self, views: &Views<'d>, shape: &Shape<'d>) -> Field {
        // Google's APIs choose between alternatives with objects that have no fields.
        let is_flag = self.dialect == Dialect::Discovery && views.is_settable();
        if shape.properties.is_empty() && !is_flag {
            return self.json("the document does not list its properties");
        }
        if !shape.origins.is_empty() && self.ancestors.contains(&shape.origins) {
            return self.json("its type is recursive");
        }
        if self.path.len()
            > if views.is_settable() {
                self.max_depth
            } else {
                self.max_output_depth
            }
        {
            return self.json("the resource would be too large with its fields");
        }
        let mut properties = self.properties(views);
        Scope::block(self.name(), &properties, self.earlier()).admit_all(&mut properties);
        let says_nothing_more = |property: &Field| {
            property.output.is_true()
                || property.is(FieldType::NestedObject) && !property.required.is_true()
        };
        let is_flag = is_flag && properties.iter().all(says_nothing_more);
        let mut object = Field {
            allow_empty_object: Flag::when(is_flag),
            send_empty_value: Flag::when(is_flag),
            properties,
            ..Field::of(FieldType::NestedObject)
        };
        // `properties: []` tells a reader that none were lost.
        object.written.keep("properties");
        object
    }

    /// With no depth there is nothing left to cut, though variants may still have many fields.
    fn is_too_large(&self) -> bool {
        self.nested_fields > MAX_FIELDS && self.max_depth > 0
    }

    fn is_exact(&self) -> bool {
        self.typing == Typing::Exact
    }

    fn json(&mut self, reason: &str) -> Field {
        self.note(&format!("is JSON text, as {reason}"));
        Field::of(FieldType::Json)
    }

    /// The current field, as the last import wrote it.
    fn earlier(&self) -> &'a Block {
        self.path
            .iter()
            .enumerate()
            .fold(self.earlier, |block, (depth, name)| {
                // Before a switch, a variant's fields stood in the object around it.
                let was_merged =
                    self.variant_depths.contains(&depth) && !block.below(name).is_variant;
                if was_merged { block } else { block.below(name) }
            })
    }

    fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    fn note(&mut self, text: &str) {
        self.notes.push(format!("`{}` {text}", self.path.join(".")));
    }
}

/// Whether an output's name says that it is fixed when its object is made.
fn is_set_once(resource: &str, name: &str) -> bool {
    let (name, own) = (names::identifier(name), names::identifier(resource) + "_");
    let name = name.strip_prefix(&own).unwrap_or(&name);
    let mut words = name.split('_');
    ["id", "uid", "uuid", "guid", "arn", "urn"].contains(&name)
        || words.any(|word| ["create", "created", "creation", "creator"].contains(&word))
}

/// Whether none of what the user writes in a block is read back. A read would then find no block at all.
fn holds_nothing_read(field: &Field) -> bool {
    let block = field.item_type.as_deref().unwrap_or(field);
    let mut settable = block
        .properties
        .iter()
        .filter(|child| !child.output.is_true())
        .peekable();
    settable.peek().is_some() && settable.all(Field::is_unread)
}

/// A description without the line ends and trailing spaces that would make YAML quote it.
pub(super) fn tidy(description: &str) -> String {
    // Unicode's own line ends, which YAML would have to escape.
    description
        .replace(['\u{85}', '\u{2028}', '\u{2029}'], "\n")
        .trim()
        .lines()
        .map(str::trim_end)
        .collect::<Vec<_>>()
        .join("\n")
}
