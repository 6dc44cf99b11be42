//! A planned change, as a resource may adjust it.

use crate::path::{Path, Step, Target};
use crate::private::Notes;
use crate::typing::{Draft, Rules, Source};
use crate::{Attribute, ErrorContext, Result, Schema, Value, bail, ensure};

/// The plan for one object, after defaults and suppression. Paths look like `spec.0.name`.
#[derive(Clone, Debug)]
pub struct Plan {
    schema: Schema,
    attributes: Vec<Attribute>,
    typing: &'static dyn Rules,
    draft: Draft,
    forced: Vec<String>,
    notes: Notes,
}

impl Plan {
    /// The schema that the values follow.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Whether the object is new.
    pub fn is_create(&self) -> bool {
        self.draft.prior.is_null()
    }

    /// The planned value, which may be unknown.
    #[track_caller]
    pub fn get(&self, path: &str) -> &Value {
        self.draft.planned.at(path)
    }

    /// The value in state.
    #[track_caller]
    pub fn prior(&self, path: &str) -> &Value {
        self.draft.prior.at(path)
    }

    /// The value as the user wrote it, which may be unknown.
    #[track_caller]
    pub fn config(&self, path: &str) -> &Value {
        self.draft.config.at(path)
    }

    /// Whether the plan differs from the state. The SDK's typing takes null as zero.
    #[track_caller]
    pub fn has_change(&self, path: &str) -> bool {
        self.typing.differ_at(
            &self.attributes,
            path,
            &self.draft.prior,
            &self.draft.planned,
        )
    }

    /// Like [`Plan::has_change`], with an unknown taken as zero too, as `HasChange` does in the SDK.
    #[track_caller]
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
        let mut value = self
            .typing
            .conform(shape, value.into(), Source::PlanHook, path.clone())?;
        if value.is_null() {
            value = self.typing.absent(&attribute);
        }
        self.typing.order(&attribute, &mut value);

        let causes =
            self.typing
                .replacements(&attribute, &path, path.get(&self.draft.prior), &value);
        self.write(&path, value)?;
        self.draft.replace.extend(causes);
        Ok(())
    }

    /// Drops the planned change at a path, and any replacement that it caused.
    pub fn keep_prior(&mut self, path: &str) -> Result<()> {
        let Target {
            path, attribute, ..
        } = self.target(path)?;
        let prior = match (path.get(&self.draft.prior), attribute, path.0.last()) {
            (Value::Null, Some(attribute), Some(Step::Attribute(_))) => {
                match self.typing.absent(attribute) {
                    Value::Null => Value::Null,
                    _ if attribute.is_computed() => Value::Unknown,
                    absent => absent,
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
        self.forced.retain(|own| own != path);
        let path = self.target(path)?.path;
        self.draft
            .replace
            .retain(|cause| !cause.0.starts_with(&path.0));
        Ok(())
    }

    /// With exact typing: plans the configured values, as an update, where the plan has kept the server's
    /// spelling to spare a replacement.
    pub fn take_configured_spellings(&mut self) {
        for (name, value) in self.draft.respelled.drain(..) {
            self.draft.planned.put(name, value);
        }
    }

    /// Plans a configured zero in place of null, or the reverse, which is otherwise no change.
    /// A computed attribute that is not configured keeps its value.
    pub fn tell_null_from_zero(&mut self, path: &str) -> Result<()> {
        let Target {
            path, attribute, ..
        } = self.target(path)?;
        let configured = path.get(&self.draft.config).clone();
        let is_left_open = |own: &Attribute| own.is_computed() || own.default.is_some();
        if configured.is_null() && attribute.is_some_and(is_left_open) {
            return Ok(());
        }
        self.draft.verbatim.push(path.clone());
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
        match path.get_mut(&mut self.draft.planned) {
            Some(slot) => *slot = value,
            None => ensure!(
                path.read(&self.draft.planned).is_unknown(),
                "{path} cannot be planned, as the block around it is absent"
            ),
        }
        self.draft
            .replace
            .retain(|cause| !cause.0.starts_with(&path.0));
        Ok(())
    }
}

impl Plan {
    /// Compares a configuration with state. Both conform to `schema`.
    pub(crate) fn new(
        typing: &'static dyn Rules,
        schema: &Schema,
        prior: Value,
        config: Value,
        notes: Notes,
    ) -> Self {
        let attributes = typing.attributes(schema);
        Self {
            schema: *schema,
            typing,
            draft: typing.draft(&attributes, prior, config, &notes),
            attributes,
            forced: Vec::new(),
            notes,
        }
    }

    /// The planned state and what forces its replacement, or `None` if nothing changes.
    pub(crate) fn finish(mut self) -> Result<Option<(Value, Vec<Path>)>> {
        for path in std::mem::take(&mut self.forced) {
            let Target { path, shape, .. } = self.target(&path)?;
            let (old, new) = (path.read(&self.draft.prior), path.read(&self.draft.planned));
            if self.typing.differ(Some(shape), old, new) {
                self.draft.replace.insert(path.enclosing_attribute());
            }
        }
        Ok(self.typing.finish(&self.attributes, self.draft))
    }
}
