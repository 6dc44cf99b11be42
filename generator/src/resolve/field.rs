//! A declared field, as an attribute and as JSON.

use std::collections::HashMap;

use super::names::snake_case;
use super::product::terraform_name;
use super::resource::{Resolver, text};
use crate::definition::{self as def, FieldType};
use crate::diagnostic::Spanned;
use crate::ir::{self, Collection, Kind, Leaf, Presence, Reading, Signature};

/// What lies around a field.
#[derive(Clone, Debug, Default)]
pub(super) struct Parent {
    pub container: Container,
    /// The attribute path so far, such as `spec.0.`.
    pub path: String,
    /// The dotted names of the definition so far, such as `spec.`.
    pub lineage: String,
    /// Whether a change to the field replaces the resource, unless the field says otherwise.
    pub replaces: bool,
    /// Whether an array or a map lies above.
    pub repeats: bool,
    /// Whether the field is left out of every request and reply.
    pub local: bool,
    /// Whether a block above is sensitive.
    pub sensitive: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Container {
    #[default]
    Resource,
    Object,
    Items,
    Entries,
}

impl<'a> Resolver<'a> {
    /// The fields of one object at this API version, followed by those that they bring with them.
    pub fn block(&mut self, definitions: &'a [def::Field], parent: &Parent) -> Vec<ir::Field> {
        let mut fields = Vec::with_capacity(definitions.len());
        let mut twins = Vec::new();
        for definition in definitions
            .iter()
            .filter(|field| self.scope.includes_field(field))
        {
            let mut field = self.field(definition, parent);
            self.check_limits(definition, &field);
            twins.extend(self.twins(definition, &mut field, parent));
            if parent.container == Container::Resource {
                self.origins.insert(field.name.clone(), definition);
            }
            fields.push(field);
        }
        fields.append(&mut twins);
        fields
    }

    fn field(&mut self, definition: &'a def::Field, parent: &Parent) -> ir::Field {
        if definition.name.is_empty() {
            self.diagnostics
                .error(definition.span, "this field has no `name`");
        }
        let span = definition.name.span.or(definition.span);
        let name = if definition.name.is_empty() {
            String::new()
        } else {
            terraform_name(&definition.name, self.diagnostics)
        };
        let presence = presence(definition);
        let force_new = self.replaces(definition, parent);
        let kind = self.kind(definition, &name, force_new, parent);
        self.check_flags(definition);
        self.unsupported(
            "schema_config_mode_attr",
            definition.schema_config_mode_attr,
        );
        if definition.update_only.is_true() && parent.container != Container::Resource {
            self.diagnostics.error(
                definition.update_only.span(),
                "only a top-level field can be `update_only`",
            );
        }
        let suppress = self.suppression(definition);
        let lineage = format!("{}{}", parent.lineage, definition.name);
        let sample = definition
            .sample
            .as_ref()
            .or_else(|| self.upstream?.samples.get(&lineage));
        ir::Field {
            json_name: text(&definition.api_name).unwrap_or_else(|| definition.name.value.clone()),
            span,
            description: definition.description.trim().to_owned(),
            presence,
            unlimited: is_output(definition),
            force_new,
            sensitive: self.is_sensitive(definition, parent),
            write_only: definition.write_only_legacy.is_true(),
            default: self.default(definition, &kind),
            deprecation: self.message(&definition.deprecation_message),
            groups: self.groups(definition),
            allowed: Vec::new(),
            checks: self.checks(definition, &kind),
            names_suppressor: suppress.is_some() || !definition.diff_suppress_func.is_empty(),
            suppress,
            normalize: self.binder.one(
                &definition.state_func,
                Signature::Normalize,
                self.diagnostics,
            ),
            send: self.sending(definition, parent),
            read: self.reading(definition, parent),
            sample: sample.map(|sample| sample.value.clone()),
            shape: definition
                .shape
                .as_ref()
                .map(|shape| terraform_name(shape, self.diagnostics)),
            name,
            kind,
        }
    }

    fn is_sensitive(&self, definition: &def::Field, parent: &Parent) -> bool {
        let element = definition
            .item_type
            .as_ref()
            .or(definition.value_type.as_ref());
        let is_spread = parent.sensitive || element.is_some_and(|own| own.sensitive.is_true());
        definition.sensitive.is_true() || (is_spread && self.conventions.sensitivity_spreads)
    }

