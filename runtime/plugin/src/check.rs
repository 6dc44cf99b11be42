//! Finds mistakes in a provider's own schemas. Tests run this, so that no start has to.

use std::collections::BTreeSet;

use crate::path::{Path, Step};
use crate::schema::find;
use crate::{
    Attribute, Layout, Literal, Presence, Provider, Result, Schema, Timeouts, Type, Typing, Value,
    ensure,
};

const RESERVED_IN_TYPES: &[&str] = &[
    "connection",
    "count",
    "depends_on",
    "for_each",
    "lifecycle",
    "provider",
    "provisioner",
];
const RESERVED_IN_SETTINGS: &[&str] = &["alias", "version"];

impl<C> Provider<C> {
    /// Checks the settings and every schema for contradictions. The error lists all of them.
    pub fn check(&self) -> Result<()> {
        let mut mistakes = Checker::run("provider", Role::Settings, &self.settings);
        mistakes.extend(Checker::run("provider_meta", Role::Settings, &self.meta));
        let resources = self
            .resources
            .iter()
            .map(|r| (Role::Resource, r.name(), r.schema()));
        let sources = self
            .data_sources
            .iter()
            .map(|s| (Role::DataSource, s.name(), s.schema()));
        let mut seen = BTreeSet::new();
        for (role, name, schema) in resources.chain(sources) {
            if !seen.insert((role, name)) {
                mistakes.push(format!("{name}: it is registered twice"));
            }
            if name != schema.name {
                mistakes.push(format!("{name}: its schema is named {:?}", schema.name));
            }
            mistakes.extend(schema.mistakes(role));
        }
        verdict(&mistakes)
    }
}

impl Schema {
    /// Checks a resource's schema for contradictions. The error lists all of them.
    pub fn check(&self) -> Result<()> {
        verdict(&self.mistakes(Role::Resource))
    }

    fn mistakes(&self, role: Role) -> Vec<String> {
        let id = find(self.attributes, "id");
        let is_apis_own =
            |id: &Attribute| self.typing == Typing::Exact && id.presence == Presence::Required;
        let names: BTreeSet<_> = self.identity.iter().map(|member| member.name).collect();
        let is_flat =
            |ty: Type| ty.is_primitive() || matches!(ty, Type::List(item) if item.is_primitive());
        let rules = [
            (!is_name(self.name), NAME_RULE),
            (
                id.is_some_and(|id| {
                    !matches!(id.ty, Type::String)
                        || (role == Role::Resource && !id.is_computed() && !is_apis_own(id))
                }),
                "`id` must be computed text",
            ),
            (
                self.typing == Typing::Sdk && holds_bare_objects(self.attributes),
                "an object in a list, set or map needs exact typing",
            ),
            (
                self.typing == Typing::Sdk && holds_exact_defaults(self.attributes),
                "a default of a collection, or of what the provider may set, needs exact typing",
            ),
            (
                self.timeouts != Timeouts::NONE && find(self.attributes, "timeouts").is_some(),
                "an attribute named `timeouts` hides the block of that name",
            ),
            (
                role != Role::Resource && !names.is_empty(),
                "only a resource has an identity",
            ),
            (
                names.len() < self.identity.len(),
                "a member of the identity stands twice",
            ),
            (
                !self.identity.iter().all(|member| is_flat(member.ty)),
                "an identity holds only primitives and lists of them",
            ),
        ];
        let mut mistakes: Vec<_> = broken(rules)
            .map(|rule| format!("{}: {rule}", self.name))
            .collect();
        mistakes.extend(Checker::run(self.name, role, self.attributes));
        mistakes
    }
}

const NAME_RULE: &str = "a name takes only lowercase letters, digits and underscores";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Settings,
    Resource,
    DataSource,
}

struct Checker<'a> {
    owner: &'a str,
    role: Role,
    root: &'a [Attribute],
    path: Path,
    mistakes: Vec<String>,
}

impl<'a> Checker<'a> {
    fn run(owner: &'a str, role: Role, root: &'a [Attribute]) -> Vec<String> {
        let mut checker = Self {
            owner,
            role,
            root,
            path: Path::default(),
            mistakes: Vec::new(),
        };
        checker.block(root, role == Role::Resource);
        checker.mistakes
    }

    fn block(&mut self, block: &[Attribute], takes_write_only: bool) {
        let reserved = match self.role {
            _ if !self.path.0.is_empty() => &[],
            Role::Settings => RESERVED_IN_SETTINGS,
            Role::Resource | Role::DataSource => RESERVED_IN_TYPES,
        };
        let mut names = BTreeSet::new();
        for attribute in block {
            self.path.0.push(Step::Attribute(attribute.name));
            let placement = [
                (!names.insert(attribute.name), "it stands twice"),
                (
                    reserved.contains(&attribute.name),
                    "Terraform reserves this name",
                ),
                (
                    attribute.write_only && !takes_write_only,
                    "only a resource takes write-only attributes, and not in a set or a computed block",
                ),
            ];
            broken(placement)
                .chain(contradictions(attribute))
                .for_each(|rule| self.report(rule));
            self.groups(attribute);
            if let Some(nested) = attribute.ty.block() {
                self.path.0.push(Step::Index(0));
                self.block(
                    nested,
                    takes_write_only && !attribute.ty.is_set() && !attribute.is_computed(),
                );
                self.path.0.pop();
            }
            self.path.0.pop();
        }
    }

