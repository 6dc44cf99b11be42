//! The schema, expander and flattener tables of a resource: one of each for every nested object.

use std::collections::{BTreeMap, HashMap, HashSet};

use quote::{ToTokens, quote};
use syn::Expr;

use super::attribute::{attribute, described};
use super::convert;
use super::source::Printed;
use super::syntax::{path, private_static, public_static, slice};
use crate::emit::short_hash;
use crate::ir::{self, DataSource, Field, Kind, Presence, Reading, Resource};

/// The statics of one module, with each table before those that it refers to.
pub(super) struct Tables<'a> {
    items: Vec<Printed>,
    names: Names,
    shapes: &'a mut Shapes,
    /// The lines of `FLATTEN`, if a data source adds its own to them.
    flattened: Vec<Expr>,
    /// The blocks that data sources have, by their text, if there is a list. Its items repeat those of the single object.
    lookup_blocks: Option<HashMap<String, Expr>>,
}

/// What the instances of shapes have in common, once for each distinct value.
#[derive(Default)]
pub(super) struct Shapes {
    /// By name, so that none moves when another resource becomes the first to use it.
    items: BTreeMap<String, Printed>,
}

#[derive(Default)]
struct Names(HashSet<String>);

/// Where a table lies: its part of a name, and whether that is inside a shape.
#[derive(Clone, Default)]
struct Place {
    suffix: String,
    shared: bool,
}

#[derive(Clone, Copy)]
enum Direction {
    Expand,
    Flatten,
}

impl<'a> Tables<'a> {
    /// `SCHEMA`, `EXPAND`, `FLATTEN` and the tables below them.
    pub fn of(resource: &Resource, shapes: &'a mut Shapes) -> Self {
        let fields = &resource.fields;
        let mut tables = Self {
            items: Vec::new(),
            names: Names::default(),
            shapes,
            flattened: Vec::new(),
            lookup_blocks: resource.list_data_source.as_ref().map(|_| HashMap::new()),
        };
        let root = Place::default();
        tables.schema(fields, &root);
        tables.converter(Direction::Expand, fields, &root);
        tables.define("FLATTEN", "Flattener", |tables| {
            let lines = tables.conversions(Direction::Flatten, fields, &root);
            if (resource.data_sources()).any(|source| !source.own_fields.is_empty()) {
                tables.flattened.clone_from(&lines);
            }
            lines
        });
        tables
    }

    pub fn into_items(self) -> Vec<Printed> {
        self.items
    }

    /// The schema and the flattener of the resource's data source.
    pub fn looked_up(&mut self, source: &DataSource) -> (Expr, Expr) {
        let schema = self.lookup_schema("LOOKUP", &source.fields, true);
        (
            schema,
            self.flattener_with("FLATTEN_LOOKUP", &source.fields, &source.own_fields),
        )
    }

    /// The schema of the data source that lists the objects, the expander of its filters, and the flattener of an item.
    pub fn listed(&mut self, source: &DataSource) -> [Expr; 3] {
        let place = Place {
            suffix: "_FILTERS".to_owned(),
            shared: false,
        };
        let members = source.fields.last().map_or(&[][..], Field::children);
        [
            self.lookup_schema("LIST_SCHEMA", &source.fields, true),
            self.converter(Direction::Expand, &source.fields, &place),
            self.flattener_with("FLATTEN_ITEM", members, &source.own_fields),
        ]
    }

    /// The schema of a list resource, and the expander of its filters.
    pub fn queried(&mut self, arguments: &[Field]) -> [Expr; 2] {
        let place = Place {
            suffix: "_QUERY".to_owned(),
            shared: false,
        };
        [
            self.schema(arguments, &place),
            self.converter(Direction::Expand, arguments, &place),
        ]
    }

    /// `FLATTEN`, and then those of the fields that are named.
    fn flattener_with(&mut self, name: &str, fields: &[Field], named: &[String]) -> Expr {
        if named.is_empty() {
            return path(&["FLATTEN"]);
        }
        let own = fields.iter().filter(|field| named.contains(&field.name));
        self.define(name, "Flattener", |tables| {
            let own = tables.conversions(Direction::Flatten, own, &Place::default());
            [tables.flattened.clone(), own].concat()
        })
    }