    pub fn replaces(&self, definition: &def::Field, parent: &Parent) -> bool {
        if definition.client_side.is_true() {
            return definition.immutable.is_true();
        }
        if is_output(definition) || definition.write_only_legacy.is_true() {
            return false;
        }
        match definition.immutable.get() {
            Some(true) => true,
            Some(false) if self.conventions.explicit_mutability => false,
            _ => parent.replaces && definition.update_url.is_none(),
        }
    }

    fn kind(
        &mut self,
        definition: &'a def::Field,
        name: &str,
        force_new: bool,
        parent: &Parent,
    ) -> Kind {
        let below = |container| Parent {
            container,
            path: format!("{}{name}.0.", parent.path),
            lineage: format!("{}{}.", parent.lineage, definition.name),
            replaces: force_new && self.definition.immutable.is_true(),
            repeats: parent.repeats || container != Container::Object,
            local: parent.local,
            sensitive: self.is_sensitive(definition, parent),
        };
        match type_of(definition) {
            FieldType::NestedObject if definition.flatten_object.is_true() => {
                let inside = Parent {
                    path: parent.path.clone(),
                    ..below(Container::Object)
                };
                Kind::Inline {
                    fields: self.block(&definition.properties, &inside),
                }
            }
            FieldType::NestedObject => Kind::Object {
                fields: self.block(&definition.properties, &below(Container::Object)),
            },
            FieldType::Array => self.array(definition, &below(Container::Items)),
            FieldType::Map => self.keyed(definition, force_new, &below(Container::Entries)),
            _ => Kind::Value {
                ty: self.leaf(definition),
            },
        }
    }

    fn array(&mut self, definition: &'a def::Field, inside: &Parent) -> Kind {
        let collection = self.collection(definition, definition.is_set.is_true());
        let Some(item) = &definition.item_type else {
            self.diagnostics
                .error(
                    definition.name.span,
                    format!("the array `{}` has no `item_type`", definition.name),
                )
                .help("say what it holds, such as `item_type: {type: String}`");
            return Kind::List {
                item: Leaf::String,
                collection,
            };
        };
        match type_of(item) {
            FieldType::NestedObject => {
                let replaces = self.definition.immutable.is_true() && self.replaces(item, inside);
                Kind::Objects {
                    fields: self.block(
                        &item.properties,
                        &Parent {
                            replaces,
                            ..inside.clone()
                        },
                    ),
                    collection,
                }
            }
            FieldType::Array | FieldType::Map => {
                self.diagnostics
                    .error(
                        item.span,
                        format!(
                            "the items of `{}` cannot be arrays or maps of objects",
                            definition.name
                        ),
                    )
                    .help("use `type: Json` for the items");
                Kind::List {
                    item: Leaf::Json,
                    collection,
                }
            }
            _ => Kind::List {
                item: self.leaf(item),
                collection,
            },
        }
    }

