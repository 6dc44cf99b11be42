//! Top-level attributes for which the API tells null from zero, as a limit of none from one of 0.
//!
//! The planner takes the two for the same, which suits the many servers that answer one with the
//! other. So only a change by the user, or away from a zero that the server had kept, is planned.

use serde_json::Map;
use tfsmith_plugin::{Plan, Result, Value};

use crate::typing::Occasion;
use crate::{Context, Json};

/// The note with each nullable attribute, and how its zero stands after the latest write.
const ZEROS: &str = "zeros";
const UNSENT: &str = "unsent";
const KEPT: &str = "kept";
const TURNED_NULL: &str = "turned_null";

impl Context<'_> {
    pub(super) fn keep_nulls(&mut self, object: &Json, occasion: Occasion) -> Result<()> {
        let mut zeros = Map::new();
        for entry in self
            .resource()?
            .expander
            .iter()
            .filter(|entry| entry.nullable)
        {
            let name = entry.name;
            let Ok((read, holder)) = self.flattening(name, object) else {
                continue;
            };
            if read.hook.is_some() || read.json.is_empty() || !is_primitive(self.get(name)) {
                continue;
            }
            let is_null = holder[read.json].is_null();
            if is_null && self.get(name).is_empty() {
                self.data.unset(name)?;
            }
            let standing = match occasion {
                Occasion::Import | Occasion::Refresh => {
                    self.data.note(ZEROS)[name].as_str().unwrap_or(UNSENT)
                }
                _ if !is_zero(self.config(name)) => UNSENT,
                _ if is_null => TURNED_NULL,
                _ => KEPT,
            };
            zeros.insert(name.to_owned(), standing.into());
        }
        let note = (!zeros.is_empty()).then_some(zeros);
        self.data.set_note(ZEROS, note.into());
        Ok(())
    }

    /// Whether this update takes the attribute from null to zero, or back.
    pub(super) fn switches_zero(&self, name: &str) -> bool {
        switches(
            &self.data.note(ZEROS)[name],
            self.prior(name),
            self.config(name),
        )
    }
}

pub(super) fn plan_zeros(plan: &mut Plan) -> Result<()> {
    let zeros = plan.note(ZEROS).as_object().cloned();
    for (name, standing) in zeros.iter().flatten() {
        if plan.get(name).is_empty() && switches(standing, plan.prior(name), plan.config(name)) {
            plan.tell_null_from_zero(name)?;
        }
    }
    Ok(())
}

fn switches(standing: &Json, prior: &Value, config: &Value) -> bool {
    match standing.as_str() {
        Some(UNSENT | KEPT) if prior.is_null() => is_zero(config),
        Some(KEPT) => is_zero(prior) && config.is_null(),
        _ => false,
    }
}

fn is_primitive(value: &Value) -> bool {
    !matches!(
        value,
        Value::Null | Value::Unknown | Value::List(_) | Value::Map(_)
    )
}

fn is_zero(value: &Value) -> bool {
    is_primitive(value) && value.is_empty()
}
