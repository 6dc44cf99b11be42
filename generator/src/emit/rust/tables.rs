//! The schema, expander and flattener tables of a resource: one of each for every nested object.

use std::collections::{BTreeMap, HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::attribute::{attribute, described};
use super::convert;
use super::syntax::{ident, slice};
use crate::ir::{Field, Kind, Reading};

/// The statics of one module, with each table before those that it refers to.
pub(super) struct Tables<'a> {
    items: Vec<TokenStream>,
    names: Names,
    shapes: &'a mut Shapes,
}

/// What the instances of shapes have in common, once for each distinct value.
#[derive(Default)]
pub(super) struct Shapes {
    /// By name, so that none moves when another resource becomes the first to use it.
    items: BTreeMap<String, TokenStream>,
    names: Names,
    by_value: HashMap<String, Ident>,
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
    pub fn of(fields: &[Field], shapes: &'a mut Shapes) -> Self {
        let mut tables = Self {
            items: Vec::new(),
            names: Names::default(),
            shapes,
        };
        let root = Place::default();
        tables.schema(fields, &root);
        tables.converter(Direction::Expand, fields, &root);
        tables.converter(Direction::Flatten, fields, &root);
        tables
    }

    /// The schema and the flattener of the fields that only the data source has.
    pub fn looked_up(&mut self, fields: &[Field]) -> (TokenStream, TokenStream) {
        let place = Place {
            suffix: "_LOOKUP".to_owned(),
            shared: false,
        };
        let schema = self.schema(fields, &place);
        (schema, self.converter(Direction::Flatten, fields, &place))
    }

    fn schema(&mut self, fields: &[Field], place: &Place) -> TokenStream {
        self.define(&format!("SCHEMA{}", place.suffix), "Block", |tables| {
            tables.attributes(fields, place)
        })
    }

    fn attributes(&mut self, fields: &[Field], place: &Place) -> Vec<TokenStream> {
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
                Kind::Value { .. } | Kind::List { .. } if below.shared => self.shapes.share(
                    &format!("ATTRIBUTE{}", below.suffix),
                    "Attribute",
                    attribute(field, None),
                ),
                Kind::Value { .. } | Kind::List { .. } => attribute(field, None),
                _ => attribute(field, Some(&self.schema(field.children(), &below))),
            };
            lines.push(described(line, field));
        }
        lines
    }

    fn converter(&mut self, direction: Direction, fields: &[Field], place: &Place) -> TokenStream {
        let (prefix, ty) = match direction {
            Direction::Expand => ("EXPAND", "Expander"),
            Direction::Flatten => ("FLATTEN", "Flattener"),
        };
        let name = format!("{prefix}{}", place.suffix);
        let lines = |tables: &mut Self| -> Vec<_> {
            fields
                .iter()
                .filter_map(|field| tables.conversion(direction, field, place))
                .collect()
        };
        if place.shared {
            let value = slice(lines(self));
            self.shapes.share(&name, ty, value)
        } else {
            self.define(&name, ty, lines)
        }
    }

    fn conversion(
        &mut self,
        direction: Direction,
        field: &Field,
        place: &Place,
    ) -> Option<TokenStream> {
        let travels = match direction {
            Direction::Expand => field.send.is_some(),
            Direction::Flatten => matches!(field.read, Reading::Reply { .. }),
        };
        let is_object = !matches!(field.kind, Kind::Value { .. } | Kind::List { .. });
        let children = (travels && is_object)
            .then(|| self.converter(direction, field.children(), &place.below(field)));
        match direction {
            Direction::Expand => convert::expand(field, children.as_ref()),
            Direction::Flatten => convert::flatten(field, children.as_ref()),
        }
    }

    fn define(
        &mut self,
        name: &str,
        ty: &str,
        lines: impl FnOnce(&mut Self) -> Vec<TokenStream>,
    ) -> TokenStream {
        let (name, ty) = (self.names.unique(name), ident(ty));
        let position = self.items.len();
        self.items.push(TokenStream::new());
        let value = slice(lines(self));
        self.items[position] = quote!(static #name: #ty = #value;);
        name.into_token_stream()
    }
}

impl ToTokens for Tables<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.items.iter().cloned());
    }
}

impl Shapes {
    pub fn is_empty(&self) -> bool {
        self.by_value.is_empty()
    }

    pub fn into_items(self) -> TokenStream {
        self.items.into_values().collect()
    }

    fn share(&mut self, name: &str, ty: &str, value: TokenStream) -> TokenStream {
        let name = self
            .by_value
            .entry(format!("{ty} {value}"))
            .or_insert_with(|| {
                let (name, ty) = (self.names.unique(name), ident(ty));
                let item = quote!(pub static #name: #ty = #value;);
                self.items.insert(name.to_string(), item);
                name
            });
        quote!(shapes::#name)
    }
}

impl Names {
    fn unique(&mut self, wanted: &str) -> Ident {
        let mut name = wanted.to_owned();
        let mut attempt = 1;
        while !self.0.insert(name.clone()) {
            attempt += 1;
            name = format!("{wanted}_{attempt}");
        }
        ident(&name)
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
