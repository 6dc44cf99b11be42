//! What reads show of attributes that force a replacement, beyond what the definition says.
//!
//! A server may fill one in, respell it, or never return it. Each would be a difference that no
//! apply can mend, and so would replace the object again and again.

use serde_json::Map;
use tfsmith_plugin::{Attribute, Block, Plan, Presence, Result, Type, Value};

use crate::convert::FlattenKind;
use crate::{Context, Flattener, Json, JsonPath, to_json};

/// The note with the paths that reads do not return.
const UNRETURNED: &str = "unreturned";

/// The note with the configured value, or null, that the state of an attribute is the server's form of.
const STANDS_FOR: &str = "stands_for";

/// Why an object is read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Occasion {
    Write,
    Import,
    Refresh,
}

impl Context<'_> {
    pub(super) fn flatten_and_learn(&mut self, object: &Json, occasion: Occasion) -> Result<()> {
        let address = self.address_attributes();
        let unreturned = self.unreturned(object, occasion)?;
        let lacks = |name: &&str| {
            (self.flattening(name, object))
                .is_ok_and(|(entry, holder)| holder[entry.json].is_null())
        };
        let kept: Vec<_> = (unreturned.iter().map(String::as_str))
            .chain(address.iter().copied().filter(lacks))
            .map(|path| (path, self.get(path).clone()))
            .filter(|(_, value)| !value.to_text().is_empty() || !value.is_empty())
            .collect();
        self.flatten_body(object)?;
        for (path, value) in kept {
            self.set(path, value)?;
        }

        let note = (!unreturned.is_empty()).then_some(unreturned);
        self.data.set_note(UNRETURNED, note.into());
        self.note_exact_address();
        if occasion != Occasion::Refresh {
            self.note_servers_forms(&address);
        }
        Ok(())
    }

    /// The first read shows what is never returned. What only a later one lacks has drifted.
    fn unreturned(&self, object: &Json, occasion: Occasion) -> Result<Vec<String>> {
        let resource = self.resource()?;
        let mut paths = Vec::new();
        absent_paths(
            resource.schema.attributes,
            resource.flattener,
            object,
            "",
            &mut paths,
        );
        let known = self.data.note(UNRETURNED).items("");
        paths.retain(|path| match occasion {
            Occasion::Import => true,
            Occasion::Write if self.is_new() => !self.get(path).is_empty(),
            _ => known.iter().any(|known| known == path),
        });
        Ok(paths)
    }

    fn note_servers_forms(&mut self, address: &[&str]) {
        let mut forms = Map::new();
        for attribute in self.data.schema().attributes {
            let (name, stored) = (attribute.name, self.get(attribute.name));
            if !self.is_configured(name) {
                if attribute.force_new
                    && attribute.presence == Presence::Optional
                    && attribute.default.is_none()
                    && !stored.is_empty()
                {
                    forms.insert(name.to_owned(), Json::Null);
                }
            } else if address.contains(&name) && self.config(name) != stored {
                let is_ignored_change = self.has_change(name) && self.prior(name) == stored;
                if !is_ignored_change {
                    forms.insert(name.to_owned(), to_json(self.config(name)));
                }
            }
        }
        let note = (!forms.is_empty()).then_some(forms);
        self.data.set_note(STANDS_FOR, note.into());
    }

    pub(super) fn warn_of_recorded_values(&mut self) {
        let paths = self.data.note(UNRETURNED).items("").iter();
        let recorded: Vec<_> = (paths.filter_map(Json::as_str))
            .filter(|path| self.has_change(path) && self.prior(path).is_empty())
            .collect();
        if !recorded.is_empty() {
            self.warn(format!(
                "The API does not show {} of an imported object, and takes it only in a create. \
                 The configured value is now in state, and was not sent.",
                recorded.join(", ")
            ));
        }
    }
}

/// Plans no replacement for a difference that reads have shown to be none.
pub(super) fn spare_replacements(plan: &mut Plan) -> Result<()> {
    let schema = plan.schema().attributes;
    // A note may be older than the definition.
    let is_attribute = |path: &str| {
        let name = path.split('.').next();
        schema.iter().any(|attribute| Some(attribute.name) == name)
    };
    let forms = plan.note(STANDS_FOR).as_object().cloned();
    for (name, configured) in forms.iter().flatten() {
        let is_unchanged = match plan.config(name) {
            Value::List(blocks) if blocks.is_empty() => configured.is_null(),
            value => value.is_known() && to_json(value) == *configured,
        };
        if is_unchanged && is_attribute(name) {
            plan.keep_prior(name)?;
        }
    }
    // After an import the state lacks these. To record them lets a later change be seen.
    let unreturned = plan.note(UNRETURNED).items("").to_vec();
    for path in unreturned.iter().filter_map(Json::as_str) {
        if plan.prior(path).is_empty() && !plan.get(path).is_null() {
            plan.change_in_place(path)?;
        }
    }
    Ok(())
}

/// Collects the attributes that force a replacement, and for which `object` has nothing.
fn absent_paths(
    block: Block,
    flattener: Flattener,
    object: &Json,
    prefix: &str,
    paths: &mut Vec<String>,
) {
    for entry in flattener {
        let json = match entry.kind {
            FlattenKind::Unread => &Json::Null,
            // A hook may take the value from anywhere.
            _ if entry.hook.is_some() => continue,
            FlattenKind::Inline(fields) => {
                absent_paths(block, fields, &object[entry.json], prefix, paths);
                continue;
            }
            _ => &object[entry.json],
        };
        let Some(attribute) = block.iter().find(|own| own.name == entry.name) else {
            continue;
        };
        let path = format!("{prefix}{}", entry.name);
        match (entry.kind, attribute.ty, json) {
            _ if !replaces(attribute) => {}
            (_, _, Json::Null) => paths.push(path),
            (FlattenKind::Object(fields), Type::BlockList(inner), _) => {
                absent_paths(inner, fields, json, &format!("{path}.0."), paths);
            }
            (FlattenKind::Objects(fields), Type::BlockList(inner), Json::Array(items)) => {
                for (index, item) in items.iter().filter(|item| !item.is_empty()).enumerate() {
                    absent_paths(inner, fields, item, &format!("{path}.{index}."), paths);
                }
            }
            _ => {}
        }
    }
}

fn replaces(attribute: &Attribute) -> bool {
    match attribute.ty {
        Type::BlockList(block) | Type::BlockSet(block) if block.iter().any(replaces) => true,
        _ => attribute.force_new,
    }
}
