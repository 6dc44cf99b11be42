//! Fields and resources that are defined once, with parameters, and used many times.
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
    kind: Kind,
    body: Node,
}

/// What a shape stands for.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Field,
    Fields,
    Resource,
}

impl Kind {
    const ALL: [Self; 3] = [Self::Field, Self::Fields, Self::Resource];

    fn key(self) -> &'static str {
        match self {
            Self::Field => "field",
            Self::Fields => "fields",
            Self::Resource => "resource",
        }
    }
}

impl Shapes {
    /// Takes the shapes out of a product's file, and adds those that have files of their own.
    pub fn take(product: &mut Node, filed: Vec<Entry>, diagnostics: &mut Diagnostics) -> Shapes {
        let inline = product.remove("shapes").map(|entry| entry.value);
        if let Some(other) = (inline.as_ref()).filter(|all| !matches!(all.value, Value::Mapping(_)))
        {
            strictly(diagnostics).expected::<()>("a mapping", other);
        }
        let mut shapes = Shapes::default();
        for entry in inline.iter().flat_map(Node::entries).chain(&filed) {
            let Some(declared) = Declared::new(entry, diagnostics) else {
                continue;
            };
            if let Some(first) = shapes.0.insert(entry.key.value.clone(), declared) {
                diagnostics
                    .error(
                        entry.key.span,
                        format!("the shape `{}` is defined twice", entry.key),
                    )
                    .label(first.name, "it is first defined here");
            }
        }
        shapes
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
        self.expansion(diagnostics).below(node, 0);
    }

    /// The same for a resource's file, which may use a shape itself. `None` if that fails.
    pub fn expand_resource(&self, node: &mut Node, diagnostics: &mut Diagnostics) -> Option<()> {
        self.expansion(diagnostics).resource(node, 0)
    }

    fn expansion<'a>(&'a self, diagnostics: &'a mut Diagnostics) -> Expansion<'a> {
        Expansion {
            shapes: self,
            diagnostics,
            within: Vec::new(),
            added: 0,
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    fn is_group(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|own| own.kind == Kind::Fields)
    }
}

fn strictly(diagnostics: &mut Diagnostics) -> Decoder<'_> {
    Decoder {
        diagnostics,
        strict: true,
    }
}

/// The name of the shape that a field or a resource uses.
fn shape_of(node: &Node) -> Option<Spanned<String>> {
    let name = node.get("shape")?;
    Some(Spanned::new(name.as_str()?.to_owned(), name.span))
}

/// Gives a use each key of its shape that it lacks.
fn inherit(node: &mut Node, body: &Node) {
    for entry in body.entries() {
        if node.get(&entry.key).is_none() {
            node.remove(&entry.key);
            if let Value::Mapping(entries) = &mut node.value {
                entries.push(entry.clone());
            }
        }
    }
}

impl Declared {
    fn new(Entry { key, value }: &Entry, diagnostics: &mut Diagnostics) -> Option<Self> {
        Shape::decode(value, &mut strictly(diagnostics))?;
        let bodies = Kind::ALL
            .into_iter()
            .filter_map(|kind| Some((kind, value.get(kind.key())?)));
        let [(kind, body)] = Vec::from_iter(bodies)[..] else {
            let message =
                format!("the shape `{key}` needs one of `field`, `fields` and `resource`");
            diagnostics.error(key.span, message);
            return None;
        };
        if kind == Kind::Fields && !matches!(body.value, Value::Sequence(_)) {
            return strictly(diagnostics).expected("a list", body);
        }
        let mut declared = Declared {
            name: key.span,
            parameters: value.get("parameters").cloned().unwrap_or_default(),
            kind,
            body: body.clone(),
        };
        declared.check_parameters(key, diagnostics);
        Some(declared)
    }

    fn names(&self) -> impl Iterator<Item = &Spanned<String>> {
        self.parameters.entries().iter().map(|entry| &entry.key)
    }

    fn check_parameters(&mut self, shape: &str, diagnostics: &mut Diagnostics) {
        let known: Vec<_> = self.names().cloned().collect();
        each_scalar(&mut self.body, &mut |node| {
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
                *fields = self.list(std::mem::take(fields), depth + 2);
            }
        }
    }