    fn groups(&mut self, a: &Attribute) {
        if a.conflicts_with.contains(&self.path.to_string().as_str()) {
            self.report("it conflicts with itself");
        }
        for path in [
            a.conflicts_with,
            a.exactly_one_of,
            a.at_least_one_of,
            a.required_with,
        ]
        .concat()
        {
            if let Some(fault) = target_fault(self.root, path) {
                self.report(&format!("a rule names {path:?}, which {fault}"));
            }
        }
    }

    fn report(&mut self, rule: &str) {
        self.mistakes
            .push(format!("{}.{}: {rule}", self.owner, self.path));
    }
}

fn holds_bare_objects(block: &[Attribute]) -> bool {
    block.iter().any(|own| match own.ty.block() {
        Some(nested) => holds_bare_objects(nested),
        None => own.ty.members().is_some(),
    })
}

fn holds_exact_defaults(block: &[Attribute]) -> bool {
    block.iter().any(|own| {
        let is_exact = own.presence == Presence::OptionalComputed || !own.ty.is_primitive();
        (is_exact && own.default.is_some()) || own.ty.block().is_some_and(holds_exact_defaults)
    })
}

fn fits_in_attribute(a: &Attribute) -> bool {
    let is_block = a.ty.block().is_some() && a.presence != Presence::Computed;
    !a.write_only && (a.as_attribute || !is_block)
}

fn contradictions(a: &Attribute) -> impl Iterator<Item = &'static str> {
    let has_choice = [a.conflicts_with, a.exactly_one_of, a.at_least_one_of]
        .iter()
        .any(|group| !group.is_empty());
    let has_limits = a.min_items > 0 || (a.max_items > 0 && a.layout != Layout::Single);
    let has_checks = !a.validators.is_empty() || !a.allowed.is_empty();
    let has_items = !a.ty.is_primitive() && !matches!(a.ty, Type::Map(_));
    let default_fits = matches!(
        (a.default, a.ty),
        (None, _)
            | (Some(Literal::String(_)), Type::String)
            | (Some(Literal::Int(_)), Type::Int | Type::Float)
            | (Some(Literal::Float(_)), Type::Float)
            | (Some(Literal::Bool(_)), Type::Bool)
    ) || (!a.ty.is_primitive()
        && matches!(a.default_value(), Value::List(_) | Value::Map(_)));
    let holds_blocks = matches!(a.ty, Type::List(inner) | Type::Set(inner) | Type::Map(inner) if inner.block().is_some());
    broken([
        (!is_name(a.name) && a.deprecated.is_none(), NAME_RULE),
        (
            a.default.is_some() && matches!(a.presence, Presence::Required | Presence::Computed),
            "a required or computed attribute takes no default",
        ),
        (!default_fits, "its default is of another type"),
        (
            a.presence == Presence::Computed
                && (has_choice
                    || has_limits
                    || has_checks
                    || a.suppress.is_some()
                    || a.normalize.is_some()),
            "only the provider sets it, so it takes no rule about configured values",
        ),
        (
            a.presence == Presence::Required && has_choice,
            "it is required, so it cannot be one of a choice",
        ),
        (
            has_limits && !has_items,
            "only a list or set takes item limits",
        ),
        (
            a.max_items > 0 && a.min_items > a.max_items,
            "its minimum is above its maximum",
        ),
        (
            a.set_key.is_some() && !a.ty.is_set(),
            "only a set takes a key function",
        ),
        (
            a.ty.block().is_some() && (has_checks || a.normalize.is_some()),
            "a block takes no validator or normalizer",
        ),
        (
            a.as_attribute
                && !a
                    .ty
                    .block()
                    .is_some_and(|block| block.iter().all(fits_in_attribute)),
            "only a block is published as an attribute, and then each block in it too, with nothing write-only",
        ),
        (
            a.variant && matches!(a.presence, Presence::Required | Presence::OptionalComputed),
            "a variant is neither required nor filled in by the provider",
        ),
        (
            matches!(a.ty, Type::Object(_)),
            "an object that stands alone is a block",
        ),
        (holds_blocks, "a list, set or map cannot hold blocks"),
        (
            a.write_only && (a.is_computed() || a.force_new || a.default.is_some() || has_items),
            "a write-only attribute cannot be computed, force replacement, have a default, or be a list or set",
        ),
    ])
}

fn target_fault(root: &[Attribute], path: &str) -> Option<&'static str> {
    let mut block = root;
    let mut steps = tfsmith_model::path::steps(path);
    loop {
        let Some(attribute) = steps.next().and_then(|name| find(block, name)) else {
            return Some("does not exist");
        };
        match (steps.next(), attribute.ty) {
            (None, _) => {
                return (attribute.presence == Presence::Required).then_some("is required");
            }
            (Some("0"), Type::BlockList(nested)) if attribute.max_items == 1 => block = nested,
            _ => return Some("does not lead through item 0 of single blocks"),
        }
    }
}

fn is_name(name: &str) -> bool {
    !name.is_empty()
        && name
            .bytes()
            .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

fn broken<const N: usize>(rules: [(bool, &'static str); N]) -> impl Iterator<Item = &'static str> {
    rules
        .into_iter()
        .filter_map(|(is_broken, rule)| is_broken.then_some(rule))
}

fn verdict(mistakes: &[String]) -> Result<()> {
    ensure!(mistakes.is_empty(), "{}", mistakes.join("\n"));
    Ok(())
}
