//! A planned change, as a resource may adjust it.

mod diff;
mod propose;

use std::collections::BTreeSet;

use self::diff::{Differ, Objects};
pub(crate) use self::propose::propose;
use crate::conform::{self, Source};
use crate::fingerprint::{differ_at, equivalent};
use crate::path::{Step, Target};
use crate::private::Notes;
use crate::schema::Shape;
use crate::{Attribute, ErrorContext, Path, Result, Schema, Value, bail, ensure, set};

/// The plan for one object, after defaults and suppression. Paths look like `spec.0.name`.
#[derive(Clone, Debug)]
pub struct Plan {
    schema: Schema,
    attributes: Vec<Attribute>,
    prior: Value,
    config: Value,
    planned: Value,
    replace: BTreeSet<Path>,
    forced: Vec<String>,
    pub(crate) notes: Notes,
    /// Whether something changes that equivalence overlooks.
    switches_zero: bool,
    /// Null values that are unknown if anything else changes.
    undecided: Vec<Path>,
}

impl Plan {
    /// The schema that the values follow.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Whether the object is new.
    pub fn is_create(&self) -> bool {
        self.prior.is_null()
    }

    /// The planned value, which may be unknown.
    #[track_caller]
    pub fn get(&self, path: &str) -> &Value {
        self.planned.at(path)
    }

    /// The value in state.
    #[track_caller]
    pub fn prior(&self, path: &str) -> &Value {
        self.prior.at(path)
    }

    /// The value as the user wrote it, which may be unknown.
    #[track_caller]
    pub fn config(&self, path: &str) -> &Value {
        self.config.at(path)
    }

    /// Whether the plan differs from the state, with null taken as zero.
    pub fn has_change(&self, path: &str) -> bool {
        differ_at(&self.attributes, path, &self.prior, &self.planned)
    }

    /// Like [`Plan::has_change`], with an unknown taken as zero too, as `HasChange` does in the SDK.
    pub fn has_known_change(&self, path: &str) -> bool {
        if self.get(path).is_unknown() {
            return !self.prior(path).is_empty();
        }
        self.has_change(path)
    }

    /// Plans a value, or [`Value::Unknown`], for a computed attribute at any depth.
    /// If the attribute forces replacement and the value is new, the object is replaced.
    ///
    /// A block on the way that is unknown as a whole stays so.
    pub fn set(&mut self, path: &str, value: impl Into<Value>) -> Result<()> {
        let Target {
            path,
            shape,
            attribute,
        } = self.target(path)?;
        let attribute = match (attribute, path.0.last()) {
            (Some(attribute), Some(Step::Attribute(_))) if attribute.is_computed() => *attribute,
            _ => bail!("{path} cannot be planned, as it is not a computed attribute"),
        };
        let mut value = conform::part(shape, value.into(), Source::PlanHook, path.clone())?;
        if value.is_null() && attribute.is_block() {
            value = attribute.ty.zero();
        }
        set::order(&attribute, &mut value);

        let mut differ = Differ::new(None, path.clone());
        differ.attribute(&attribute, path.get(&self.prior), &value);
        self.write(&path, value)?;
        self.replace.append(&mut differ.replace);
        Ok(())
    }

    /// Drops the planned change at a path, and any replacement that it caused.
    pub fn keep_prior(&mut self, path: &str) -> Result<()> {
        let Target {
            path, attribute, ..
        } = self.target(path)?;
        let prior = match (path.get(&self.prior), attribute, path.0.last()) {
            (Value::Null, Some(attribute), Some(Step::Attribute(_))) if attribute.is_block() => {
                if attribute.is_computed() {
                    Value::Unknown
                } else {
                    attribute.ty.zero()
                }
            }
            (Value::Null, _, Some(Step::Index(_) | Step::Member(_)) | None) => {
                bail!("state has nothing to keep at {:?}", path.to_string())
            }
            (prior, ..) => prior.clone(),
        };
        self.write(&path, prior)
    }

    /// Replaces the object because of the change at a path. With no change there, it does nothing.
    pub fn force_replace(&mut self, path: &str) {
        self.forced.push(path.to_owned());
    }

    /// Keeps the planned change at a path, and drops any replacement that it caused.
    pub fn change_in_place(&mut self, path: &str) -> Result<()> {
        let path = self.target(path)?.path;
        self.replace.retain(|cause| !cause.0.starts_with(&path.0));
        Ok(())
    }

