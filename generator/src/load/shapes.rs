//! Fields that are defined once, with parameters, and used by many resources.
//!
//! Shapes are expanded on the YAML tree, so that a parameter can stand for a value of any kind.

use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::{Captures, Regex};
use serde_json::Value as Json;

use crate::definition::Shape;
use crate::definition::vocabulary::{Decode, Decoder};
use crate::diagnostic::{Diagnostics, Span, Spanned};
use crate::read::{Entry, MAX_DEPTH, Node, Value};

/// The most fields that shapes may add to one resource.
const MAX_FIELDS: usize = 50_000;
/// The longest text that arguments may be put together into.
const MAX_TEXT_KIB: usize = 64;
pub(super) const FIELD_LISTS: [&str; 3] = ["parameters", "properties", "virtual_fields"];
pub(super) const ELEMENTS: [&str; 2] = ["item_type", "value_type"];

static PARAMETER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$\(([a-z][a-z0-9_]*)\)").expect("the pattern is valid"));

#[derive(Default)]
pub(super) struct Shapes(IndexMap<String, Declared>);

struct Declared {
    name: Span,
    /// A mapping from each parameter to its default, or to null.
    parameters: Node,
    field: Node,
}

impl Shapes {
    /// Takes the shapes out of a product's file.
    pub fn take(product: &mut Node, diagnostics: &mut Diagnostics) -> Shapes {
        let Some(Entry { value: all, .. }) = product.remove("shapes") else {
            return Shapes::default();
        };
        IndexMap::<String, Shape>::decode(
            &all,
            &mut Decoder {
                diagnostics,
                strict: true,
            },
        );
        let declare = |Entry { key, value }: &Entry| {
            let mut declared = Declared {
                name: key.span,
                parameters: value.get("parameters").cloned().unwrap_or_default(),
                field: value.get("field")?.clone(),
            };
            declared.check_parameters(key, diagnostics);
            Some((key.value.clone(), declared))
        };
        Shapes(all.entries().iter().filter_map(declare).collect())
    }

    pub fn check_name(&self, name: &Spanned<String>, diagnostics: &mut Diagnostics) -> bool {
        let known = self.0.contains_key(name.as_str());
        if !known {
            let error = diagnostics.error(name.span, format!("the product has no shape `{name}`"));
            error.suggest(name, self.0.keys());
        }
        known
    }

    /// Expands every use among the fields of a resource or of a field, and checks that each of
    /// those fields has a name.
    pub fn expand_below(&self, node: &mut Node, diagnostics: &mut Diagnostics) {
        Expansion {
            shapes: self,
            diagnostics,
            within: Vec::new(),
            added: 0,
        }
        .below(node, 0);
    }
}

impl Declared {
    fn names(&self) -> impl Iterator<Item = &Spanned<String>> {
        self.parameters.entries().iter().map(|entry| &entry.key)
    }

    fn check_parameters(&mut self, shape: &str, diagnostics: &mut Diagnostics) {
        let known: Vec<_> = self.names().cloned().collect();
        each_scalar(&mut self.field, &mut |node| {
            for found in PARAMETER.captures_iter(node.as_str().unwrap_or_default()) {
                let name = &found[1];
                if !known.iter().any(|known| **known == name) {
                    diagnostics
                        .error(
                            node.span,
                            format!("the shape `{shape}` has no parameter `{name}`"),
                        )
                        .label(self.name, "the shape is defined here")
                        .suggest(name, &known);
                }
            }
        });
    }
}

struct Expansion<'a> {
    shapes: &'a Shapes,
    diagnostics: &'a mut Diagnostics,
    /// The uses that are being expanded, outermost first.
    within: Vec<Spanned<String>>,
    added: usize,
}

