//! A resource's attributes: the declared ones, and those that come without being declared.

use super::field::{Container, Parent, type_of};
use super::resource::{Resolver, text};
use crate::definition::{self as def, FieldType};
use crate::ir::{self, Argument, Field, Kind, Leaf, Presence, Reading, Sending, Signature};

/// Names that Terraform reads itself in a resource block.
const RESERVED: &[&str] = &[
    "connection",
    "count",
    "depends_on",
    "for_each",
    "lifecycle",
    "provider",
    "provisioner",
    "timeouts",
];

impl<'a> Resolver<'a> {
    pub fn fields(&mut self) -> Vec<Field> {
        let definition = self.definition;
        let top = Parent {
            replaces: definition.immutable.is_true(),
            ..Parent::default()
        };
        let local = Parent {
            local: true,
            ..Parent::default()
        };
        let mut fields = self.block(&definition.properties, &top);
        fields.extend(self.block(&definition.parameters, &top));
        self.plan_unordered_lists(&fields);
        for mut field in self.block(&definition.virtual_fields, &local) {
            field.read = Reading::State {
                fallback: (field.default.clone())
                    .filter(|_| self.conventions.reads_virtual_defaults),
            };
            fields.push(field);
        }
        let mut injected = self.extra_fields(&local);
        injected.extend(
            [
                self.project(),
                self.self_link(),
                self.deletion_policy_field(),
            ]
            .into_iter()
            .flatten(),
        );
        injected.retain(|field| ir::attribute_at(&fields, &field.name).is_none());
        fields.append(&mut injected);

        self.finish_groups(&mut fields);
        super::validation::settle_allowed(&mut fields);
        self.check_unique(&fields);
        self.check_reserved(&fields);
        fields
    }

    /// What `upstream.yaml` declares in place of the hook that adds attributes.
    fn extra_fields(&mut self, local: &Parent) -> Vec<Field> {
        let named = &self.definition.custom_code.extra_schema_entry;
        match self
            .upstream
            .map(|upstream| &upstream.extra_fields)
            .filter(|fields| !fields.is_empty())
        {
            Some(fields) if !named.is_empty() => self.block(fields, local),
            _ => {
                for name in named.iter() {
                    self.binder.lacks(
                        name,
                        "list its attributes under `extra_fields` in upstream.yaml",
                    );
                }
                Vec::new()
            }
        }
    }

    pub fn has_project(&self) -> bool {
        let urls = [&self.definition.base_url, &self.definition.create_url];
        self.conventions.provider_defaults
            && urls
                .into_iter()
                .flatten()
                .any(|url| url.contains("{{project}}"))
    }

    fn project(&self) -> Option<Field> {
        let description = "The project that holds the resource. By default, the provider's.";
        self.has_project().then(|| Field {
            presence: Presence::OptionalComputed,
            force_new: true,
            ..Field::local(
                "project",
                Leaf::String,
                description,
                self.definition.name.span,
            )
        })
    }

    fn self_link(&mut self) -> Option<Field> {
        let span = self
            .definition
            .has_self_link
            .0
            .filter(|flag| flag.value)?
            .span;
        let hook = match self.conventions.self_links {
            true => self.binder.built_in(
                "self_link_to_v1",
                Vec::new(),
                Signature::Flatten,
                span,
                self.diagnostics,
            ),
            false => None,
        };
        Some(Field {
            json_name: "selfLink".to_owned(),
            presence: Presence::Computed,
            read: Reading::Reply {
                hook,
                allow_empty_object: false,
            },
            ..Field::local("self_link", Leaf::String, "The resource's URL.", span)
        })
    }

    /// The default of the injected `deletion_policy`, where there is one.
    pub fn deletion_policy(&self) -> Option<String> {
        let definition = self.definition;
        let local = definition.virtual_fields.iter();
        let mut declared = self
            .declared()
            .chain(local.filter(|field| self.scope.includes_field(field)));
        let applies = self.conventions.deletion_policy
            && !definition.exclude_delete.is_true()
            && !definition.deletion_policy_exclude.is_true()
            && !declared
                .any(|field| matches!(field.name.as_str(), "deletion_policy" | "deletionPolicy"));
        applies.then(|| {
            text(&definition.deletion_policy_default).unwrap_or_else(|| "DELETE".to_owned())
        })
    }

    fn deletion_policy_field(&self) -> Option<Field> {
        let description = format!(
            "What a destroy does: `DELETE` deletes the object, `ABANDON` only forgets it, and `PREVENT` fails. \
             By default the provider's setting, or else `{}`.",
            self.deletion_policy()?
        );
        Some(Field {
            presence: Presence::OptionalComputed,
            ..Field::local(
                "deletion_policy",
                Leaf::String,
                &description,
                self.definition.name.span,
            )
        })
    }

    pub fn has_root_labels(&self) -> bool {
        fn holds_labels(field: &def::Field) -> bool {
            type_of(field) == FieldType::KeyValueLabels
                || (field.flatten_object.is_true() && field.properties.iter().any(holds_labels))
        }
        self.conventions.label_twins && self.declared().any(holds_labels)
    }

    /// The siblings that a field brings with it. They may change what the field itself does.
    pub fn twins(
        &mut self,
        definition: &'a def::Field,
        field: &mut Field,
        parent: &Parent,
    ) -> Vec<Field> {
        let has_label_twins = self.conventions.label_twins && !parent.repeats && !parent.local;
        match type_of(definition) {
            _ if definition.write_only.is_true() && !parent.repeats => {
                write_only_twins(field, parent).into()
            }
            FieldType::KeyValueLabels if has_label_twins => {
                self.label_twins(definition, field, parent).into()
            }
            FieldType::KeyValueAnnotations if has_label_twins => {
                self.plan_step("plan_annotations", field, parent, None);
                vec![self.effective_twin("annotations", definition, field, parent)]
            }
            _ => Vec::new(),
        }
    }