    /// Plans a configured zero in place of null, or the reverse, which is otherwise no change.
    /// A computed attribute that is not configured keeps its value.
    pub fn tell_null_from_zero(&mut self, path: &str) -> Result<()> {
        let Target {
            path, attribute, ..
        } = self.target(path)?;
        let configured = path.get(&self.config).clone();
        let is_left_open = |own: &Attribute| own.is_computed() || own.default.is_some();
        if configured.is_null() && attribute.is_some_and(is_left_open) {
            return Ok(());
        }
        self.switches_zero |= configured != *path.get(&self.prior);
        self.write(&path, configured)
    }

    /// What a handler remembered of this object with [`Data::set_note`](crate::Data::set_note), or null.
    pub fn note(&self, name: &str) -> &serde_json::Value {
        self.notes.get(name).unwrap_or(&serde_json::Value::Null)
    }

    fn target(&self, path: &str) -> Result<Target<'_>> {
        Path::resolve(&self.attributes, path)
            .with_context(|| format!("{} has no attribute {path:?}", self.schema.name))
    }

    fn write(&mut self, path: &Path, value: Value) -> Result<()> {
        match path.get_mut(&mut self.planned) {
            Some(slot) => *slot = value,
            None => ensure!(
                self.get(&path.to_string()).is_unknown(),
                "{path} cannot be planned, as the block around it is absent"
            ),
        }
        self.replace.retain(|cause| !cause.0.starts_with(&path.0));
        Ok(())
    }
}

impl Plan {
    /// Compares a configuration with state. Both conform to `schema`.
    pub(crate) fn new(schema: &Schema, mut prior: Value, mut config: Value) -> Self {
        let attributes = schema.all_attributes();
        set::order_all(&attributes, &mut prior);
        set::order_all(&attributes, &mut config);
        let proposed = propose(&attributes, &prior, &config);
        let objects = Objects {
            attributes: &attributes,
            prior: &prior,
            proposed: &proposed,
        };
        let mut differ = Differ::new(Some(objects), Path::default());
        let mut planned = differ.object(&attributes, &prior, &proposed);
        let (replace, undecided) = (differ.replace, differ.undecided);
        set::order_all(&attributes, &mut planned);
        if prior.is_null() {
            mark_unknown(&attributes, &mut planned);
        }
        Self {
            schema: *schema,
            attributes,
            prior,
            config,
            planned,
            replace,
            forced: Vec::new(),
            notes: Notes::new(),
            switches_zero: false,
            undecided,
        }
    }

    /// The planned state and what forces its replacement, or `None` if nothing changes.
    pub(crate) fn finish(mut self) -> Result<Option<(Value, Vec<Path>)>> {
        for path in std::mem::take(&mut self.forced) {
            let cause = self.target(&path)?.path.enclosing_attribute();
            if self.has_change(&path) {
                self.replace.insert(cause);
            }
        }
        if self.is_create() {
            mark_unknown(&self.attributes, &mut self.planned);
            return Ok(Some((self.planned, Vec::new())));
        }
        if !self.switches_zero
            && equivalent(Shape::Object(&self.attributes), &self.prior, &self.planned)
        {
            return Ok(None);
        }
        if self.get("id").is_unknown() {
            self.replace.insert(Path(vec![Step::Attribute("id")]));
        }
        let changed = |path: &Path| path.get(&self.prior) != path.get(&self.planned);
        let replace = self.replace.into_iter().filter(changed).collect();
        for path in &self.undecided {
            if let Some(value @ Value::Null) = path.get_mut(&mut self.planned) {
                *value = Value::Unknown;
            }
        }
        Ok(Some((self.planned, replace)))
    }
}

/// On create, every computed attribute that has no value is unknown.
fn mark_unknown(block: &[Attribute], object: &mut Value) {
    let Value::Map(entries) = object else { return };
    for attribute in block {
        match (entries.get_mut(attribute.name), attribute.ty.block()) {
            (Some(value @ Value::Null), _) if attribute.is_computed() => *value = Value::Unknown,
            (Some(Value::List(items)), Some(nested)) => {
                items.iter_mut().for_each(|item| mark_unknown(nested, item));
            }
            _ => {}
        }
    }
}
