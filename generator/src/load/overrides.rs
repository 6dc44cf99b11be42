//! Lays a `terraform.yaml` over a product.

use indexmap::{IndexMap, IndexSet};

use super::samples;
use super::shapes::{self, Shapes};
use crate::definition::vocabulary::{Decode, Decoder};
use crate::definition::{Field, Product, Resource};
use crate::diagnostic::{Diagnostics, Spanned};
use crate::model::path;
use crate::read::{Entry, Node, Value};

/// Stands for the replaced text in an override's `description`.
const REPLACED_DESCRIPTION: &str = "{{description}}";

/// How a mapping in an override, such as `async`, meets the one in the definition.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mappings {
    Merge,
    /// As Magic Modules' own overrides did.
    Replace,
}

pub(super) fn apply(
    product: &mut Product,
    mut file: Node,
    shapes: &Shapes,
    mappings: Mappings,
    diagnostics: &mut Diagnostics,
) {
    let decoder = Decoder {
        diagnostics,
        strict: mappings == Mappings::Merge,
    };
    let mut overrider = Overrider {
        decoder,
        shapes,
        mappings,
    };
    let sections = ["product", "shapes", "resources"];
    let [product_keys, of_shapes, of_resources] = sections.map(|key| file.remove(key));
    for Entry { key, .. } in overrider.entries(Some(file)) {
        if !sections.contains(&key.as_str()) {
            (overrider.decoder.diagnostics)
                .error(key.span, format!("unknown override key `{key}`"))
                .suggest(&key, sections)
                .help("an override holds `product`, `shapes` and `resources`");
        }
    }

    if let Some(keys) = product_keys {
        product.merge(&keys.value, &mut overrider.decoder);
    }
    for entry in overrider.entries(of_shapes.map(|entry| entry.value)) {
        overrider.shape(product, &entry);
    }
    let entries = overrider.entries(of_resources.map(|entry| entry.value));
    // Targets go by their original names, so all are found before any is renamed.
    let targets: Vec<_> = entries
        .iter()
        .map(|e| overrider.find_resource(product, &e.key))
        .collect();
    for (entry, target) in entries.into_iter().zip(targets) {
        if let Some(index) = target {
            overrider.resource(&mut product.resources[index], entry.value);
        }
    }
}

struct Overrider<'a> {
    decoder: Decoder<'a>,
    shapes: &'a Shapes,
    mappings: Mappings,
}

/// What an override says of fields, by dotted path.
type Changes = IndexMap<String, Entry>;

