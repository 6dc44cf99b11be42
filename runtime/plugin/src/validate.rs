//! Holds a configuration against the rules in its schema.

use std::collections::{BTreeSet, HashMap};

use crate::path::{Path, Step, children};
use crate::schema::{Shape, list_key};
use crate::secrets::Secrets;
use crate::typing::Rules;
use crate::{Attribute, Diagnostic, Presence, Result, Type, Value, bail};

impl Attribute {
    /// Runs its `allowed` list and its validators on a known primitive, item or whole map.
    pub fn check(&self, value: &Value) -> Result<()> {
        if self.checks_entries && matches!(value, Value::Map(_) | Value::List(_)) {
            let mut known = children(value).filter(|own| !own.is_null() && !own.is_unknown());
            return known.try_for_each(|own| self.check(own));
        }
        if let Value::String(text) = value
            && !self.allowed.is_empty()
            && !self.allowed.contains(&text.as_str())
        {
            bail!(
                "expected one of {:?}, got {}",
                self.allowed,
                self.shown(value)
            );
        }
        self.validators
            .iter()
            .try_for_each(|validate| validate(value))
    }

    fn shown(&self, value: &Value) -> String {
        match value {
            _ if self.sensitive || self.write_only => "a sensitive value".to_owned(),
            Value::String(text) => format!("{text:?}"),
            _ => value.to_text(),
        }
    }
}

/// Reports each broken rule, in the order of the schema.
pub(crate) fn rules(typing: &dyn Rules, block: &[Attribute], config: &Value) -> Vec<Diagnostic> {
    let mut validator = Validator {
        typing,
        root: block,
        config,
        path: Path::default(),
        diagnostics: Vec::new(),
    };
    validator.object(block, config);
    validator.diagnostics
}

/// Reports each write-only attribute that is set, for a client that would store it.
pub(crate) fn write_only_values(
    typing: &dyn Rules,
    block: &[Attribute],
    config: &Value,
) -> Vec<Diagnostic> {
    search(typing, block, config, |attribute, value| {
        (attribute.write_only && !value.is_null()).then_some((
            "Write-only attribute not allowed",
            "it needs Terraform or OpenTofu 1.11 or later",
        ))
    })
}

/// Gives the summary and the detail of what is wrong with a value.
type Probe = fn(&Attribute, &Value) -> Option<(&'static str, &'static str)>;

/// Probes each attribute at any depth.
pub(crate) fn search(
    typing: &dyn Rules,
    block: &[Attribute],
    config: &Value,
    probe: Probe,
) -> Vec<Diagnostic> {
    fn visit(
        block: &[Attribute],
        object: &Value,
        probe: Probe,
        path: &mut Path,
        found: &mut Vec<(Path, (&'static str, &'static str))>,
    ) {
        for attribute in block {
            let value = object.field(attribute.name);
            path.0.push(Step::Attribute(attribute.name));
            found.extend(probe(attribute, value).map(|fault| (path.clone(), fault)));
            if let Some(nested) = attribute.ty.block() {
                for (index, item) in children(value).enumerate() {
                    path.0.push(Step::item_of(attribute.ty, index));
                    visit(nested, item, probe, path, found);
                    path.0.pop();
                }
            }
            path.0.pop();
        }
    }
    let mut found = Vec::new();
    visit(block, config, probe, &mut Path::default(), &mut found);
    let report = |(path, (summary, detail))| {
        let place = typing.describe(block, config, &path);
        Diagnostic::error(summary, format!("{place}: {detail}"))
            .at(typing.locate(block, config, &path))
    };
    found.into_iter().map(report).collect()
}

struct Validator<'a> {
    typing: &'a dyn Rules,
    root: &'a [Attribute],
    config: &'a Value,
    path: Path,
    diagnostics: Vec<Diagnostic>,
}

/// A summary and a detail.
type Broken = (&'static str, String);

const COMBINATION: &str = "Invalid combination of arguments";
const MISSING: &str = "Missing required argument";

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Unset,
    Unknown,
    Known,
}

