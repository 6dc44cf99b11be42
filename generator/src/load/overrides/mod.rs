//! Lays a `terraform.yaml` over a product.

mod removal;
mod repairs;
mod retype;

use indexmap::{IndexMap, IndexSet};

use super::samples;
use super::shapes::{self, Shapes};
use crate::definition::vocabulary::{Decode, Decoder};
use crate::definition::{Field, FieldType, Product, Resource, Text, Texts, Written};
use crate::diagnostic::{Diagnostics, Spanned};
use crate::model::path;
use crate::read::{Entry, Node, Value};
use removal::Absence;
pub(super) use repairs::Repairs;

/// Marks a resource or a field as new. Without it, a name that is not known is a misspelling.
const ADD: &str = "add";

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
        absence: Absence::Reported,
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

    if let Some(Entry {
        value: mut keys, ..
    }) = product_keys
    {
        overrider.remove(product, &mut keys);
        product.merge(&keys, &mut overrider.decoder);
    }
    overrider.absence = Absence::Expected;
    for entry in overrider.entries(of_shapes.map(|entry| entry.value)) {
        overrider.shape(product, &entry);
    }
    overrider.absence = Absence::Reported;
    let entries = overrider.entries(of_resources.map(|entry| entry.value));
    // Targets go by their original names, so all are found before any is renamed.
    let targets: Vec<_> = entries
        .iter()
        .map(|entry| overrider.find_resource(product, entry))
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
    absence: Absence,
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

    fn remove(&mut self, record: &mut impl Decode, keys: &mut Node) -> Texts {
        removal::apply(record, keys, self.absence, &mut self.decoder)
    }

    /// Reports an `add` that is no flag, and leaves only the keys of a definition.
    fn take_add(&mut self, keys: &mut Node) {
        if let Some(entry) = keys.remove(ADD) {
            bool::decode(&entry.value, &mut self.decoder);
        }
    }

    fn report_known(&mut self, name: &Spanned<String>, known: &Spanned<String>) {
        (self.decoder.diagnostics)
            .error(
                name.span,
                format!("`{name}` cannot be added, as it is there already"),
            )
            .label(known.span, "it is defined here")
            .help("without `add`, these keys change it");
    }

    /// The position of an entry's resource, which is made if the entry adds it.
    fn find_resource(&mut self, product: &mut Product, entry: &Entry) -> Option<usize> {
        let name = &entry.key;
        let names = || product.resources.iter().map(|resource| &resource.name);
        let found = names().position(|known| known == name);
        match (found, adds(&entry.value)) {
            (Some(_), false) => {}
            (Some(index), true) => self.report_known(name, &product.resources[index].name),
            (None, false) => {
                (self.decoder.diagnostics)
                    .error(
                        name.span,
                        format!("{} has no resource `{name}`", product.name),
                    )
                    .suggest(name, names())
                    .help("a new resource needs `add: true`");
            }
            (None, true) => {
                product.resources.push(Resource {
                    span: name.span,
                    name: name.clone(),
                    ..Resource::default()
                });
                return Some(product.resources.len() - 1);
            }
        }
        found
    }

    fn resource(&mut self, resource: &mut Resource, mut keys: Node) {
        if keys.is_null() {
            return;
        }
        let changes = self.take_fields(&mut keys);
        self.take_add(&mut keys);
        self.remove(resource, &mut keys);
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
        keep_old_name(
            &name,
            &resource.name,
            &mut resource.api_name,
            &mut resource.written,
        );

        let declared = resource.field_lists_mut();
        let new = self.additions(declared.iter().flat_map(|list| list.iter()), "", &changes);
        for (field, keys) in new {
            match keys.get("url_param_only").and_then(Node::as_bool) {
                Some(true) => resource.parameters.push(field),
                _ => resource.properties.push(field),
            }
        }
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
            self.children(field, "", &any_changes, &mut paths);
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
                let mut keys = entry.value.clone();
                self.take_add(&mut keys);
                self.field(field, keys);
                changed = true;
            }
            if self.children(field, &format!("{path}."), changes, paths) {
                field.forget_shape();
                changed = true;
            }
            paths.insert(path);
        }
        changed
    }

    /// The same for the fields below one, among which it first puts the new ones.
    fn children(
        &mut self,
        parent: &mut Field,
        prefix: &str,
        changes: &Changes,
        paths: &mut IndexSet<String>,
    ) -> bool {
        for (field, _) in self.additions(parent.children().iter(), prefix, changes) {
            if !can_hold_fields(parent) {
                let message = format!(
                    "`{}` is no object, and cannot hold `{}`",
                    parent.name, field.name
                );
                (self.decoder.diagnostics)
                    .error(field.span, message)
                    .help("give it, or its `item_type` or `value_type`, `type: NestedObject`");
            }
            parent.children_mut().push(field);
        }
        self.fields(parent.children_mut(), prefix, changes, paths)
    }

    /// The fields to add beside `siblings`, as yet with nothing but a name, and the keys of each.
    fn additions<'c, 'f>(
        &mut self,
        siblings: impl Iterator<Item = &'f Field> + Clone,
        prefix: &str,
        changes: &'c Changes,
    ) -> Vec<(Field, &'c Node)> {
        let mut new = Vec::new();
        for Entry { key, value } in changes.values() {
            let name = key.strip_prefix(prefix);
            let Some(name) = name.filter(|name| !name.contains('.') && adds(value)) else {
                continue;
            };
            if let Some(known) = siblings.clone().find(|field| *field.name == name) {
                self.report_known(key, &known.name);
                continue;
            }
            let field = Field {
                span: key.span,
                name: Spanned::new(name.to_owned(), key.span),
                ..Field::default()
            };
            new.push((field, value));
        }
        new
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
        let removed = self.remove(field, &mut keys);
        let is_retyped = retype::drop_unfit_keys(field, &keys);
        let loses_children =
            (removed.iter()).any(|key| shapes::holds_children(path::split_first(key).0));
        if is_retyped || loses_children || shapes::sets_children(&keys) {
            field.forget_shape();
        }
        keep_description(&mut keys, &field.description);
        let name = field.name.clone();
        field.merge(&keys, &mut self.decoder);
        if (removed.iter()).any(|key| path::split_last(key).1 == "enum_values") {
            retype::open_enum(field);
        }
        keep_old_name(&name, &field.name, &mut field.api_name, &mut field.written);
    }

    fn report_missing(&mut self, changes: Changes, owner: &str, paths: &IndexSet<String>) {
        let is_missing = |entry: &Entry| !paths.contains(entry.key.as_str());
        for Entry { key, value } in changes.into_values().filter(is_missing) {
            let is_new = adds(&value);
            let missing = match key.rsplit_once('.') {
                Some((parent, _)) if is_new => parent,
                _ => &key,
            };
            let error = (self.decoder.diagnostics)
                .error(key.span, format!("{owner} has no field `{missing}`"))
                .suggest(&path::without_indexes(missing), paths);
            if !is_new {
                error.help("a new field needs `add: true`");
            }
        }
    }
}

fn adds(keys: &Node) -> bool {
    keys.get(ADD).and_then(Node::as_bool) == Some(true)
}

/// One with no `type` is an object as soon as it has fields.
fn can_hold_fields(field: &Field) -> bool {
    match field.item_type.as_ref().or(field.value_type.as_ref()) {
        Some(element) => can_hold_fields(element),
        None => (field.r#type).is_none_or(|ty| ty.value == FieldType::NestedObject),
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

/// A new name is Terraform's. The API and overrides still know the old one.
fn keep_old_name(
    old: &Spanned<String>,
    new: &Spanned<String>,
    api_name: &mut Text,
    written: &mut Written,
) {
    if old != new {
        api_name.get_or_insert_with(|| old.clone());
        written.first_name.get_or_insert_with(|| old.value.clone());
    }
}