    /// The SDK's typing tells Terraform only the type of a computed block, so descriptions inside one are left out.
    fn lookup_schema(&mut self, name: &str, fields: &[Field], is_described: bool) -> Expr {
        let before = self.items.len();
        let mut text = String::new();
        let block = self.define(name, "Block", |tables| {
            let line = |field: &Field| {
                let block = field.leaf().is_none().then(|| {
                    let name = format!("{name}_{}", field.name.to_uppercase());
                    let is_described = is_described
                        && (field.presence != Presence::Computed || field.exact.is_some());
                    tables.lookup_schema(&name, field.children(), is_described)
                });
                match attribute(field, block) {
                    line if is_described => described(line, field),
                    line => line,
                }
            };
            let lines = Vec::from_iter(ir::attributes(fields).into_iter().map(line));
            if tables.lookup_blocks.is_some() {
                text = quote!(#(#lines),*).to_string();
            }
            lines
        });
        let Some(blocks) = &mut self.lookup_blocks else {
            return block;
        };
        if let Some(same) = blocks.get(&text).filter(|_| name.starts_with("LIST_")) {
            self.items.truncate(before);
            return same.clone();
        }
        blocks.insert(text, block.clone());
        block
    }

    fn schema(&mut self, fields: &[Field], place: &Place) -> Expr {
        self.define(&format!("SCHEMA{}", place.suffix), "Block", |tables| {
            tables.attributes(fields, place)
        })
    }

    fn attributes(&mut self, fields: &[Field], place: &Place) -> Vec<Expr> {
        let mut lines = Vec::new();
        for field in fields {
            let below = place.below(field);
            let line = match &field.kind {
                Kind::Inline { fields } => {
                    let place = if field.shape.is_some() { &below } else { place };
                    lines.extend(self.attributes(fields, place));
                    continue;
                }
                // Descriptions name the resource, so each instance adds its own.
                _ if field.leaf().is_some() && below.shared => self.shapes.share(
                    &format!("ATTRIBUTE{}", below.suffix),
                    "Attribute",
                    attribute(field, None),
                ),
                _ if field.leaf().is_some() => attribute(field, None),
                _ => attribute(field, Some(self.schema(field.children(), &below))),
            };
            lines.push(described(line, field));
        }
        lines
    }

    fn converter(&mut self, direction: Direction, fields: &[Field], place: &Place) -> Expr {
        let (prefix, ty) = match direction {
            Direction::Expand => ("EXPAND", "Expander"),
            Direction::Flatten => ("FLATTEN", "Flattener"),
        };
        let name = format!("{prefix}{}", place.suffix);
        let lines = |tables: &mut Self| tables.conversions(direction, fields, place);
        if place.shared {
            let value = slice(lines(self));
            self.shapes.share(&name, ty, value)
        } else {
            self.define(&name, ty, lines)
        }
    }

    fn conversions<'f>(
        &mut self,
        direction: Direction,
        fields: impl IntoIterator<Item = &'f Field>,
        place: &Place,
    ) -> Vec<Expr> {
        let line = |field| self.conversion(direction, field, place);
        fields.into_iter().filter_map(line).collect()
    }

    fn conversion(&mut self, direction: Direction, field: &Field, place: &Place) -> Option<Expr> {
        let travels = match direction {
            Direction::Expand => field.send.is_some(),
            Direction::Flatten => matches!(field.read, Reading::Reply { .. }),
        };
        let children = (travels && field.leaf().is_none())
            .then(|| self.converter(direction, field.children(), &place.below(field)));
        match direction {
            Direction::Expand => convert::expand(field, children),
            Direction::Flatten => convert::flatten(field, children),
        }
    }

    fn define(&mut self, name: &str, ty: &str, lines: impl FnOnce(&mut Self) -> Vec<Expr>) -> Expr {
        let (name, position) = (self.names.unique(name), self.items.len());
        self.items.push(Printed::default());
        self.items[position] = private_static(&name, ty, slice(lines(self))).into();
        path(&[&name])
    }
}

impl Shapes {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn into_items(self) -> impl Iterator<Item = Printed> {
        self.items.into_values()
    }

    /// A variant is named by what it holds. A number would change its meaning when another resource
    /// changes, and two such changes would merge into wrong code.
    fn share(&mut self, name: &str, ty: &str, value: Expr) -> Expr {
        let hash = short_hash([value.to_token_stream().to_string().as_bytes()]);
        let name = format!("{name}_{}", hash[..6].to_uppercase());
        let item = || public_static(&name, ty, value).into();
        self.items.entry(name.clone()).or_insert_with(item);
        path(&["shapes", &name])
    }
}

impl Names {
    fn unique(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut attempt = 1;
        while !self.0.insert(name.clone()) {
            attempt += 1;
            name = format!("{wanted}_{attempt}");
        }
        name
    }
}

impl Place {
    fn below(&self, field: &Field) -> Self {
        match &field.shape {
            Some(shape) => Self {
                suffix: format!("_{}", shape.to_uppercase()),
                shared: true,
            },
            None => Self {
                suffix: format!("{}_{}", self.suffix, field.name.to_uppercase()),
                shared: self.shared,
            },
        }
    }
}