    fn keyed(&mut self, definition: &'a def::Field, force_new: bool, inside: &Parent) -> Kind {
        let collection = self.collection(definition, true);
        let object = definition
            .value_type
            .as_deref()
            .filter(|value| value.r#type.is_none() || type_of(value) == FieldType::NestedObject);
        let (Some(key_name), Some(object)) = (&definition.key_name, object) else {
            self.diagnostics
                .error(
                    definition.name.span,
                    format!(
                        "the map `{}` needs a `key_name`, and a NestedObject as `value_type`",
                        definition.name
                    ),
                )
                .help("a map of text is `type: KeyValuePairs`");
            return Kind::Keyed {
                fields: Vec::new(),
                collection,
            };
        };
        let description =
            text(&definition.key_description).unwrap_or_else(|| "The entry's key.".to_owned());
        let key = ir::Field {
            presence: Presence::Required,
            force_new,
            suppress: self.binder.one(
                &definition.key_diff_suppress_func,
                Signature::Suppress,
                self.diagnostics,
            ),
            read: Reading::Nowhere,
            ..ir::Field::local(
                &terraform_name(key_name, self.diagnostics),
                Leaf::String,
                description.trim(),
                key_name.span,
            )
        };
        let mut fields = self.block(&object.properties, inside);
        fields.insert(0, key);
        Kind::Keyed { fields, collection }
    }

    fn collection(&mut self, definition: &def::Field, set: bool) -> Collection {
        let size =
            |limit: Option<Spanned<u32>>| limit.map(|limit| limit.value).filter(|limit| *limit > 0);
        Collection {
            set,
            set_key: set.then(|| self.set_key(definition)).flatten(),
            min: size(definition.min_size),
            max: size(definition.max_size),
        }
    }

    fn set_key(&mut self, definition: &def::Field) -> Option<ir::Hook> {
        let holds_links =
            self.conventions.self_links && type_of(element(definition)) == FieldType::ResourceRef;
        if holds_links && definition.set_hash_func.is_empty() {
            return self.binder.built_in(
                "reference_hash",
                Vec::new(),
                Signature::SetKey,
                definition.span,
                self.diagnostics,
            );
        }
        self.binder.one(
            &definition.set_hash_func,
            Signature::SetKey,
            self.diagnostics,
        )
    }

    pub fn leaf(&mut self, definition: &def::Field) -> Leaf {
        match type_of(definition) {
            FieldType::Integer => Leaf::Int,
            FieldType::Double => Leaf::Float,
            FieldType::Boolean => Leaf::Bool,
            FieldType::Json => Leaf::Json,
            FieldType::KeyValuePairs
            | FieldType::KeyValueLabels
            | FieldType::KeyValueAnnotations => Leaf::Map,
            FieldType::Enum
                if definition.validation.is_some() && self.conventions.validation_replaces_enum =>
            {
                Leaf::String
            }
            FieldType::Enum if definition.enum_values.is_empty() => {
                if !is_output(definition) {
                    self.diagnostics.warning(
                        definition.span,
                        "this enum has no `enum_values`, so any text passes",
                    );
                }
                Leaf::String
            }
            FieldType::Enum => Leaf::Enum(
                definition
                    .enum_values
                    .iter()
                    .map(|value| value.value.clone())
                    .collect(),
            ),
            _ => Leaf::String,
        }
    }

    fn suppression(&mut self, definition: &def::Field) -> Option<ir::Hook> {
        let function = match type_of(element(definition)) {
            _ if !definition.diff_suppress_func.is_empty() => {
                return self.binder.one(
                    &definition.diff_suppress_func,
                    Signature::Suppress,
                    self.diagnostics,
                );
            }
            _ if is_output(definition) => return None,
            FieldType::ResourceRef if self.conventions.self_links => {
                "compare_self_link_or_resource_name"
            }
            FieldType::Json => "same_json",
            _ => return None,
        };
        self.binder.built_in(
            function,
            Vec::new(),
            Signature::Suppress,
            definition.span,
            self.diagnostics,
        )
    }

    /// Reports attributes of one block that share a name, in every block.
    pub fn check_unique(&mut self, fields: &[ir::Field]) {
        let mut seen = HashMap::new();
        for field in ir::attributes(fields) {
            if let Some(first) = seen
                .insert(&field.name, field)
                .filter(|_| !field.name.is_empty())
            {
                let error = self.diagnostics.error(
                    field.span,
                    format!("two fields are named `{}` in Terraform", field.name),
                );
                error.label(first.span, "the other one");
                error.help(match first.json_name == field.json_name {
                    true => "remove one of them",
                    false => "give one another `name`, and keep its JSON spelling in `api_name`",
                });
            }
            self.check_unique(field.children());
        }
    }

    /// The attribute that a name or a dotted path stands for, by its Terraform name or its definition's.
    pub fn attribute_named(&mut self, name: &Spanned<String>, fields: &[ir::Field]) -> String {
        let snake = Vec::from_iter(name.split('.').map(snake_case)).join(".");
        if ir::attribute_at(fields, &snake).is_none() {
            let known = ir::attributes(fields).into_iter().map(|field| &field.name);
            self.diagnostics
                .error(
                    name.span,
                    format!("`{name}` names no field of `{}`", self.definition.name),
                )
                .suggest(&snake, known);
        }
        snake
    }
}

/// A field with no `type` is text, unless it has `properties`.
pub(super) fn type_of(field: &def::Field) -> FieldType {
    let implied = if field.properties.is_empty() {
        FieldType::String
    } else {
        FieldType::NestedObject
    };
    field.r#type.map_or(implied, |declared| declared.value)
}

pub(super) fn is_output(field: &def::Field) -> bool {
    field.output.is_true() || type_of(field) == FieldType::Fingerprint
}

/// An array's item, or any other field itself.
pub(super) fn element(field: &def::Field) -> &def::Field {
    field
        .item_type
        .as_deref()
        .filter(|_| type_of(field) == FieldType::Array)
        .unwrap_or(field)
}

pub(super) fn presence(field: &def::Field) -> Presence {
    if field.default_from_api.is_true() {
        Presence::OptionalComputed
    } else if field.required.is_true() {
        Presence::Required
    } else if is_output(field) {
        Presence::Computed
    } else {
        Presence::Optional
    }
}