impl Overrider<'_> {
    fn entries(&mut self, node: Option<Node>) -> Vec<Entry> {
        match node {
            Some(Node {
                value: Value::Mapping(entries),
                ..
            }) => entries,
            Some(other) if !other.is_null() => self
                .decoder
                .expected("a mapping", &other)
                .unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    fn take_fields(&mut self, keys: &mut Node) -> Changes {
        let entries = self.entries(keys.remove("fields").map(|entry| entry.value));
        entries
            .into_iter()
            .map(|entry| (entry.key.value.clone(), entry))
            .collect()
    }

    fn find_resource(&mut self, product: &Product, name: &Spanned<String>) -> Option<usize> {
        let names = || product.resources.iter().map(|resource| &resource.name);
        let found = names().position(|known| known == name);
        if found.is_none() {
            (self.decoder.diagnostics)
                .error(
                    name.span,
                    format!("{} has no resource `{name}`", product.name),
                )
                .suggest(name, names());
        }
        found
    }

    fn resource(&mut self, resource: &mut Resource, mut keys: Node) {
        if keys.is_null() {
            return;
        }
        let changes = self.take_fields(&mut keys);
        self.shapes
            .expand_below(&mut keys, self.decoder.diagnostics);
        keep_description(&mut keys, &resource.description);
        samples::drop_mapping(&mut keys, self.decoder.diagnostics);
        if self.mappings == Mappings::Replace {
            resource.r#async.take_if(|_| keys.get("async").is_some());
            resource
                .iam_policy
                .take_if(|_| keys.get("iam_policy").is_some());
            resource
                .nested_query
                .take_if(|_| keys.get("nested_query").is_some());
            resource
                .timeouts
                .take_if(|_| keys.get("timeouts").is_some());
        }
        let name = resource.name.clone();
        resource.merge(&keys, &mut self.decoder);
        keep_api_name(name.clone(), &resource.name, &mut resource.api_name);

        let mut paths = IndexSet::new();
        for fields in resource.field_lists_mut() {
            self.fields(fields, "", &changes, &mut paths);
        }
        self.report_missing(changes, &name, &paths);
    }

    /// Applies the override to every use of the shape, with that use's arguments.
    fn shape(&mut self, product: &mut Product, Entry { key: name, value }: &Entry) {
        if !self.shapes.check_name(name, self.decoder.diagnostics) || value.is_null() {
            return;
        }
        // A field may be in some uses only, so a path is missing only if it is in none.
        let (mut any_changes, mut paths) = (Changes::new(), IndexSet::new());
        let mut is_used = false;
        let mut visit = |field: &mut Field| {
            is_used = true;
            let mut keys = value.clone();
            shapes::substitute_arguments(&mut keys, &field.arguments);
            any_changes = self.take_fields(&mut keys);
            self.fields(field.children_mut(), "", &any_changes, &mut paths);
            // Every use changes alike, so they still have their shape in common.
            let shape = (field.shape.take(), std::mem::take(&mut field.arguments));
            self.field(field, keys);
            (field.shape, field.arguments) = shape;
        };
        let lists = product
            .resources
            .iter_mut()
            .flat_map(Resource::field_lists_mut);
        lists
            .flatten()
            .for_each(|field| each_use(field, name, &mut visit));
        self.report_missing(any_changes, name, &paths);
        if !is_used {
            (self.decoder.diagnostics)
                .warning(
                    name.span,
                    format!("the override of `{name}` applies to no field"),
                )
                .help("no field has this shape, or each that has gives its own children");
        }
    }

    /// Notes every path that it passes in `paths`, and tells whether any field changed.
    fn fields(
        &mut self,
        fields: &mut [Field],
        prefix: &str,
        changes: &Changes,
        paths: &mut IndexSet<String>,
    ) -> bool {
        let mut changed = false;
        for field in fields {
            let path = format!("{prefix}{}", field.name);
            if let Some(entry) = changes.get(&path).filter(|entry| !entry.value.is_null()) {
                self.field(field, entry.value.clone());
                changed = true;
            }
            if self.fields(field.children_mut(), &format!("{path}."), changes, paths) {
                field.forget_shape();
                changed = true;
            }
            paths.insert(path);
        }
        changed
    }

    fn field(&mut self, field: &mut Field, mut keys: Node) {
        for key in ["shape", "arguments"] {
            if let Some(entry) = keys.remove(key) {
                let message = format!("an override cannot change a field's `{key}`");
                self.decoder.diagnostics.error(entry.key.span, message);
            }
        }
        self.shapes
            .expand_below(&mut keys, self.decoder.diagnostics);
        if shapes::sets_children(&keys) {
            field.forget_shape();
        }
        keep_description(&mut keys, &field.description);
        let name = field.name.clone();
        field.merge(&keys, &mut self.decoder);
        keep_api_name(name, &field.name, &mut field.api_name);
    }

    fn report_missing(&mut self, changes: Changes, owner: &str, paths: &IndexSet<String>) {
        let targets = changes.into_values().map(|entry| entry.key);
        for path in targets.filter(|path| !paths.contains(path.as_str())) {
            (self.decoder.diagnostics)
                .error(path.span, format!("{owner} has no field `{path}`"))
                .suggest(&path::without_indexes(&path), paths);
        }
    }
}

fn each_use(field: &mut Field, shape: &Spanned<String>, visit: &mut impl FnMut(&mut Field)) {
    if field.shape.as_ref() == Some(shape) {
        return visit(field);
    }
    let elements = field
        .item_type
        .as_deref_mut()
        .into_iter()
        .chain(field.value_type.as_deref_mut());
    elements
        .chain(&mut field.properties)
        .for_each(|below| each_use(below, shape, visit));
}

fn keep_description(keys: &mut Node, replaced: &str) {
    if let Some(node) = keys.get("description")
        && let Some(text) = node.as_str()
    {
        let text = Value::Quoted(text.replace(REPLACED_DESCRIPTION, replaced));
        keys.insert("description", Node::new(text, node.span));
    }
}

/// A new name is Terraform's. The API still knows the old one.
fn keep_api_name(
    old: Spanned<String>,
    new: &Spanned<String>,
    api_name: &mut Option<Spanned<String>>,
) {
    if old != *new {
        api_name.get_or_insert(old);
    }
}