impl Validator<'_> {
    fn object(&mut self, block: &[Attribute], object: &Value) {
        if object.is_unknown() {
            return;
        }
        for attribute in block {
            self.path.0.push(Step::Attribute(attribute.name));
            self.attribute(attribute, object.field(attribute.name));
            self.path.0.pop();
        }
        self.variants(block, object);
    }

    /// A variant that is unknown as a whole may turn out to be null.
    fn variants(&mut self, block: &[Attribute], object: &Value) {
        let all = block.iter().filter(|own| own.variant && !own.is_computed());
        let names = |keep: fn(&Value) -> bool| -> BTreeSet<String> {
            let kept = all.clone().filter(|own| keep(object.field(own.name)));
            kept.map(|own| own.name.to_owned()).collect()
        };
        let (all, possible) = (names(|_| true), names(|value| !value.is_null()));
        let certain = names(|value| !value.is_null() && !value.is_unknown());
        let all_listed = listed(&all);
        if certain.len() > 1 {
            let certain = listed(&certain);
            let detail = format!("only one of {all_listed} can be specified, but {certain} were");
            self.report((COMBINATION, detail));
        } else if possible.is_empty() && !all.is_empty() {
            self.report((
                COMBINATION,
                format!("one of {all_listed} must be specified"),
            ));
        }
    }

    fn attribute(&mut self, attribute: &Attribute, value: &Value) {
        if let Err(broken) = self.presence(attribute, value) {
            return self.report(broken);
        }
        if !self.typing.is_set(attribute, value) {
            return;
        }
        match self.count(attribute, value) {
            Ok(()) => self.content(attribute, attribute.ty.into(), value),
            Err(broken) => self.report(broken),
        }
        if let Some(message) = attribute.deprecated
            && value.is_known()
        {
            let warning = Diagnostic::warning("Argument is deprecated", message);
            let place = self.typing.locate(self.root, self.config, &self.path);
            self.diagnostics.push(warning.at(place));
        }
    }

    /// The rules on whether the attribute may, or must, be set.
    fn presence(&self, attribute: &Attribute, value: &Value) -> Result<(), Broken> {
        if !attribute.exactly_one_of.is_empty() {
            let group = self.group(attribute.exactly_one_of);
            let known = self.having(&group, Setting::Known);
            if known.len() > 1 {
                let (all, known) = (listed(&group), listed(&known));
                return Err((
                    COMBINATION,
                    format!("only one of {all} can be specified, but {known} were"),
                ));
            }
            if self.having(&group, Setting::Unset) == group {
                return Err((
                    COMBINATION,
                    format!("one of {} must be specified", listed(&group)),
                ));
            }
        }
        if !attribute.at_least_one_of.is_empty() {
            let group = self.group(attribute.at_least_one_of);
            if self.having(&group, Setting::Unset) == group {
                return Err((
                    MISSING,
                    format!("at least one of {} must be specified", listed(&group)),
                ));
            }
        }
        match (self.typing.is_set(attribute, value), attribute.presence) {
            (false, Presence::Required) => return Err((MISSING, "it must be specified".into())),
            (false, _) => return Ok(()),
            (true, Presence::Computed) => {
                return Err((
                    "Value for unconfigurable attribute",
                    "only the provider sets it".into(),
                ));
            }
            (true, _) => {}
        }
        if attribute
            .required_with
            .iter()
            .any(|path| self.setting(path) == Setting::Unset)
        {
            let group = self.group(attribute.required_with);
            return Err((
                MISSING,
                format!("all of {} must be specified", listed(&group)),
            ));
        }
        let mut rivals = attribute.conflicts_with.iter();
        match rivals.find(|path| self.setting(path) == Setting::Known) {
            Some(rival) if value.is_known() => Err((
                "Conflicting configuration arguments",
                format!("conflicts with {rival}"),
            )),
            _ => Ok(()),
        }
    }

    fn count(&self, attribute: &Attribute, value: &Value) -> Result<(), Broken> {
        let Value::List(items) = value else {
            return Ok(());
        };
        // Unknown members may prove equal, and an unknown block may stand for any number.
        let may_shrink = attribute.ty.is_set() && !value.is_known();
        if attribute.ty.block().is_some() && items.iter().any(Value::is_unknown) {
            return Ok(());
        }
        let (count, min, max) = (items.len(), attribute.min_items, attribute.max_items);
        if max > 0 && count > max as usize && !may_shrink {
            return Err((
                "Too many list items",
                format!("it takes at most {max}, but has {count}"),
            ));
        }
        if count < min as usize {
            return Err((
                "Not enough list items",
                format!("it takes at least {min}, but has {count}"),
            ));
        }
        distinct_keys(attribute.ty.block().unwrap_or_default(), items)
    }

    fn content(&mut self, attribute: &Attribute, shape: Shape, value: &Value) {
        match (shape, shape.element(), value) {
            (_, _, Value::Null | Value::Unknown) => {}
            (Shape::Object(block), ..) => self.object(block, value),
            (Shape::Of(ty), Some(element), Value::List(items)) => {
                for (index, item) in items.iter().enumerate() {
                    self.path.0.push(Step::item_of(ty, index));
                    self.content(attribute, element, item);
                    self.path.0.pop();
                }
            }
            (Shape::Of(ty), Some(entry), Value::Map(entries)) if ty.members().is_some() => {
                for (index, value) in entries.values().enumerate() {
                    self.path.0.push(Step::Member(index));
                    self.content(attribute, entry, value);
                    self.path.0.pop();
                }
            }
            (Shape::Of(ty), ..) => {
                if let Some(fraction) = fraction(ty, value) {
                    let shown = attribute.shown(fraction);
                    self.report((
                        "Invalid value",
                        format!("expected a whole number, got {shown}"),
                    ));
                } else if let Err(error) = attribute.check(&known_entries(value)) {
                    let secrets = Secrets::in_objects(self.root, [self.config]);
                    self.report(("Invalid value", secrets.hide(&format!("{error:#}"))));
                }
            }
        }
    }

    /// The paths of a rule, with that of the current attribute.
    fn group(&self, paths: &[&str]) -> BTreeSet<String> {
        let others = paths.iter().map(|path| (*path).to_owned());
        others.chain([self.path.to_string()]).collect()
    }

    fn having(&self, group: &BTreeSet<String>, setting: Setting) -> BTreeSet<String> {
        group
            .iter()
            .filter(|path| self.setting(path) == setting)
            .cloned()
            .collect()
    }

    fn setting(&self, path: &str) -> Setting {
        let Some(target) = Path::resolve(self.root, path) else {
            return Setting::Unset;
        };
        let value = target.path.read(self.config);
        match target.attribute {
            Some(_) if !value.is_known() => Setting::Unknown,
            Some(attribute) if self.typing.is_set(attribute, value) => Setting::Known,
            _ => Setting::Unset,
        }
    }

    fn report(&mut self, (summary, detail): Broken) {
        let detail = match self.typing.describe(self.root, self.config, &self.path) {
            whole if whole.is_empty() => detail,
            place => format!("{place}: {detail}"),
        };
        let place = self.typing.locate(self.root, self.config, &self.path);
        (self.diagnostics).push(Diagnostic::error(summary, detail).at(place));
    }
}

