//! Puts each shape in the place of its uses.

use super::{
    Declared, ELEMENTS, FIELD_LISTS, Kind, MAX_TEXT_KIB, Shapes, sets_children, strictly,
    substitute,
};
use crate::definition::vocabulary::Decode;
use crate::diagnostic::{Diagnostics, Spanned};
use crate::read::{Entry, MAX_DEPTH, Node, Value};

/// The most fields that shapes may add to one resource.
const MAX_FIELDS: usize = 50_000;

pub(super) struct Expansion<'a> {
    shapes: &'a Shapes,
    diagnostics: &'a mut Diagnostics,
    /// The uses that are being expanded, outermost first.
    within: Vec<Spanned<String>>,
    added: usize,
}

impl<'a> Expansion<'a> {
    pub fn new(shapes: &'a Shapes, diagnostics: &'a mut Diagnostics) -> Self {
        Self {
            shapes,
            diagnostics,
            within: Vec::new(),
            added: 0,
        }
    }

    pub fn below(&mut self, node: &mut Node, depth: usize) {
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

    pub fn resource(&mut self, node: &mut Node, depth: usize) -> Option<()> {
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
