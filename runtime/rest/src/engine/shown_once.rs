//! Outputs that only the reply to a create gives in full, such as a new key's secret.

use tfsmith_model::path;
use tfsmith_plugin::{Attribute, Result, Type, Value};

use crate::exact::is_mask;
use crate::{Context, Json, to_json};

impl Context<'_> {
    /// Takes them from the object that a create or its job gave.
    pub(super) fn take_shown_once(&mut self, object: &Json) -> Result<()> {
        for &path in self.resource()?.shown_once {
            let name = path::first(path);
            let (entry, holder) = self.flattening(name, object)?;
            let json = &holder[entry.json];
            if json.is_null() {
                continue;
            }
            if name == path || matches!(self.get(name), Value::Unknown) {
                self.flatten_field(name, object)?;
            } else {
                // What the user has configured around it stays as planned.
                let shown = Value::map([(name, self.flatten(name, json)?)]);
                self.set_within(path, shown.at(path))?;
            }
        }
        Ok(())
    }

    /// Sets a value inside an object, if there are both.
    fn set_within(&mut self, path: &str, value: &Value) -> Result<()> {
        match self.get(path::split_last(path).0) {
            Value::Map(_) if !value.is_empty() => self.set(path, value.clone()),
            _ => Ok(()),
        }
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
            } else if is_hidden(self.get(name)) {
                self.set_within(name, &before)?;
            }
        }
        Ok(())
    }
}

/// Within a value that a read does give, only secrets are put back.
fn restored(attribute: &Attribute, before: &Value, now: &Value, is_whole: bool) -> Value {
    if is_hidden(now) && !before.is_empty() && (is_whole || attribute.sensitive) {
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

fn is_hidden(value: &Value) -> bool {
    value.is_empty()
        || is_mask(&to_json(value))
        || matches!(value, Value::String(text) if text.contains("..."))
}
