//! Outputs that only the reply to a create gives in full, such as a new key's secret.

use tfsmith_plugin::{Attribute, Result, Type, Value};

use crate::exact::is_mask;
use crate::{Context, Json, to_json};

impl Context<'_> {
    /// Takes them from the object that a create or its job gave.
    pub(super) fn take_shown_once(&mut self, object: &Json) -> Result<()> {
        for name in self.resource()?.shown_once {
            let (entry, holder) = self.flattening(name, object)?;
            if !holder[entry.json].is_null() {
                self.flatten_field(name, object)?;
            }
        }
        Ok(())
    }

    /// Runs a step that sets state from a read, and puts back what that read lacks or masks.
    pub(super) fn keeping_shown_once(
        &mut self,
        step: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let names = self.resource()?.shown_once;
        let known = |name: &&str| match self.get(name) {
            Value::Null | Value::Unknown => self.prior(name).clone(),
            value => value.clone(),
        };
        let before = Vec::from_iter(names.iter().map(known));
        step(self)?;
        for (name, before) in names.iter().zip(before) {
            if let Some(attribute) = self.attribute(name) {
                self.set(name, restored(attribute, &before, self.get(name), true))?;
            }
        }
        Ok(())
    }
}

/// Within a value that a read does give, only secrets are put back.
fn restored(attribute: &Attribute, before: &Value, now: &Value, is_whole: bool) -> Value {
    let is_hidden = now.is_empty()
        || is_mask(&to_json(now))
        || matches!(now, Value::String(text) if text.contains("..."));
    if is_hidden && !before.is_empty() && (is_whole || attribute.sensitive) {
        return before.clone();
    }
    let (Type::BlockList(block), [before], [now]) = (attribute.ty, before.items(), now.items())
    else {
        return now.clone();
    };
    let member = |own: &Attribute| {
        let [before, now] = [before, now].map(|object| object.field(own.name));
        (own.name, restored(own, before, now, false))
    };
    Value::List(vec![Value::map(block.iter().map(member))])
}