    fn label_twins(
        &mut self,
        definition: &'a def::Field,
        labels: &mut Field,
        parent: &Parent,
    ) -> [Field; 2] {
        let attribution = Argument::Bool(!self.definition.exclude_attribution_label.is_true());
        self.plan_step("plan_labels", labels, parent, Some(attribution));
        let effective = self.effective_twin("labels", definition, labels, parent);
        let at_root = parent.path.is_empty();
        // At the root, only a change to the merged map replaces the resource.
        labels.force_new &= !at_root;
        let description =
            "The labels that Terraform manages: the resource's own, and the provider's defaults.";
        let managed = Field {
            json_name: labels.json_name.clone(),
            presence: Presence::Computed,
            force_new: !at_root && !self.is_updatable(),
            read: Reading::KnownKeys,
            ..Field::local("terraform_labels", Leaf::Map, description, labels.span)
        };
        [managed, effective]
    }

    /// The map that is really sent. The user's own map keeps only the keys that the user wrote.
    fn effective_twin(
        &mut self,
        what: &str,
        definition: &'a def::Field,
        own: &mut Field,
        parent: &Parent,
    ) -> Field {
        let name = format!("effective_{what}");
        if parent.container == Container::Resource {
            self.origins.insert(name.clone(), definition);
        }
        own.send = None;
        if matches!(own.read, Reading::Reply { hook: None, .. }) {
            own.read = Reading::KnownKeys;
        }
        own.description = format!(
            "{}\n\nOnly the keys written here are managed. `{name}` has them all.",
            own.description
        )
        .trim_start()
        .to_owned();
        let description = format!("All {what} on the object, whoever set them.");
        Field {
            json_name: own.json_name.clone(),
            presence: Presence::Computed,
            force_new: definition.immutable.is_true()
                || (parent.replaces && definition.update_url.is_none()),
            send: Some(Sending::default()),
            read: Reading::Reply {
                hook: None,
                allow_empty_object: false,
            },
            ..Field::local(&name, Leaf::Map, &description, own.span)
        }
    }

    fn plan_unordered_lists(&mut self, fields: &[Field]) {
        for field in fields.iter().filter(|field| field.send.is_some()) {
            if self
                .origins
                .get(&field.name)
                .is_some_and(|origin| origin.unordered_list.is_true())
            {
                self.plan_step("plan_unordered_list", field, &Parent::default(), None);
            }
        }
    }

    fn plan_step(
        &mut self,
        function: &str,
        field: &Field,
        parent: &Parent,
        more: Option<Argument>,
    ) {
        let path = Argument::String(format!("{}{}", parent.path, field.name));
        let arguments = [path].into_iter().chain(more).collect();
        let step = self.binder.built_in(
            function,
            arguments,
            Signature::PlanStep,
            field.span,
            self.diagnostics,
        );
        self.plan_steps.extend(step);
    }

    fn check_reserved(&mut self, fields: &[Field]) {
        for field in ir::attributes(fields) {
            let fits_id = matches!(field.kind, Kind::Value { ty: Leaf::String })
                && matches!(
                    field.presence,
                    Presence::Computed | Presence::OptionalComputed
                );
            if RESERVED.contains(&field.name.as_str()) || (field.name == "id" && !fits_id) {
                self.diagnostics
                    .error(
                        field.span,
                        format!("Terraform reserves the name `{}`", field.name),
                    )
                    .help(format!(
                        "give the field another `name`, with `api_name: {}`",
                        field.json_name
                    ));
            }
        }
    }
}

/// `x_wo`, which no plan or state holds, and `x_wo_version`, whose change sends it.
fn write_only_twins(field: &mut Field, parent: &Parent) -> [Field; 2] {
    let name = format!("{}_wo", field.name);
    let version_name = format!("{name}_version");
    let [own_path, path, version_path] =
        [&field.name, &name, &version_name].map(|name| format!("{}{name}", parent.path));
    field.sensitive = true;

    let description = format!(
        "`{}`, kept out of plans and state. It is sent when `{version_name}` changes.",
        field.name
    );
    let mut twin = Field {
        json_name: field.json_name.clone(),
        kind: field.kind.clone(),
        write_only: true,
        send: field.send.as_ref().map(|_| Sending::default()),
        read: Reading::Nowhere,
        ..Field::local(&name, Leaf::String, &description, field.span)
    };
    twin.groups.required_with = vec![version_path];
    twin.groups
        .at_least_one_of
        .clone_from(&field.groups.at_least_one_of);
    if field.presence == Presence::Required || !field.groups.exactly_one_of.is_empty() {
        field.presence = Presence::Optional;
        if !field.groups.exactly_one_of.contains(&own_path) {
            field.groups.exactly_one_of.push(own_path);
        }
        twin.groups
            .exactly_one_of
            .clone_from(&field.groups.exactly_one_of);
    } else {
        twin.groups.conflicts_with = field
            .groups
            .conflicts_with
            .iter()
            .cloned()
            .chain([own_path])
            .collect();
        field.groups.conflicts_with.push(path.clone());
    }

    let description = format!("Change this to send `{name}` again.");
    let mut version = Field {
        force_new: field.force_new,
        ..Field::local(&version_name, Leaf::String, &description, field.span)
    };
    version.groups.required_with = vec![path];
    [twin, version]
}