    fn list(&mut self, fields: Vec<Node>, depth: usize) -> Vec<Node> {
        let mut expanded = Vec::new();
        for mut field in fields {
            if !self.is_wanted(&mut field) {
                continue;
            }
            if let Some(name) = shape_of(&field).filter(|name| self.shapes.is_group(name)) {
                expanded.extend(self.group(&mut field, name, depth).unwrap_or_default());
            } else if self.field(&mut field, depth) && self.is_named(&field) {
                expanded.push(field);
            }
        }
        expanded
    }

    /// The fields that stand in the place of a use.
    fn group(
        &mut self,
        usage: &mut Node,
        name: Spanned<String>,
        depth: usize,
    ) -> Option<Vec<Node>> {
        for Entry { key, .. } in usage.entries() {
            if !matches!(key.as_str(), "shape" | "arguments") {
                let message = format!("`{key}` cannot stand beside a shape of several fields");
                self.diagnostics.error(key.span, message);
            }
        }
        self.fits(depth).then_some(())?;
        self.inside(usage, name, Kind::Fields, |this, body| {
            Some(this.list(body.items().to_vec(), depth + 1))
        })
    }

    fn resource(&mut self, node: &mut Node, depth: usize) -> Option<()> {
        self.fits(depth).then_some(())?;
        self.below(node, depth);
        let Some(name) = shape_of(node) else {
            return Some(());
        };
        let body = self.inside(node, name, Kind::Resource, |this, mut body| {
            this.resource(&mut body, depth + 1).map(|()| body)
        })?;
        for key in FIELD_LISTS {
            if let (Some(shared), Some(Value::Sequence(own))) =
                (body.get(key), node.get_mut(key).map(|own| &mut own.value))
            {
                own.splice(..0, shared.items().iter().cloned());
            }
        }
        inherit(node, &body);
        Some(())
    }

    fn is_wanted(&mut self, field: &mut Node) -> bool {
        if self.within.is_empty() {
            return true;
        }
        let mut decoder = strictly(self.diagnostics);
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

    /// Counts one more expanded part. False after reporting that it is past a limit.
    fn fits(&mut self, depth: usize) -> bool {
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
        true
    }

    /// False after reporting why the field cannot be expanded.
    fn field(&mut self, field: &mut Node, depth: usize) -> bool {
        if !self.fits(depth) {
            return false;
        }
        self.below(field, depth);
        let Some(name) = shape_of(field) else {
            return true;
        };
        let Some(body) = self.inside(field, name, Kind::Field, |this, mut body| {
            this.field(&mut body, depth + 1).then_some(body)
        }) else {
            return false;
        };
        let differs = sets_children(field);
        inherit(field, &body);
        if differs {
            field.remove("shape");
            field.remove("arguments");
        }
        true
    }

    /// Runs `expand` on a shape's body with the arguments of a use, which gets all of them.
    fn inside<T>(
        &mut self,
        usage: &mut Node,
        name: Spanned<String>,
        kind: Kind,
        expand: impl FnOnce(&mut Self, Node) -> Option<T>,
    ) -> Option<T> {
        self.shapes
            .check_name(&name, self.diagnostics)
            .then_some(())?;
        let shape = &self.shapes.0[name.as_str()];
        if shape.kind != kind {
            let (has, needed) = (shape.kind.key(), kind.key());
            self.diagnostics
                .error(
                    name.span,
                    format!(
                        "the shape `{name}` has `{has}`, and this place needs one with `{needed}`"
                    ),
                )
                .label(shape.name, "the shape is defined here");
            return None;
        }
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

        let arguments = self.arguments(usage, &name, shape)?;
        let mut body = shape.body.clone();
        if substitute(&mut body, &arguments).is_none() {
            let message = format!("arguments expand to more than the limit of {MAX_TEXT_KIB} KiB");
            self.diagnostics.error(name.span, message);
            return None;
        }
        self.within.push(name);
        let expanded = expand(self, body);
        self.within.pop();
        usage.insert("arguments", arguments);
        expanded
    }

    /// A mapping from every parameter to its value, in the order of their declaration.
    fn arguments(
        &mut self,
        field: &Node,
        name: &Spanned<String>,
        shape: &Declared,
    ) -> Option<Node> {
        let given = field.get("arguments").cloned().unwrap_or_default();
        let mut decoder = strictly(self.diagnostics);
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