impl Expansion<'_> {
    fn below(&mut self, node: &mut Node, depth: usize) {
        let Value::Mapping(entries) = &mut node.value else {
            return;
        };
        for Entry { key, value } in entries {
            if ELEMENTS.contains(&key.as_str()) && !self.field(value, depth + 1) {
                // The mistake is reported. An item of any type keeps it from causing others.
                value.value = Value::Mapping(Vec::new());
            } else if FIELD_LISTS.contains(&key.as_str())
                && let Value::Sequence(fields) = &mut value.value
            {
                fields.retain_mut(|field| {
                    self.is_wanted(field) && self.field(field, depth + 2) && self.is_named(field)
                });
            }
        }
    }

    fn is_wanted(&mut self, field: &mut Node) -> bool {
        if self.within.is_empty() {
            return true;
        }
        let mut decoder = Decoder {
            diagnostics: self.diagnostics,
            strict: true,
        };
        let mut condition = |key| bool::decode(&field.remove(key)?.value, &mut decoder);
        let (when, unless) = (condition("when"), condition("unless"));
        when != Some(false) && unless != Some(true)
    }

    fn is_named(&mut self, field: &Node) -> bool {
        let nameless = matches!(field.value, Value::Mapping(_)) && field.get("name").is_none();
        if nameless {
            self.diagnostics
                .error(field.span, "this field has no `name`");
        }
        !nameless
    }

    /// False after reporting why the field cannot be expanded.
    fn field(&mut self, field: &mut Node, depth: usize) -> bool {
        if let Some(outermost) = self.within.first() {
            self.added += 1;
            let limit = match () {
                () if self.added > MAX_FIELDS => Some(format!("{MAX_FIELDS} fields")),
                () if depth > MAX_DEPTH => Some(format!("{MAX_DEPTH} levels")),
                () => None,
            };
            if let Some(limit) = limit {
                let message = format!("shapes expand to more than the limit of {limit}");
                self.diagnostics.error(outermost.span, message);
                return false;
            }
        }
        self.below(field, depth);
        let shape = field.get("shape");
        match shape.and_then(|node| Some(Spanned::new(node.as_str()?.to_owned(), node.span))) {
            Some(name) => self.use_shape(field, name, depth).is_some(),
            None => true,
        }
    }

    fn use_shape(&mut self, field: &mut Node, name: Spanned<String>, depth: usize) -> Option<()> {
        self.shapes
            .check_name(&name, self.diagnostics)
            .then_some(())?;
        let shape = &self.shapes.0[name.as_str()];
        if let Some(start) = self.within.iter().position(|outer| *outer == name) {
            let cycle = self
                .diagnostics
                .error(name.span, format!("the shape `{name}` contains itself"));
            cycle.label(shape.name, "the shape is defined here");
            for step in &self.within[start + 1..] {
                cycle.label(step.span, format!("it uses `{step}` here"));
            }
            return None;
        }

        let arguments = self.arguments(field, &name, shape)?;
        let mut body = shape.field.clone();
        if substitute(&mut body, &arguments).is_none() {
            let message = format!("arguments expand to more than the limit of {MAX_TEXT_KIB} KiB");
            self.diagnostics.error(name.span, message);
            return None;
        }
        self.within.push(name);
        let expanded = self.field(&mut body, depth + 1);
        self.within.pop();
        expanded.then_some(())?;

        field.insert("arguments", arguments);
        let differs = sets_children(field);
        for Entry { key, value } in body.entries() {
            if field.get(key).is_none() {
                field.remove(key);
                if let Value::Mapping(entries) = &mut field.value {
                    entries.push(Entry {
                        key: key.clone(),
                        value: value.clone(),
                    });
                }
            }
        }
        if differs {
            field.remove("shape");
            field.remove("arguments");
        }
        Some(())
    }

    /// A mapping from every parameter to its value, in the order of their declaration.
    fn arguments(
        &mut self,
        field: &Node,
        name: &Spanned<String>,
        shape: &Declared,
    ) -> Option<Node> {
        let given = field.get("arguments").cloned().unwrap_or_default();
        let mut decoder = Decoder {
            diagnostics: self.diagnostics,
            strict: true,
        };
        if !matches!(given.value, Value::Null | Value::Mapping(_)) {
            return decoder.expected("a mapping", &given);
        }
        for Entry { key, value } in given.entries() {
            if !value.is_null() {
                String::decode(value, &mut decoder)?;
            }
            if !shape.names().any(|known| known == key) {
                (decoder.diagnostics)
                    .error(
                        key.span,
                        format!("the shape `{name}` has no parameter `{key}`"),
                    )
                    .label(shape.name, "the shape is defined here")
                    .suggest(key, shape.names());
            }
        }
        let mut all = Vec::new();
        for Entry { key, .. } in shape.parameters.entries() {
            match given.get(key).or(shape.parameters.get(key)) {
                Some(value) => all.push(Entry {
                    key: key.clone(),
                    value: value.clone(),
                }),
                None => {
                    self.diagnostics
                        .error(
                            name.span,
                            format!("the shape `{name}` needs the argument `{key}`"),
                        )
                        .label(key.span, "this parameter has no default");
                }
            }
        }
        let complete = all.len() == shape.parameters.entries().len();
        complete.then(|| Node::new(Value::Mapping(all), name.span))
    }
}

/// Whether these keys of a field change what is below it.
pub(super) fn sets_children(keys: &Node) -> bool {
    (keys.entries().iter()).any(|entry| holds_children(&entry.key) && !entry.value.is_null())
}

/// Whether this key of a field says what is below it.
pub(super) fn holds_children(key: &str) -> bool {
    ELEMENTS.contains(&key) || key == "properties"
}

/// Fills a shape's parameters into an override of it, with the arguments of one use.
pub(super) fn substitute_arguments(node: &mut Node, arguments: &IndexMap<String, Json>) {
    let mut mapping = Node::new(Value::Mapping(Vec::new()), node.span);
    for (name, value) in arguments {
        let value = match value {
            Json::String(text) => Value::Quoted(text.clone()),
            other => Value::Plain(other.to_string()),
        };
        mapping.insert(name, Node::new(value, node.span));
    }
    substitute(node, &mapping);
}

/// A scalar that is one parameter and nothing else takes its value whole, with its type and place.
/// `None` if some text would grow past the limit.
fn substitute(node: &mut Node, arguments: &Node) -> Option<()> {
    let mut fits = Some(());
    each_scalar(node, &mut |node| {
        let Some(text) = node.as_str().filter(|text| text.contains("$(")) else {
            return;
        };
        let whole = text
            .strip_prefix("$(")
            .and_then(|rest| rest.strip_suffix(')'));
        if let Some(value) = whole.and_then(|name| arguments.get(name)) {
            *node = value.clone();
            return;
        }
        let mut added = 0;
        let filled = PARAMETER.replace_all(text, |found: &Captures| {
            let value = arguments
                .get(&found[1])
                .and_then(Node::as_str)
                .unwrap_or(&found[0]);
            added += value.len();
            if added > MAX_TEXT_KIB << 10 {
                fits = None;
                return found[0].to_owned();
            }
            value.to_owned()
        });
        node.value = Value::Quoted(filled.into_owned());
    });
    fits
}

fn each_scalar(node: &mut Node, visit: &mut impl FnMut(&mut Node)) {
    if node.as_str().is_some() {
        return visit(node);
    }
    node.children_mut()
        .for_each(|child| each_scalar(child, visit));
}
