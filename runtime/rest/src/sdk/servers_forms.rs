//! Attributes that force a replacement, and that the server fills in or respells.

use serde_json::{Map, json};
use tfsmith_model::path;
use tfsmith_plugin::{Attribute, Block, Plan, Presence, Result, Type, Value};
use unicode_normalization::UnicodeNormalization;

use super::learned::replaces;
use crate::typing::Occasion;
use crate::{Context, Json, JsonPath, to_json};

/// The note with, for each path, what was configured and what the server made of it.
const FORMS: &str = "servers_forms";

impl Context<'_> {
    /// `before` is what the state held before the read.
    pub(super) fn note_servers_forms(&mut self, before: &Value, occasion: Occasion) {
        let mut forms = self
            .data
            .note(FORMS)
            .as_object()
            .cloned()
            .unwrap_or_default();
        if matches!(occasion, Occasion::Create | Occasion::Import) {
            self.find_forms(self.data.schema().attributes, "", before, &mut forms);
        }
        for name in self.address_attributes() {
            let given = match occasion {
                Occasion::Import => before.at(name),
                _ => self.config(name),
            };
            let stored = self.get(name);
            let is_ignored_change = self.has_change(name) && self.prior(name) == stored;
            if !given.is_null() && given != stored && !is_ignored_change {
                forms.insert(name.to_owned(), json!([form(given), form(stored)]));
            }
        }
        if occasion == Occasion::Create {
            self.warn_of_other_values(&forms);
        }
        let note = (!forms.is_empty()).then_some(forms);
        self.data.set_note(FORMS, note.into());
    }

    fn find_forms(
        &self,
        block: Block,
        prefix: &str,
        before: &Value,
        forms: &mut Map<String, Json>,
    ) {
        for attribute in block.iter().filter(|attribute| replaces(attribute)) {
            let path = format!("{prefix}{}", attribute.name);
            let (configured, stored) = (form(self.config(&path)), self.get(&path));
            let differs = match attribute.ty {
                _ if configured.is_null() => self.is_filled_in(attribute, before.at(&path), stored),
                Type::BlockList(_) => false,
                _ => configured != form(stored),
            };
            if differs {
                forms.insert(path.clone(), json!([configured, form(stored)]));
            }
            if let Type::BlockList(inner) = attribute.ty {
                for index in 0..stored.items().len() {
                    self.find_forms(inner, &format!("{path}.{index}."), before, forms);
                }
            }
        }
    }

    /// A default is the user's wish, which an import has not yet put to the server.
    fn is_filled_in(&self, attribute: &Attribute, before: &Value, stored: &Value) -> bool {
        attribute.force_new
            && attribute.presence == Presence::Optional
            && match attribute.default {
                None => !stored.is_empty(),
                Some(_) => !self.data.follows_import() && before != stored,
            }
    }

    /// The difference shows in no plan, so the user hears of it once.
    fn warn_of_other_values(&mut self, forms: &Map<String, Json>) {
        let differs = |pair: &Json| {
            let (given, stored) = (pair.text("0"), pair.text("1"));
            !given.is_empty() && !given.eq_ignore_ascii_case(stored)
        };
        let paths: Vec<_> = (forms.iter().filter(|(_, pair)| differs(pair)))
            .map(|(path, _)| path.as_str())
            .collect();
        if !paths.is_empty() {
            self.warn(format!(
                "The API holds another value for {} than it was sent. The object is kept as it is \
                 until the configured value changes.",
                paths.join(", ")
            ));
        }
    }
}

/// Plans no change where neither the configuration nor the object has changed since that read.
/// `may_keep` is asked about the configured value.
pub(crate) fn keep_servers_forms(plan: &mut Plan, may_keep: fn(&Value) -> bool) -> Result<()> {
    let forms = plan.note(FORMS).as_object().cloned();
    for (path, pair) in forms.iter().flatten() {
        if plan.config(path).is_known()
            && may_keep(plan.config(path))
            && !plan.get(path::parent(path)).is_null()
            && !plan.prior(path).is_null()
            && json!([form(plan.config(path)), form(plan.prior(path))]) == *pair
        {
            plan.keep_prior(path)?;
        }
    }
    Ok(())
}

/// A value as text that a trip through Terraform leaves as it is, or null if it holds nothing.
fn form(value: &Value) -> Json {
    match (value, without_blanks(value)) {
        (_, Json::Null) => Json::Null,
        (Value::String(text), _) => text.nfc().collect::<String>().into(),
        (_, json) => json.to_string().nfc().collect::<String>().into(),
    }
}

fn without_blanks(value: &Value) -> Json {
    match value {
        Value::List(items) if !items.is_empty() => items.iter().map(without_blanks).collect(),
        Value::Map(entries) if !entries.is_empty() => (entries.iter())
            .filter(|(_, entry)| !entry.is_empty())
            .map(|(key, entry)| (key.as_str(), without_blanks(entry)))
            .collect(),
        _ if value.to_text().is_empty() => Json::Null,
        _ => to_json(value),
    }
}