fn distinct_keys(block: &[Attribute], items: &[Value]) -> Result<(), Broken> {
    let mut places = HashMap::new();
    for (index, item) in items.iter().enumerate() {
        if let Some(first) = list_key(block, item).and_then(|key| places.insert(key, index)) {
            let keys = block.iter().filter(|own| own.list_key);
            let keys = listed(&keys.map(|own| own.name.to_owned()).collect());
            return Err((
                "Duplicate list item",
                format!("items {first} and {index} have the same {keys}"),
            ));
        }
    }
    Ok(())
}

/// A number that stands where only whole ones may.
fn fraction(ty: Type, value: &Value) -> Option<&Value> {
    match (ty, value) {
        (Type::Int, Value::Float(_)) => Some(value),
        (Type::List(inner) | Type::Set(inner) | Type::Map(inner), _) => {
            children(value).find_map(|part| fraction(*inner, part))
        }
        _ => None,
    }
}

/// What a validator sees of a map. The rest is checked again once it is known.
fn known_entries(value: &Value) -> Value {
    match value {
        Value::Map(entries) => Value::map(
            (entries
                .iter()
                .filter(|(_, entry)| !entry.is_null() && entry.is_known()))
            .map(|(key, entry)| (key, entry.clone())),
        ),
        other => other.clone(),
    }
}

fn listed(paths: &BTreeSet<String>) -> String {
    format!(
        "`{}`",
        paths
            .iter()
            .map(String::as_str)
            .collect::<Vec<_>>()
            .join(",")
    )
}
