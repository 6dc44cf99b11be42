//! Fields and resources that are defined once, with parameters, and used many times.
//!
//! Shapes are expanded on the YAML tree, so that a parameter can stand for a value of any kind.

mod expansion;

use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::{Captures, Regex};
use serde_json::Value as Json;

use crate::definition::Shape;
use crate::definition::vocabulary::{Decode, Decoder};
use crate::diagnostic::{Diagnostics, Span, Spanned};
use crate::read::{Entry, Node, Value};
use expansion::Expansion;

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
        Expansion::new(self, diagnostics).below(node, 0);
    }

    /// The same for a resource's file, which may use a shape itself. `None` if that fails.
    pub fn expand_resource(&self, node: &mut Node, diagnostics: &mut Diagnostics) -> Option<()> {
        Expansion::new(self, diagnostics).resource(node, 0)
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
